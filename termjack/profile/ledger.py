"""The ledger: the entries of a history. Every change to a bankroll is exactly one of them."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from termjack.engine.cards import DECK, RANKS, Card
from termjack.engine.events import Settled
from termjack.engine.moves import Move
from termjack.engine.steps import Step
from termjack.engine.table import FIRST_SEAT, Table
from termjack.profile.stored_table import StoredHand, store_hand
from termjack.store import history
from termjack.store.codec import build
from termjack.store.paths import Profile
from termjack.store.tables.loading import unusual_keys


@dataclass
class Played:
    """A finished round."""

    n: int
    type: Literal["round"]
    time: str
    table: str
    stake_cents: int
    dealer: list[Card]
    hands: list[StoredHand]
    moves: list[Move]
    dealt: list[Card]
    insurance_cents: int
    insurance_net_cents: int
    net_cents: int
    bankroll_cents: int
    # With these, the round can be judged later.
    shoe_left: list[int] = field(default_factory=list)  # as it ended: how many of each rank
    rules: dict[str, Any] | None = None  # away from the built-in tables: those unlike vegas's
    shared_round: int | None = None  # the same for everyone who was in it
    shared_table: str = ""  # the name of the table that gave it that number
    timed_out: bool = False  # so that not all of its moves were the player's

    def __post_init__(self) -> None:
        cards = self.dealer + self.dealt + [card for hand in self.hands for card in hand.cards]
        if not set(cards).issubset(DECK) or not all(hand.outcome for hand in self.hands):
            raise ValueError("a round's cards or outcomes are wrong")

    @property
    def wagered_cents(self) -> int:
        return sum(hand.stake_cents for hand in self.hands) + self.insurance_cents


Cause = Literal["rebuy", "set", "edit"]


@dataclass
class Adjustment:
    """Money that was not won or lost."""

    n: int
    type: Cause
    time: str
    table: str
    amount_cents: int
    bankroll_cents: int

    @property
    def is_windfall(self) -> bool:
        """Whether money was added by hand."""
        return self.type != "rebuy" and self.amount_cents > 0


Entry = Played | Adjustment


def timestamp(moment: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))


def now() -> str:
    return timestamp(time.time())


def played(number: int, table: Table, steps: Iterable[Step], at: int = FIRST_SEAT) -> Played:
    """The entry for the round that these steps have just ended."""
    unseen = next(view.unseen for event, view in steps if isinstance(event, Settled))
    ranks = Counter(card[0] for card in unseen)  # as it was before any shuffle
    seat = table.seats[at]
    ended = seat.round
    return Played(
        n=number,
        type="round",
        time=now(),
        table=table.rules.name,
        stake_cents=ended.stake_cents,
        dealer=table.dealer,
        hands=[store_hand(hand) for hand in ended.hands],
        moves=ended.moves,
        dealt=table.dealt,
        insurance_cents=ended.insurance_cents,
        insurance_net_cents=ended.insurance_net_cents,
        net_cents=ended.net,
        bankroll_cents=seat.bankroll,
        shoe_left=[ranks[rank] for rank in RANKS] if ranks else [],
        rules=None if table.rules.built_in else unusual_keys(table.rules),
    )


def entries_of(lines: Iterable[history.Line]) -> Iterator[Entry]:
    """The entries in a history's lines, passing over any that are damaged."""
    for line in lines:
        try:
            yield build(Played, line) if line.get("type") == "round" else build(Adjustment, line)
        except ValueError:
            continue


def newest_entries(profile: Profile) -> Iterator[Entry]:
    return entries_of(line for _, line in history.newest_first(profile.history))


def last_number(profile: Profile) -> int:
    return next((entry.n for entry in newest_entries(profile)), 0)


def entries(
    profile: Profile,
    recent: Sequence[Entry],
    last: int | None = None,
    progress: history.Progress | None = None,
) -> Iterator[Entry]:
    """The history in order and in flat memory, from its `last` so many rounds.

    `recent` is the save's copy of the latest entries, which the file may still lack.
    """
    written = last_number(profile)
    pending = [entry for entry in recent if entry.n > written]
    offset: int | None = 0
    if last is not None:
        while _rounds_in(pending) > last:
            del pending[0]
        wanted = last - _rounds_in(pending)
        offset = _start_of_last_rounds(profile, wanted) if wanted else None
    if offset is not None:
        for entry in entries_of(history.oldest_first(profile.history, offset, progress)):
            if not pending or entry.n < pending[0].n:
                yield entry
    yield from pending


def _rounds_in(entries: Iterable[Entry]) -> int:
    return len([entry for entry in entries if isinstance(entry, Played)])


def _start_of_last_rounds(profile: Profile, count: int) -> int:
    """The offset in the file of the first of its last so many rounds."""
    for offset, line in history.newest_first(profile.history):
        count -= _rounds_in(entries_of([line]))
        if not count:
            return offset
    return 0
