"""The shared table's scene: a table like any other, with the other players added."""

from collections.abc import Collection

from termjack.engine.cards import HIDDEN
from termjack.engine.money import dollars
from termjack.engine.view import View
from termjack.game.animation import Keyframe
from termjack.game.company import MATCH_KEY, PASS_KEY, countdown
from termjack.game.scene import LEADS, Note, Place, TableScene
from termjack.modes.friends.inbox import Call
from termjack.modes.shared import status as words
from termjack.modes.shared.players import PlayerStatus
from termjack.modes.shared.status import TableStatus
from termjack.store.paths import shown_name

_LONGEST_NAME = 10  # in the feed


def in_company(
    alone: TableScene, table: TableStatus, call: Call | None, keyframe: Keyframe | None
) -> TableScene:
    headline, notes = _notes(alone, table, call)
    scene = alone._replace(
        question=_question(table) or alone.question,
        headline=headline,
        notes=notes,
        clock=countdown(words.clock(table), table.seconds),
    )
    you, told = table.you.name, not keyframe or keyframe.told
    if all(player.seat is None for player in table.others):
        latest = [entry for entry in table.feed[-1:] if entry.kind in ("left", "said")]
        return scene._replace(feed=[words.happening(entry, you) for entry in latest])

    watching, header = words.watching(table), alone.header
    with_watchers = [f"{note}, {watching}" for note in header.notes] if watching else []
    feed = [entry for entry in table.feed if told or entry.kind != "won"]
    view = keyframe.view if keyframe else table.view
    return scene._replace(
        header=header._replace(notes=[*with_watchers, *header.notes]),
        places=_places(table, view, told, call.in_the_match if call else []),
        feed=[words.happening(entry, you, _LONGEST_NAME) for entry in feed],
    )


def _question(table: TableStatus) -> str:
    """Nothing, where the player has a move or a bet to make."""
    if table.view.phase == "wait":
        return words.waiting(table) or words.WAITING
    if table.you.state in ("playing", "betting", "sitting out"):
        return ""
    if table.you.bet:
        bet = f"You bet {dollars(table.you.bet)} on the next deal. Type oops to take it back."
        return f"{bet} {words.waiting(table)}".strip()
    return words.your_state(table)


def _notes(alone: TableScene, table: TableStatus, call: Call | None) -> tuple[Note, list[Note]]:
    """The headline, and the rest."""
    if table.trouble:
        return Note(""), [Note(f"{table.trouble}.", "accent")]
    headline, state = alone.headline, Note(words.your_state(table), "quiet", optional=True)
    if table.you.seat is None:
        headline, state = state._replace(optional=False), Note("")
    elif table.you.bet:
        late = " for the next deal" if HIDDEN in table.view.dealer else ""
        headline = Note(f"You bet {dollars(table.you.bet)}{late}", "marked")
    if not call or call.state == "over":
        return headline, [*alone.notes, state]

    text = call.told(f"press {MATCH_KEY}", f"{PASS_KEY} to pass")
    if call.state != "invited":
        return headline, [Note(text, "accent", optional=True), *alone.notes, state]
    invitation = Note(f"{text} {call.seconds}\xa0s left.", "marked")
    if table.view.deciding:
        return headline, [invitation._replace(tone="accent"), state]
    return Note(headline.text if table.you.bet else "", optional=True), [invitation]


def _places(table: TableStatus, view: View, told: bool, in_a_match: Collection[str]) -> list[Place]:
    """In the order of their seats. Until a round's result is `told`, no figure gives it away."""
    seated = [player for player in (table.you, *table.others) if player.seat is not None]
    leaders = words.leaders(table) if told else []

    def place(player: PlayerStatus) -> Place:
        is_you = player is table.you
        at = view.own if is_you else words.neighbour_of(view, player)
        final = table.view.own if is_you else words.neighbour_of(table.view, player)
        bet = player.bet
        at = at if at and at.hands and not bet else None
        net = player.net - (0 if told or not final else final.net or 0)
        state = words.doing(view, player, at) if told and at and at.net is None else ""
        return Place(
            name="You" if is_you else shown_name(player.name),
            face="",
            is_you=is_you,
            has_turn=told and player.state == "playing",
            is_out=player.state in ("away", "sitting out"),
            figure=[
                f"{'up' if net > 0 else 'down'} {dollars(abs(net))}" if net else "even",
                dollars(net, signed=True),
            ],
            share=None,
            bet=at.stake if at else bet,
            net=at.net if at else None,
            hands=at.hands if at else [],
            active=view.active if is_you and view.split and view.deciding else None,
            waiting="" if bet else words.state_of(player, in_a_match),
            sign=LEADS if player.name in leaders else "",
            standing=["leads" if player.name in leaders else ""],
            state=[state, state.rpartition(" ")[2]],
        )

    return [place(player) for player in sorted(seated, key=lambda player: player.seat or 0)]
