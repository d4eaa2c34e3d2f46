"""All about a match among friends that its cards do not show, and how that is told."""

from typing import NamedTuple

from termjack.engine.money import dollars
from termjack.game.company import names, runs_low
from termjack.game.scene import Note
from termjack.game.updates import Signal, Update, spoken
from termjack.modes.friends.friends_match import Stage
from termjack.modes.match.words import PLACES
from termjack.profile.friends import FriendsRecord
from termjack.store.paths import shown_name
from termjack.text.layout import listed

_PAUSED = "Everyone is away, so the match waits. Any key carries on."
_RAN_OUT, _MEANWHILE = "Time ran out.", "You bet the least and stand until your next key."


class MatchStatus(NamedTuple):
    stage: Stage
    people: list[str]  # who play, or have accepted
    waits_for: list[str]
    seconds: int | None
    away: list[str]
    remarks: list[list[str]]
    is_ready: bool  # for the next hand
    is_paused: bool
    trouble: str


def waiting(status: MatchStatus, you: str) -> str:
    others = [name for name in status.waits_for if name != you]
    if status.is_paused:
        return _PAUSED
    if not others or status.seconds is None:
        return ""
    return f"Waiting for {names(others)}, {status.seconds}\xa0s at most."


def accepted(status: MatchStatus, you: str) -> str:
    people = listed(["you" if name == you else shown_name(name) for name in status.people])
    return f"In the match so far: {people}. Computer rivals take the empty seats."


def remark(name: str, text: str, you: str) -> str:
    return f'{"You" if name == you else shown_name(name)}: "{text}"'


def interruption(status: MatchStatus, you: str) -> Note | None:
    """What takes the place of all other notes."""
    if status.trouble:
        return Note(f"{status.trouble}.", "accent")
    if you in status.away and status.stage == "playing":
        return Note(f"{_RAN_OUT} {_PAUSED if status.is_paused else _MEANWHILE}", "accent")
    return None


def changes(was: MatchStatus, now: MatchStatus, you: str) -> list[Update]:
    said = []
    if now.stage == "called" and was.people != now.people:
        said.append(accepted(now, you))
    if now.trouble != was.trouble:
        said.append(f"{now.trouble or 'The match can be written again'}.")
    if now.remarks != was.remarks and now.remarks[-1][0] != you:
        who, what = now.remarks[-1]
        said.append(remark(who, what, you))
    for who in sorted(set(now.away) ^ set(was.away)):
        if who != you:
            said.append(f"{shown_name(who)} is {'away' if who in now.away else 'back'}.")
        elif who in now.away:
            said += [_RAN_OUT, _MEANWHILE]
    is_your_turn, was_your_turn = now.waits_for == [you], was.waits_for == [you]
    if is_your_turn and was_your_turn and runs_low(was.seconds, now.seconds):
        said.append(f"{now.seconds} s left.")
    bell = [Signal.BELL] if is_your_turn and not was_your_turn else []
    return [*bell, spoken(*said)] if said else [*bell]


def finish(place: int | None, record: FriendsRecord, people: list[str]) -> list[str]:
    """The player's place, and how they now stand against each of the others."""
    if place is None:
        return []
    rivalries = [
        (shown_name(name), record.against[name]) for name in people if name in record.against
    ]
    return [
        "You win!" if place == 1 else f"You finish {PLACES[place]}.",
        *(f"Against {name} so far: you {r.ahead}, {name} {r.behind}." for name, r in rivalries),
    ]


def share_line(names: list[str], places: dict[int, int], stacks: list[int]) -> str:
    """To paste into a chat. It is the same for all who played."""
    order = sorted(places, key=places.__getitem__)
    told = [f"{places[at]}. {shown_name(names[at])} {dollars(stacks[at])}" for at in order]
    return f"termjack match: {', '.join(told)}"
