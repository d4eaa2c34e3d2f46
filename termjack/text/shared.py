"""What is said of the others at the shared table."""

from collections.abc import Sequence

from termjack.engine.money import dollars
from termjack.engine.seat import DECIDING, Hand
from termjack.engine.view import Neighbour, View
from termjack.game.shared.room import BET_SECONDS, MOVE_SECONDS
from termjack.game.updates import PlayerStatus, TableStatus
from termjack.keys import SAY_KEY
from termjack.text import narration
from termjack.text.layout import faces, listed, plural

_MOST_NAMES = 3
WAITING = "Waiting for the others."
ETIQUETTE = (
    f"In company, the deal comes {BET_SECONDS} seconds after the first bet at the latest, and "
    f"each decision has {MOVE_SECONDS} seconds. Press {SAY_KEY} to say something, or o to take "
    "back a bet that is waiting."
)


def names(players: Sequence[str]) -> str:
    if len(players) > _MOST_NAMES:
        return f"{players[0]} and {len(players) - 1} others"
    return listed(players)


def invitation(players: Sequence[str], how: str) -> str:
    """For someone who plays alone."""
    if not players:
        return ""
    return f"{names(players)} {'is' if len(players) == 1 else 'are'} at the shared table: {how}."


def your_state(table: TableStatus) -> str:
    you = table.you
    if you.state == "watching":
        return "You are watching, and get the next free seat."
    if you.state == "sitting out":
        return "You sit out until your next key."
    return WAITING if you.state == "waiting" else ""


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
    return f"{total} bust" if total > 21 else "surrenders" if hand.surrendered else str(total)


def status(view: View, player: PlayerStatus, other: Neighbour | None) -> str:
    """In a few words, to stand under their cards."""
    if player.bet:
        return f"bets {dollars(player.bet)}"
    if not other or not other.hands or not other.hands[0].cards:
        return player.state
    points = "split" if len(other.hands) > 1 else _points(view, other.hands[0])
    if (net := other.net) is not None:
        return f"{points} {dollars(net, signed=True) if net else view.rules.word('push').lower()}"
    if other.phase in DECIDING:
        return f"{points} {'away' if player.state == 'away' else 'thinking'}"
    return f"{points} stands" if points.isdigit() and not view.peek_waits else points


def changes(before: TableStatus | None, now: TableStatus) -> list[str]:
    """For line mode: a brief sentence for each thing that another player has done."""
    if not before:
        there = [player.name for player in now.others]
        verb = "is" if len(there) == 1 else "are"
        return [f"{listed(there)} {verb} here." if there else "You are alone here."]
    earlier = {player.name: player for player in before.others}
    said = [f"{name} leaves." for name in earlier.keys() - {player.name for player in now.others}]
    for player in now.others:
        was = earlier.get(player.name)
        if not was or (was.seat is None and player.seat is not None):
            said.append(f"{player.name} {'watches' if player.seat is None else 'sits down'}.")
        elif player.state != was.state and player.state in ("away", "sitting out"):
            said.append(f"{player.name} is {player.state}.")
        if player.bet and player.bet != (was.bet if was else 0):
            said.append(f"{player.name} bets {dollars(player.bet)}.")
        play = _play(now.view, player)
        if play and play != (_play(before.view, was) if was else ""):
            said.append(play)
        if player.remark and player.remarked_at != (was.remarked_at if was else 0):
            said.append(f'{player.name}: "{player.remark}"')
    return said


def _play(view: View, player: PlayerStatus) -> str:
    other = neighbour_of(view, player)
    if not other or not other.hands:
        return ""
    if (net := other.net) is not None:
        result = f"{'wins' if net > 0 else 'loses'} {dollars(abs(net))}" if net else "breaks even"
        return f"{player.name} {result}."
    held = listed([f"{faces(h.cards)} ({narration.hand_total(view, h)})" for h in other.hands])
    done = other.phase == "wait" and not view.peek_waits
    return f"{player.name} {'is done with' if done else 'has'} {held}."


def roll(everyone: Sequence[PlayerStatus]) -> list[str]:
    if not everyone:
        return ["Nobody is at the shared table."]
    return [
        f"{plural(len(everyone), 'player')} at the shared table:",
        *(f"  {m.name}: {m.state}" for m in everyone),
    ]


def headcount(others: int, with_you: bool) -> str:
    if with_you:
        return f"you and {others} more" if others else "only you"
    return f"{others} at the table" if others else "nobody there now"
