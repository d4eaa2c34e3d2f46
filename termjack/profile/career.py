"""Statistics, as running totals of bounded size, so that a long career costs nothing."""

from collections import Counter
from dataclasses import dataclass, field

from termjack.engine.money import BUY_IN
from termjack.engine.moves import Move
from termjack.engine.rules import OWN, Outcome
from termjack.profile.ledger import Adjustment, Entry, Played

INSURANCE_HABIT = "took insurance"
OWN_TABLES = 8  # that are listed by name; any more share one line
_GRAPH_POINTS = 128
_HABITS = 12
_SHARED_TABLES = 8  # whose last round is remembered
_BLACKJACKS: tuple[Outcome, ...] = ("blackjack", "true-blackjack", "blackjack-push")


@dataclass
class Tally:
    """The figures for some set of rounds."""

    rounds: int = 0
    won: int = 0
    lost: int = 0
    pushed: int = 0
    net_cents: int = 0
    wagered_cents: int = 0
    blackjacks: int = 0
    true_blackjacks: int = 0
    charlies: int = 0
    streak: int = 0  # losses count down; a push leaves it alone
    best_streak: int = 0
    worst_streak: int = 0
    biggest_win_cents: int = 0
    peak_bankroll_cents: int = 0
    rebuys: int = 0

    def add(self, entry: Entry, discount: int = 0) -> None:
        """Count an entry, with `discount` taken off the bankroll for the peak."""
        change = entry.amount_cents if isinstance(entry, Adjustment) else entry.net_cents
        highest = entry.bankroll_cents - min(change, 0) - discount
        self.peak_bankroll_cents = max(self.peak_bankroll_cents, highest)
        if isinstance(entry, Adjustment):
            if entry.type == "rebuy":
                self.rebuys += 1
            return
        self.rounds += 1
        self.net_cents += change
        self.wagered_cents += entry.wagered_cents
        self.biggest_win_cents = max(self.biggest_win_cents, change)
        outcomes = [hand.outcome for hand in entry.hands]
        self.blackjacks += sum(outcomes.count(kind) for kind in _BLACKJACKS)
        self.true_blackjacks += outcomes.count("true-blackjack")
        self.charlies += outcomes.count("charlie")
        if change > 0:
            self.won += 1
            self.streak = max(self.streak, 0) + 1
        elif change < 0:
            self.lost += 1
            self.streak = min(self.streak, 0) - 1
        else:
            self.pushed += 1
        self.best_streak = max(self.best_streak, self.streak)
        self.worst_streak = max(self.worst_streak, -self.streak)


@dataclass
class Career:
    """All that follows from a history."""

    start_cents: int = BUY_IN
    entries: int = 0
    adjustments_cents: int = 0
    overall: Tally = field(default_factory=Tally)
    ranked: Tally = field(default_factory=Tally)  # at the built-in tables
    tables: dict[str, Tally] = field(default_factory=dict)
    graph: list[int] = field(default_factory=list)  # the bankroll after every `stride` rounds
    stride: int = 1
    # The last round that has been paid: at a shared table with no name, and at each of the others.
    shared_round: int = 0
    shared_rounds: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.stride = max(self.stride, 1)
        for tally in (self.overall, self.ranked):
            tally.peak_bankroll_cents = max(tally.peak_bankroll_cents, self.start_cents)

    @property
    def balance(self) -> int:
        """The bankroll that the history leads to."""
        return self.start_cents + self.overall.net_cents + self.adjustments_cents

    @property
    def net_by_hand(self) -> int:
        """What was set or edited in, less what was taken out."""
        return self.adjustments_cents - self.overall.rebuys * BUY_IN

    def line_for(self, table: str) -> str:
        """The name that a table's figures go under."""
        own = [name for name in self.tables if name.startswith(OWN)]
        full = table.startswith(OWN) and len(own) >= OWN_TABLES
        return OWN + "others" if full and table not in self.tables else table

    def add(self, entry: Entry) -> None:
        self.entries = entry.n
        self.overall.add(entry)
        if isinstance(entry, Played) and entry.shared_round:
            self._note_paid(entry.shared_table, entry.shared_round)
        if isinstance(entry, Adjustment):
            self.adjustments_cents += entry.amount_cents
        if entry.type in ("round", "rebuy"):
            self.tables.setdefault(self.line_for(entry.table), Tally()).add(entry)
            if not entry.table.startswith(OWN):
                self.ranked.add(entry, self._windfall())
        if isinstance(entry, Played) and self.overall.rounds % self.stride == 0:
            self.graph.append(entry.bankroll_cents)
            if len(self.graph) >= _GRAPH_POINTS:
                self.graph, self.stride = self.graph[1::2], self.stride * 2

    def last_paid(self, shared_table: str) -> int:
        return self.shared_rounds.get(shared_table, 0) if shared_table else self.shared_round

    def _note_paid(self, shared_table: str, number: int) -> None:
        number = max(number, self.last_paid(shared_table))
        if not shared_table:
            self.shared_round = number
            return
        others = [item for item in self.shared_rounds.items() if item[0] != shared_table]
        self.shared_rounds = dict([*others, (shared_table, number)][-_SHARED_TABLES:])

    def has_paid(self, result: Played) -> bool:
        return (result.shared_round or 0) <= self.last_paid(result.shared_table)

    def _windfall(self) -> int:
        """Money from the player's own tables, or set by hand: no part of a ranked peak."""
        own = sum(tally.net_cents for name, tally in self.tables.items() if name.startswith(OWN))
        return max(0, own + self.net_by_hand)


@dataclass
class Coached:
    """How play went while the coach was on."""

    decisions: int = 0
    mistakes: int = 0
    cost_cents: float = 0.0
    net_cents: int = 0
    fair_cents: float = 0.0  # what best play would have expected from those rounds
    habits: dict[str, int] = field(default_factory=dict)
    better: dict[str, Move] = field(default_factory=dict)  # by habit

    @property
    def accuracy_percent(self) -> float | None:
        return 100 * (1 - self.mistakes / self.decisions) if self.decisions else None

    @property
    def luck_cents(self) -> int:
        """The result, less what the player's own moves could expect."""
        return round(self.net_cents - (self.fair_cents - self.cost_cents))

    def add(self, more: "Coached") -> None:
        self.decisions += more.decisions
        self.mistakes += more.mistakes
        self.cost_cents += more.cost_cents
        self.net_cents += more.net_cents
        self.fair_cents += more.fair_cents
        habits = Counter(self.habits) + Counter(more.habits)
        while len(habits) > _HABITS:  # the oldest of the rarest makes way for the newest
            del habits[min(list(habits)[:-1], key=habits.__getitem__)]
        self.habits = dict(habits)
        better = self.better | more.better
        self.better = {habit: better[habit] for habit in habits if habit in better}


def coached_at(tables: dict[str, Coached], table: str | None = None) -> Coached:
    """The coach's figures for one table, or for all."""
    total = Coached()
    for name, coached in tables.items():
        if table in (name, None):
            total.add(coached)
    return total
