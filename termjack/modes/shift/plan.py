"""All that a night will offer. It is saved whole, so an open shift outlasts new content."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import TypeVar

from termjack.engine.cards import DECK, RANKS, Card
from termjack.engine.own_deck import is_playable
from termjack.engine.pipeline import Filter
from termjack.modes.shift.content import Daemon, Edit, Level, content, fault_in
from termjack.profile.shifts import HOURS

T = TypeVar("T")
FIRST_PICKS = 2
_PICKS = FIRST_PICKS + HOURS - 1


@dataclass(frozen=True)
class EditOffer:
    edit: Edit
    ranks: str  # it takes from the start of these, and puts from the end


@dataclass(frozen=True)
class Plan:
    seed: str
    level: Level
    deck_name: str
    deck: list[Card]
    daemons: list[Daemon]  # by hour
    filters: list[list[Filter]]  # by pick
    edits: list[list[EditOffer]]  # by hour, from the second

    def is_sound(self) -> bool:
        """For one that was read from a save."""
        offers = [offer for offers in self.edits for offer in offers]
        pieces: list[object] = [self.level, *self.daemons, *(offer.edit for offer in offers)]
        pieces += [own for pick in self.filters for own in pick]
        return (
            (len(self.daemons), len(self.filters), len(self.edits)) == (HOURS, _PICKS, HOURS - 1)
            and all([*self.filters, *self.edits])
            and set(self.deck) <= set(DECK)
            and is_playable(self.deck)
            and all(sorted(offer.ranks) == sorted(RANKS) for offer in offers)
            and not any(map(fault_in, pieces))
        )


def _shuffled(items: Iterable[T], seed: str) -> list[T]:
    random = Random(seed).random  # only this gives the same numbers on every Python version
    return sorted(items, key=lambda _: random())


def practice_seed(seed: str, played: int) -> str:
    return f"{seed}/shift/{played}"


def draw_plan(seed: str, level_number: int, deck_name: str) -> Plan:
    filters, daemons, edits, decks, levels = content()
    level = levels[str(level_number)]
    plain = [daemon for daemon in daemons.values() if not daemon.text]
    ruled = [daemon for daemon in daemons.values() if daemon.text and not daemon.is_last]
    on_call = [
        *plain[: level.plain_hours],
        *_shuffled(ruled, f"{seed}/daemons")[: HOURS - 1 - level.plain_hours],
        next(daemon for daemon in daemons.values() if daemon.is_last),
    ]
    shuffled = _shuffled(filters.values(), f"{seed}/filters")
    first = [own for own in shuffled if not own.minds_its_place][: level.offers]  # to stand alone
    pile = iter([*first, *(own for own in shuffled if own not in first)])
    return Plan(
        seed=seed,
        level=level,
        deck_name=deck_name,
        deck=decks[deck_name].cards,
        daemons=on_call,
        filters=[list(islice(pile, level.offers)) for _ in range(_PICKS)],
        edits=[
            [
                EditOffer(edit, "".join(_shuffled(RANKS, f"{seed}/{name}/{hour}")))
                for name, edit in edits.items()
            ]
            for hour in range(1, HOURS)
        ],
    )
