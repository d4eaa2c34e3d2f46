"""What a table tells a front end, which has only to show it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from termjack.coach.judgement import Hinted, Mistake
from termjack.engine.steps import Moved
from termjack.engine.view import View
from termjack.game.scene import Note
from termjack.game.updates import Seated, Signal
from termjack.profile.feats import FeatRecord, Run
from termjack.profile.ledger import Played


class CountChecked(NamedTuple):
    right: bool
    running: int  # the count now
    score: tuple[int, int]  # in this sitting


class FeatEarned(NamedTuple):
    name: str


class WentBroke(NamedTuple):
    run: Run


def milestones(story: FeatRecord, feats_before: Collection[str], view: View) -> "list[Update]":
    """After a round."""
    feats = [FeatEarned(name) for name in story.feats if name not in feats_before]
    return [*feats, WentBroke(story.run)] if view.broke else [*feats]


PlayerState = Literal["betting", "playing", "waiting", "sitting out", "watching", "away"]


@dataclass(frozen=True)
class Happening:
    """An entry in the shared table's feed."""

    number: int
    name: str
    kind: Literal["arrived", "left", "won", "said"]
    remark: str = ""
    cents: int = 0


class PlayerStatus(NamedTuple):
    """Someone at the shared table."""

    name: str
    seat: int | None
    state: PlayerState
    bet: int  # for the next deal
    net: int  # in this sitting


class TableStatus(NamedTuple):
    """The shared table as it now stands."""

    view: View
    you: PlayerStatus
    others: list[PlayerStatus]
    seconds: int | None  # to the player's own deadline, or else to the deal
    waits_for: list[str]
    wait: int | None  # the most seconds that it will
    feed: list[Happening]  # oldest first
    trouble: str  # why the table stands still, while it does


class PaidMeanwhile(NamedTuple):
    """A shared round that ended unseen."""

    entry: Played


class Elsewhere(NamedTuple):
    """Who is at the shared table, for a player who is not."""

    names: tuple[str, ...]


class OwnUpdate:
    """The base of those that only one way to play has, and that only its own screen shows."""


Told = Note | FeatEarned | CountChecked | WentBroke | PaidMeanwhile  # each is only a sentence
Update = Seated | Moved | Hinted | Mistake | TableStatus | Elsewhere | Signal | Told | OwnUpdate
