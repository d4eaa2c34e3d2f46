"""What is said of a match among friends."""

from termjack.modes.friends.callboard import Call
from termjack.modes.friends.session import PartyStatus
from termjack.profile.friends import FriendsRecord
from termjack.text.layout import listed
from termjack.text.match import PLACES
from termjack.text.shared import names

CALLED_OFF = "The match is off, since nobody else is in it."
PAUSED = "Everyone is away, so the match waits. Any key carries on."
RAN_OUT, MEANWHILE = "Time ran out.", "You bet the least and stand until your next key."


def call(news: Call, join: str, decline: str) -> str:
    """For someone at the shared table. `join` and `decline` say how."""
    return {
        "invited": f"{news.players[0]} calls a match: {join} to play, or {decline}.",
        "called": f"{news.players[0]}'s match is about to begin: {join} to play.",
        "playing": f"{names(news.players)} are in a match: {join} to watch.",
        "yours": f"Your match goes on: {join} to return.",
        "over": f"{listed(news.players)} won the match.",
    }[news.state]


def waiting(status: PartyStatus, you: str) -> str:
    others = [name for name in status.waits_for if name != you]
    if status.is_paused:
        return PAUSED
    if not others or status.seconds is None:
        return ""
    return f"Waiting for {names(others)}, {status.seconds}\xa0s at most."


def accepted(status: PartyStatus, you: str) -> str:
    people = listed(["you" if name == you else name for name in status.people])
    return f"In the match so far: {people}. Computer rivals take the empty seats."


def remark(name: str, text: str, you: str) -> str:
    return f'{"You" if name == you else name}: "{text}"'


def finish(place: int | None, record: FriendsRecord, people: list[str]) -> list[str]:
    """The player's place, and how they now stand against each of the others."""
    if place is None:
        return []
    rivalries = [(name, record.against[name]) for name in people if name in record.against]
    return [
        "You win!" if place == 1 else f"You finish {PLACES[place]}.",
        *(f"Against {name} so far: you {r.ahead}, {name} {r.behind}." for name, r in rivalries),
    ]
