"""Every way that a round from an own deck can go, found by playing copies of the real table.

It imports nothing from the coach, and knows no rule but how the dealer draws.
"""

from collections import Counter
from dataclasses import replace
from functools import cache
from math import isclose
from typing import NamedTuple

from termjack.engine.cards import HIDDEN, PIPS
from termjack.engine.deck_rules import RESULTS
from termjack.engine.moves import Move
from termjack.engine.own_deck import OwnDeckTable
from termjack.engine.seat import Round, Seat
from termjack.engine.shoe import Shoe


@cache
def dealers_endings(ranks):
    """For each total: its chance, and further ranks that make it."""
    pips = sum(PIPS[f"{rank}S"] for rank in ranks)
    total = pips + 10 if "A" in ranks and pips <= 11 else pips
    if total >= 17:
        return {total: (1.0, "")}
    found = {}
    for rank in "A23456789TTTT":
        for end, (chance, cards) in dealers_endings("".join(sorted(ranks + rank))).items():
            found[end] = (found.get(end, (0,))[0] + chance / 13, rank + cards)
    return found


class NeedsCard(Exception):
    """With the cards that might come."""


class Copy(OwnDeckTable):
    """It draws the cards that it is told to, and stops before the dealer's turn."""

    def __init__(self, table, script=()):
        (seat,), shoe = table.seats.values(), table.shoe
        now = seat.round
        hands = [hand.copy() for hand in now.hands]
        super().__init__(table.rules, Shoe("", cards=list(shoe.cards)), table.stash, "")
        played = Round(now.phase, now.stake_cents, hands, now.active)
        self.seats = {0: Seat(0, seat.bankroll, played)}
        self.dealer, self.dealt, self.is_open = list(table.dealer), list(table.dealt), True
        self.script, self.his = list(script), table.dealer

    @property
    def now(self):
        return self.seats[0].round

    def _deal_to(self, seat, index=0):
        if not seat:
            self.dealer.append(self.his[len(self.dealer)])
            return
        if not self.script:
            raise NeedsCard(self.shoe.cards)
        self.shoe.stack([self.script.pop(0)])
        super()._deal_to(seat, index)

    def _finish(self):
        pass

    def _net(self, hand, outcome):
        index = [each is hand for each in self.now.hands].index(True)
        paid = self.rules.paid(outcome, self.rules.win_of(hand, index, self.stash, self.dealer))
        self.settled[index] = RESULTS[outcome], paid
        return paid.cents

    def against(self, ranks):
        """Each hand's result and what it is paid, if the dealer ends with these."""
        self.his = [f"{rank}S" for rank in ranks]
        self.dealer, self.settled = self.his[:2], [None] * len(self.now.hands)
        OwnDeckTable._finish(self)
        return self.settled

    @property
    def position(self):
        """The hands and the stash. Suits are left out, and order where nothing can ask for it."""
        hands = []
        for hand in self.now.hands:
            pips = [PIPS[card] for card in hand.cards]
            last_counts = self.stash.may_take_back or self.rules.busts(hand.cards)
            hands.append((*sorted(pips), last_counts and pips[-1], hand.stake_cents))
        return tuple(hands), replace(self.stash, card=PIPS.get(self.stash.card))


class End(NamedTuple):
    chance: float
    cents: int
    minutes: int
    stash: int
    settled: list


class Value(NamedTuple):
    """Plays of equal worth may differ in the rest, so each of those has a least and a most."""

    worth: float
    least: tuple  # cents, finishes, useful, minutes, kept
    most: tuple


def after(table, move, script=()):
    """Each table that a move can lead to, with its chance."""
    copy = Copy(table, script)
    try:
        copy.carry_out(move)
    except NeedsCard as needs:
        (cards,) = needs.args
        one_of = {PIPS[card]: card for card in cards}
        return [
            (chance * count / len(cards), then)
            for value, count in Counter(PIPS[card] for card in cards).items()
            for chance, then in after(table, move, (*script, one_of[value]))
        ]
    return [(1.0, copy)]


class EveryPlay:
    """For one round. A split is tried only where it is asked about."""

    def __init__(self, table):
        shown = "".join(card[0] for card in table.view().dealer if card != HIDDEN)
        self._his = [(chance, shown + more) for chance, more in dealers_endings(shown).values()]
        self._choices, self.ends, self._values = {}, {}, {}

    def ends_of(self, table):
        """Of a copy that has no more to decide."""
        if (key := table.position) not in self.ends:
            found = self.ends[key] = []
            for chance, ranks in self._his:
                settled = table.against(ranks)
                cents = sum(paid.cents for _, paid in settled)
                minutes = max(sum(paid.minutes for _, paid in settled), -5)
                found.append(End(chance, cents, minutes, PIPS.get(table.stash.card, 0), settled))
        return self.ends[key]

    def _explored(self, table):
        """The key of a copy, once all that it leads to is known."""
        if table.now.phase != "play":
            self.ends_of(table)
            return table.position
        key = (table.position, table.now.active, *sorted(PIPS[c] for c in table.shoe.cards))
        if key not in self._choices:
            legal = [m for m in table.moves if m is not Move.SPLIT and not table.why_not(m)]
            self._choices[key] = [self._branches(table, move) for move in legal]
        return key

    def _branches(self, table, move):
        return [(chance, self._explored(then)) for chance, then in after(table, move)]

    def values(self, table, moves, aims):
        """For each aim, which is a worth, a need and what is kept: the value of each move."""
        branches = {move: self._branches(table, move) for move in moves}
        return [{move: self._average(branches[move], aim) for move in moves} for aim in aims]

    def _average(self, branches, aim):
        return average([(chance, self._value(key, aim)) for chance, key in branches])

    def _value(self, key, aim):
        if (found := self._values.get((key, aim))) is None:
            if key in self.ends:
                found = _of_ends(self.ends[key], *aim)
            else:
                found = _best([self._average(branches, aim) for branches in self._choices[key]])
            self._values[key, aim] = found
        return found


def _of_ends(ends, worth_of, need, kept):
    worth = cents = finishes = useful = minutes = stash = 0.0
    for end in ends:
        worth += end.chance * worth_of(end.cents, end.minutes)
        cents += end.chance * end.cents
        finishes += end.chance * (end.cents >= need)
        useful += end.chance * min(end.cents, need)
        minutes += end.chance * end.minutes
        stash += end.chance * kept[end.stash] * (end.cents < need)
    figures = (cents, finishes, useful, minutes, stash)
    return Value(worth + stash, figures, figures)


def _best(values):
    worth = max(value.worth for value in values)
    best = [value for value in values if isclose(value.worth, worth, abs_tol=1e-9)]
    least, most = (
        zip(*(v.least for v in best), strict=True),
        zip(*(v.most for v in best), strict=True),
    )
    return Value(worth, tuple(map(min, least)), tuple(map(max, most)))


def average(weighted):
    rows = ([p * each for each in (v.worth, *v.least, *v.most)] for p, v in weighted)
    worth, *rest = map(sum, zip(*rows, strict=True))
    return Value(worth, tuple(rest[:5]), tuple(rest[5:]))
