"""The feats, and the run since the last rebuy."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from termjack.engine.cards import Card
from termjack.engine.money import BUY_IN, DOLLAR
from termjack.profile.career import Career
from termjack.profile.ledger import Adjustment, Entry, Played
from termjack.profile.stored_table import StoredHand
from termjack.store.tables.loading import BUILT_IN

PERFECT_DAILY, PERFECT_TWIST, WEEK_OF_DAILIES = "perfect-daily", "perfect-twist", "week-of-dailies"
FIRST_TROPHY, COMEBACK, CHAMPION, UNAIDED = "first-trophy", "comeback", "champion", "unaided"
SUNRISE, FULL_PIPE, FOUR_FIGURES, FIVE_NINES = "sunrise", "full-pipe", "four-figures", "five-nines"


@dataclass
class BankrollRun:
    """Play since the last rebuy."""

    rounds: int = 0
    net_cents: int = 0
    peak_cents: int = 0
    best_cards: list[Card] = field(default_factory=list)  # of the hand that won most
    best_cents: int = 0

    def add(self, entry: Played) -> None:
        self.rounds += 1
        self.net_cents += entry.net_cents
        before = entry.bankroll_cents - entry.net_cents
        self.peak_cents = max(self.peak_cents, before, entry.bankroll_cents)
        for hand in entry.hands:
            if hand.net_cents > self.best_cents:
                self.best_cards, self.best_cents = list(hand.cards), hand.net_cents


class Moment(NamedTuple):
    """Just after a round."""

    round: Played
    run: BankrollRun
    career: Career

    @property
    def winners(self) -> list[StoredHand]:
        return [hand for hand in self.round.hands if hand.net_cents > 0]


class Feat(NamedTuple):
    title: str
    how: str
    earned: Callable[[Moment], object] = lambda _: False  # or its way to play awards it


def _went_all_in(moment: Moment) -> bool:
    played = moment.round
    left = played.bankroll_cents - played.net_cents - played.stake_cents
    return played.net_cents > 0 and left < DOLLAR


FEATS = {
    "blackjack": Feat("Natural", "a blackjack", lambda at: at.career.overall.blackjacks),
    "true-blackjack": Feat(
        "True blackjack",
        "A♠ with a black jack, at Jacks BlackJack",
        lambda at: at.career.overall.true_blackjacks,
    ),
    "charlie": Feat(
        "Charlie", "five cards, not bust, at BJACK", lambda at: at.career.overall.charlies
    ),
    "sweep": Feat("Clean sweep", "four split hands, all won", lambda at: len(at.winners) == 4),
    "sevens": Feat(
        "Three sevens",
        "21 from 7, 7, 7",
        lambda at: any([card[0] for card in hand.cards] == ["7"] * 3 for hand in at.round.hands),
    ),
    "long-hand": Feat(
        "The long way",
        "a win with six cards",
        lambda at: any(len(h.cards) >= 6 for h in at.winners),
    ),
    "all-in": Feat("Nerve", "a win with all at stake", _went_all_in),
    "streak": Feat(
        "Hot shoe", "seven wins in a row", lambda at: at.career.overall.best_streak >= 7
    ),
    "doubled": Feat("Doubled up", "$1,000 won in one run", lambda at: at.run.net_cents >= BUY_IN),
    "tour": Feat(
        "Grand tour",
        "a round at all five tables",
        lambda at: at.career.tables.keys() >= set(BUILT_IN),
    ),
    "regular": Feat("Regular", "1,000 rounds", lambda at: at.career.overall.rounds >= 1000),
    PERFECT_DAILY: Feat("Perfect daily", "nothing given away"),
    PERFECT_TWIST: Feat("Off the chart", "give away nothing in a twist"),
    WEEK_OF_DAILIES: Feat("Full week", "seven dailies in a row"),
    FIRST_TROPHY: Feat("First trophy", "a match won"),
    COMEBACK: Feat("Comeback", "a match won from last of three or more, on the last hand"),
    CHAMPION: Feat("Champion", "all five stops of the tour"),
    UNAIDED: Feat("No help", "the tour's last stop, without hints"),
    SUNRISE: Feat("Sunrise", "a night shift won"),
    FULL_PIPE: Feat("Full pipe", "five filters fired by one hand"),
    FOUR_FIGURES: Feat("Four figures", "$1,000 from one hand of a shift"),
    FIVE_NINES: Feat("Five nines", "a shift won at level 5"),
}


@dataclass
class FeatRecord:
    """What has been earned so far. The save has it as `story`."""

    entries: int = 0  # the last in the ledger that it has taken in
    run: BankrollRun = field(default_factory=BankrollRun)
    feats: dict[str, str] = field(default_factory=dict)  # with the time of each
    added_by_hand: bool = False  # money, at any time

    def add(self, entry: Entry, career: Career) -> None:
        """The career has this entry already."""
        self.entries = entry.n
        if isinstance(entry, Adjustment):
            self.added_by_hand = self.added_by_hand or entry.is_windfall
            if entry.type == "rebuy":
                self.run = BankrollRun()
            return
        self.run.add(entry)
        moment = Moment(entry, self.run, career)
        for name, feat in FEATS.items():
            if name not in self.feats and feat.earned(moment):
                self.feats[name] = entry.time


def announcement(name: str) -> str:
    return f"Feat: {FEATS[name].title} ({FEATS[name].how})."
