"""A table's rules: one frozen value, and all that follows from it. The coach asks here too."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Literal

from termjack.engine.cards import DECK, PIPS, Card
from termjack.engine.money import DOLLAR, LIMIT

Outcome = Literal[
    "true-blackjack",
    "blackjack",
    "charlie",
    "win",
    "push",
    "blackjack-push",
    "tie-lost",
    "lose",
    "dealer-blackjack",
    "bust",
    "surrender",
]

ThemeName = Literal["vegas", "downtown", "european", "amiga", "ti85", "night"]

INSURANCE_PAYS = 2
OWN = "file:"  # starts the name of a table from a player's own file
SHARED = "shared"  # the name of a home's shared table
_PEEKS_UNDER = {"ace-and-ten": (1, 10), "ten": (10,), "never": ()}
_AN_ACE = 128  # more than any hand has pips, so that one sum counts both
_TALLIES = {card: _AN_ACE + 1 if pips == 1 else pips for card, pips in PIPS.items()}
_PIPS_A_DECK = sum(PIPS.values())
_MOST_PIPS = 31  # in one hand: a ten drawn to 21


@dataclass(frozen=True)
class Rules:
    """Each field but `name` is a key of a table file; termjack-files(5) explains them."""

    name: str
    title: str
    about: str
    decks: int
    reshuffle: int | Literal["always", "ten-misses"]  # per cent of the shoe
    shuffle_on_request: bool
    dealer_hits_soft_17: bool
    peek: Literal["ace-and-ten", "ten", "never"]
    original_bets_only: bool
    blackjack_with: Literal["any-ten", "face"]
    blackjack_pays: Fraction
    true_blackjack_pays: Fraction | None
    dealer_blackjack: bool
    ties: Literal["push", "dealer"]
    low_aces: bool
    charlie_pays: Fraction | None
    charlie_cards: int
    double_on: range | None  # of hard totals; None for any two cards
    double_after_split: bool
    split_on: Literal["value", "rank"]
    split_hands: int
    resplit_aces: bool
    hit_split_aces: bool
    blackjack_after_split: bool
    insurance: Literal["any", "blackjack", "never"]
    surrender: bool | Literal["early", "early-ten"]
    min_bet: int | None  # dollars, for the opening stake
    max_bet: int | None
    chips: tuple[int, ...]  # dollars
    zero_bet_leaves: bool
    words: tuple[tuple[str, str], ...]
    theme: ThemeName

    dealer_has_own_cards: ClassVar[bool] = False  # so that only the players draw from the shoe
    has_stakes: ClassVar[bool] = True

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Rules are the key of many caches, and have many fields."""
        return hash(tuple(getattr(self, field.name) for field in fields(self)))

    @property
    def built_in(self) -> bool:
        return not self.name.startswith(OWN) and self.name != SHARED

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Those of a full shoe."""
        return DECK * self.decks

    @cached_property
    def least_stake(self) -> int:
        return (self.min_bet or 1) * DOLLAR

    @cached_property
    def most_stake(self) -> int:
        return self.max_bet * DOLLAR if self.max_bet else LIMIT

    def takes(self, stake: int) -> bool:
        return self.least_stake <= stake <= self.most_stake

    @cached_property
    def cut(self) -> int:
        """The cards out when a shuffle falls due or, under ten misses, becomes possible."""
        if self.reshuffle == "always":
            return 1
        if self.reshuffle == "ten-misses":
            return 40 * self.decks
        return -(-len(self.cards) * self.reshuffle // 100)

    @cached_property
    def most_hands(self) -> int:
        """How many hands, at all seats together, the cards can never run out on."""
        return (_PIPS_A_DECK * self.decks - _MOST_PIPS) // _MOST_PIPS

    def word(self, action: str) -> str:
        """This table's own word for an action."""
        return dict(self.words).get(action) or action.capitalize()

    def spelt_out(self, action: str) -> str:
        """The word for a sentence, where a label such as "D-Dwn" would not do."""
        word = self.word(action)
        return word if word.replace(" ", "").isalpha() else action.capitalize()

    def total(self, pips: int, aces: int, dealer: bool = False) -> tuple[int, bool]:
        """A hand's total, and whether it is soft."""
        if aces and pips <= 11 and (aces == 1 or dealer or not self.low_aces):
            return pips + 10, True
        return pips, False

    def score(self, cards: Sequence[Card], dealer: bool = False) -> tuple[int, bool]:
        """The same, from the cards."""
        tally = 0
        for card in cards:
            tally += _TALLIES[card]
        if tally < _AN_ACE:
            return tally, False
        return self.total(tally % _AN_ACE, tally // _AN_ACE, dealer)

    def natural(self, cards: Sequence[Card], split: bool = False) -> Outcome | None:
        """The kind of blackjack that a hand is, if any."""
        if len(cards) != 2 or (split and not self.blackjack_after_split):
            return None
        ace, ten = cards
        if ace[0] != "A":
            ace, ten = ten, ace
        if ace[0] != "A" or ten[0] not in ("JQK" if self.blackjack_with == "face" else "TJQK"):
            return None
        if self.true_blackjack_pays and ace == "AS" and ten in ("JS", "JC"):
            return "true-blackjack"
        return "blackjack"

    def fate(self, total: int, size: int) -> Outcome | None:
        """What drawing has made of a hand, where the dealer's total no longer matters."""
        if total > 21:
            return "bust"
        return "charlie" if size >= self.charlie_cards and self.charlie_pays else None

    def stands_by_itself(self, total: int) -> bool:
        return total == 21 and not self.charlie_pays

    def may_double(self, total: int, soft: bool) -> bool:
        return self.double_on is None or (total in self.double_on and not soft)

    def is_pair(self, first: Card, second: Card) -> bool:
        return first[0] == second[0] if self.split_on == "rank" else PIPS[first] == PIPS[second]

    def may_resplit(self, card: Card) -> bool:
        return card[0] != "A" or self.resplit_aces

    def split_plays_on(self, card: Card) -> bool:
        """Whether a hand split from this card may draw past its second card."""
        return card[0] != "A" or self.hit_split_aces

    def offers_insurance(self, up: Card, natural: Outcome | None) -> bool:
        wanted = self.insurance == "any" or self.insurance == natural
        return up[0] == "A" and wanted and self.dealer_blackjack

    def peeks(self, up: Card) -> bool:
        return self.dealer_blackjack and PIPS[up] in _PEEKS_UNDER[self.peek]

    def offers_surrender(self, up: Card) -> bool:
        return up[0] != "A" if self.surrender == "early-ten" else bool(self.surrender)

    @cached_property
    def surrender_is_asked(self) -> frozenset[Card]:
        """The upcards that he peeks under only once surrender has been offered."""
        early = DECK if self.surrender in ("early", "early-ten") else ()
        return frozenset(up for up in early if self.peeks(up) and self.offers_surrender(up))

    def is_dealer_blackjack(self, up: Card, hole: Card) -> bool:
        return self.dealer_blackjack and self.natural((up, hole)) is not None

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)

    def outcome(self, fate: Outcome | None, total: int, dealer: int, blackjack: bool) -> Outcome:
        """How a hand ends against the dealer's total, or against his blackjack."""
        if blackjack and fate not in ("true-blackjack", "bust", "surrender"):
            if fate != "blackjack":
                return "dealer-blackjack"
            return "blackjack-push" if self.ties == "push" else "tie-lost"
        if fate:
            return fate
        if total == dealer:
            return "push" if self.ties == "push" else "tie-lost"
        return "win" if dealer > 21 or total > dealer else "lose"

    @cached_property
    def profit(self) -> dict[Outcome, int]:
        """The cents that each outcome wins or loses for a dollar staked."""
        odds: dict[Outcome, Fraction | int] = {
            "true-blackjack": self.true_blackjack_pays or 0,
            "blackjack": self.blackjack_pays,
            "charlie": self.charlie_pays or 0,
            "win": 1,
            "surrender": Fraction(-1, 2),
        }
        odds |= dict.fromkeys(("push", "blackjack-push"), 0)
        odds |= dict.fromkeys(("tie-lost", "lose", "dealer-blackjack", "bust"), -1)
        return {outcome: int(share * DOLLAR) for outcome, share in odds.items()}


def ratio(odds: Fraction) -> str:
    """Odds as a table prints them."""
    return f"{odds.numerator}:{odds.denominator}"


def span(totals: range) -> str:
    """Totals as a sentence names them."""
    *others, last = map(str, totals)
    if len(totals) > 3:
        return f"{others[0]} to {last}"
    return f"{', '.join(others)} or {last}" if others else last
