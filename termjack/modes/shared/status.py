"""How the shared table stands, and how that is told."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from termjack.engine.money import dollars
from termjack.engine.seat import DECIDING, Hand
from termjack.engine.view import Neighbour, View
from termjack.game.company import names, runs_low
from termjack.game.updates import Signal, Update, spoken
from termjack.modes.shared.players import PlayerStatus
from termjack.modes.shared.room import Happening
from termjack.store.paths import shown_name
from termjack.text import narration
from termjack.text.layout import listed, plural
from termjack.text.spoken import cards

WAITING = "Waiting for the others."


class TableStatus(NamedTuple):
    view: View
    you: PlayerStatus
    others: list[PlayerStatus]
    seconds: int | None  # to the player's own deadline, or else to the deal
    waits_for: list[str]
    wait: int | None  # the most seconds that the table will wait for them
    feed: list[Happening]  # oldest first
    trouble: str  # why the table stands still, while it does


def your_state(table: TableStatus) -> str:
    you = table.you
    if you.state == "watching":
        return "You are watching, and get the next free seat."
    if you.state == "sitting out":
        return "You sit out until your next key."
    if table.seconds is not None and you.state in ("playing", "betting"):
        return f"Waiting for {names(['you', *table.waits_for])}, {table.seconds}\xa0s at most."
    return waiting(table) or (WAITING if you.state == "waiting" else "")


def waiting(table: TableStatus) -> str:
    if not table.waits_for:
        return ""
    seconds = "" if table.wait is None else f", {table.wait}\xa0s at most"
    return f"Waiting for {names(table.waits_for)}{seconds}."


def leaders(table: TableStatus) -> list[str]:
    """Those who are most ahead in this sitting, unless all are level."""
    nets = {p.name: p.net for p in (table.you, *table.others) if p.seat is not None}
    top = [name for name, net in nets.items() if net == max(nets.values())]
    return top if len(top) < len(nets) else []


def standings(table: TableStatus) -> str:
    seated = sorted(
        (p for p in (table.you, *table.others) if p.seat is not None), key=lambda p: -p.net
    )
    nets = [
        f"{'you' if p is table.you else shown_name(p.name)} {dollars(p.net, signed=True)}"
        for p in seated
    ]
    return f"This sitting, from the best: {', '.join(nets)}." if len(seated) > 1 else ""


def happening(entry: Happening, you: str, longest_name: int | None = None) -> str:
    name, s = ("You", "") if entry.name == you else (shown_name(entry.name)[:longest_name], "s")
    return {
        "arrived": f"{name} arrive{s}.",
        "left": f"{name} leave{s}.",
        "won": f"{name} win{s} {dollars(entry.cents)}!",
        "said": f'{name}: "{entry.remark}"',
    }[entry.kind]


def _is_worth_a_bell(before: TableStatus, now: TableStatus) -> bool:
    """When someone arrives, or the others begin to wait for the player."""
    arrived = any(e.kind == "arrived" and e.name != now.you.name for e in _new(before, now))
    must_act = now.you.state in ("playing", "betting") and now.seconds is not None
    was_so = before.you.state == now.you.state and before.seconds is not None
    return arrived or (must_act and not was_so)


def _new(before: TableStatus, now: TableStatus) -> list[Happening]:
    return [entry for entry in now.feed if entry not in before.feed]


def clock(table: TableStatus) -> str:
    if table.seconds is None:
        return ""
    return f"{table.seconds} s left" if table.view.deciding else f"Deal in {table.seconds} s"


def watching(table: TableStatus) -> str:
    watchers = [player for player in (table.you, *table.others) if player.seat is None]
    return f"{len(watchers)} watching" if watchers else ""


def neighbour_of(view: View, player: PlayerStatus) -> Neighbour | None:
    return next((other for other in view.neighbours if other.seat == player.seat), None)


def _points(view: View, hand: Hand) -> str:
    if view.rules.natural(hand.cards, hand.from_split):
        return "blackjack"
    total = view.rules.score(hand.cards)[0]
    return (
        f"{total} bust"
        if total > 21
        else "surrenders"
        if hand.surrendered
        else narration.points(view, hand)
    )


def doing(view: View, player: PlayerStatus, other: Neighbour) -> str:
    """In a few words, to stand under the cards of a hand that is not yet settled."""
    points = "split" if len(other.hands) > 1 else _points(view, other.hands[0])
    if other.phase in DECIDING:
        return f"{points} {'away' if player.state == 'away' else 'thinking'}"
    if points == "split":
        return "split " + "/".join(_points(view, hand).split()[-1] for hand in other.hands)
    if not points[-1:].isdigit() or view.peek_waits:
        return points
    return f"{points} {'doubled' if other.hands[0].stake_cents > other.stake else 'stands'}"


def arrival(table: TableStatus) -> Update:
    there = [player.name for player in table.others]
    verb = "is" if len(there) == 1 else "are"
    return spoken(
        f"{listed(there)} {verb} here." if there else "You are alone here.",
        "Type say to greet the others, match to call one, or back to play alone.",
    )


def changes(before: TableStatus, now: TableStatus, in_a_match: Sequence[str]) -> list[Update]:
    """Any bell, and for line mode all that has changed, in one line."""
    said = _others_changes(before, now, in_a_match)
    if now.trouble != before.trouble:
        said.append(f"{now.trouble or 'The shared table can be written again'}.")
    if now.you.state in ("playing", "betting") and runs_low(before.seconds, now.seconds):
        said.append(f"{clock(now)}.")
    if now.you.state == "sitting out" and before.you.state != "sitting out":
        said.append(your_state(now))
    bell = [Signal.BELL] if _is_worth_a_bell(before, now) else []
    return [*bell, spoken(" ".join(said))] if said else [*bell]


def _others_changes(before: TableStatus, now: TableStatus, in_a_match: Sequence[str]) -> list[str]:
    earlier = {player.name: player for player in before.others}
    news = [e for e in _new(before, now) if e.name != now.you.name and e.kind in ("left", "said")]
    said = [happening(entry, now.you.name) for entry in news]
    for player in now.others:
        was = earlier.get(player.name)
        if not was or (was.seat is None and player.seat is not None):
            said.append(
                f"{shown_name(player.name)} {'watches' if player.seat is None else 'sits down'}."
            )
        elif was.state == "away" and player.state != "away":
            said.append(f"{shown_name(player.name)} is back.")
        elif was.state != player.state and state_of(player, in_a_match) == "sitting out":
            said.append(f"{shown_name(player.name)} is sitting out.")
        if player.bet and player.bet != (was.bet if was else 0):
            said.append(f"{shown_name(player.name)} bets {dollars(player.bet)}.")
        play = _play(now.view, player)
        if play and play != (_play(before.view, was) if was else ""):
            said.append(play)
    nets = {player.name: player.net for player in (before.you, *before.others)}
    if any(player.net != nets.get(player.name, player.net) for player in (now.you, *now.others)):
        said.append(standings(now))
    return [line for line in said if line]


def _play(view: View, player: PlayerStatus) -> str:
    other = neighbour_of(view, player)
    if not other or not other.hands:
        return ""
    if (net := other.net) is not None:
        result = f"{'wins' if net > 0 else 'loses'} {dollars(abs(net))}" if net else "breaks even"
        return f"{shown_name(player.name)} {result}."
    held = "; and ".join(
        f"{cards(hand.cards)}: {narration.hand_total(view, hand)}"
        + (", doubled" if hand.stake_cents > other.stake else "")
        for hand in other.hands
    )
    done = other.phase == "wait" and not view.peek_waits
    split = "has split, and " if len(other.hands) > 1 else ""
    return f"{shown_name(player.name)} {split}{'is done with' if done else 'has'} {held}."


def others_hands(table: TableStatus) -> list[str]:
    return [line for player in table.others if (line := _play(table.view, player))]


def state_of(player: PlayerStatus, in_a_match: Collection[str]) -> str:
    is_matched = player.state == "sitting out" and player.name in in_a_match
    return "in the match" if is_matched else player.state


def roll(everyone: Sequence[PlayerStatus], in_a_match: Collection[str]) -> list[str]:
    here = {player.name for player in everyone}
    others = [shown_name(name) for name in in_a_match if name not in here]
    also = [f"In the match, from elsewhere: {listed(others)}."] if others else []
    if not everyone:
        return ["Nobody is at the shared table.", *also]
    return [
        f"{plural(len(everyone), 'player')} at the shared table:",
        *(f"  {shown_name(player.name)}: {state_of(player, in_a_match)}" for player in everyone),
        *also,
    ]
