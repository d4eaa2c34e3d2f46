"""The coach against every way that a tiny shoe can fall, played through the engine itself."""

from collections import Counter, defaultdict
from dataclasses import replace

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from termjack.coach.solver import Solver
from termjack.coach.values import exact_odds, move_values, stand_ins
from termjack.engine.moves import Move
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from tests.support.marks import examples, slow
from tests.support.setups import any_rules, dealt, play, rules

SPARED = {"original_bets_only": True}
RESPLIT_ACES = {"split_hands": 3, "resplit_aces": True}


class NeedsCard(Exception):
    pass


class ExactShoe(Shoe):
    def shuffle(self, rules, keep_out=()):
        if keep_out:
            raise NeedsCard


class Deal:
    """A hand and an upcard, with a few cards left. A world is a chance and an order of cards."""

    def __init__(self, table_rules, hand, up, unseen):
        self.rules, self.unseen, self.opening = table_rules, Counter(unseen), [hand[0], up, hand[1]]

    def worlds(self, moves, chance=1.0, order=()):
        """Every way that these moves can go from this order on, with the table that results."""
        shoe = ExactShoe("", cards=[*self.opening, *order][::-1])
        table = Table.for_one(self.rules, 10_000, shoe)
        try:
            play(table, "bet 1")
            for move in moves:
                play(table, move)
        except NeedsCard:
            left = self.unseen - Counter(order)
            assert left, "the test needs a longer shoe"
            for card, count in left.items():
                yield from self.worlds(moves, chance * count / left.total(), (*order, card))
        else:
            yield chance, order, table

    def profit(self, worlds, moves, choices):
        """The profit of the last of these moves, making the best of `choices` afterwards."""
        profit, looks = 0.0, defaultdict(list)
        for chance, order, _ in worlds:
            for world in self.worlds(moves, chance, order):
                table = world[2]
                if table.seats[0].round.phase == "bet":
                    profit += world[0] * (table.seats[0].bankroll - 10_000) / 100
                else:
                    looks[repr(table.seats[0].round.hands)].append(world)
        for alike in looks.values():
            options = choices(alike[0][2].view())
            profit += max(self.profit(alike, [*moves, move], choices) for move in options)
        return profit

    def first_decision(self):
        """The moves that lead to it, the worlds in which it comes up, and its view."""
        moves = ["decline"] if next(self.worlds([]))[2].view().phase == "insurance" else []
        worlds = [world for world in self.worlds(moves) if world[2].view().on_the_chart]
        return moves, worlds, worlds and self.view_of(worlds[0][2])

    def view_of(self, table):
        return table.view()._replace(unseen=list(self.unseen.elements()))

    def on_its_own_cards(self, most_hands):
        """Play each split hand as the coach assumes: as if only the pair were gone."""
        alike, known = stand_ins(self.rules), {}

        def choices(view):
            if view.phase == "insurance":
                return ["decline"]
            if "split" in view.legal and len(view.hands) < most_hands:
                return ["split"]
            cards, moves = view.hand.cards, [move for move in view.legal if move != "split"]
            if (key := tuple(cards)) not in known:
                left = Counter(
                    alike[card] for card in (self.unseen - Counter(cards[1:])).elements()
                )
                values = move_values(
                    Solver(self.rules, view.dealer[0], left), cards, left, moves, 2
                )
                known[key] = [max(values, key=values.get)]
            return known[key]

        return choices


def check_plain_moves(deal):
    moves, worlds, view = deal.first_decision()
    if not worlds:  # the deal ended the round
        reject()
    view = view._replace(legal=[move for move in view.legal if move != "split"])
    live = sum(chance for chance, _, _ in worlds)
    if view.phase == "surrender" and deal.rules.is_pair(*view.hand.cards):
        reject()
    brute = {m: deal.profit(worlds, [*moves, m], lambda v: v.legal) / live for m in view.legal}
    assert exact_odds(view).values == pytest.approx(brute, abs=1e-9)


CARDS = st.sampled_from(["AS", "AH", "2H", "3H", "5H", "6H", "7H", "9H", "TH", "JS", "KH"])


@examples(150)
@given(any_rules, st.tuples(CARDS, CARDS), CARDS, st.lists(CARDS, min_size=3, max_size=5))
def test_any_rules(table_rules, hand, up, few):
    check_plain_moves(Deal(table_rules, hand, up, [*few, "TH", "KH", "KH", "8H"]))


def test_a_charlie_with_low_aces():
    unseen = ["AH", "AH", "2H", "2H", "3H", "7H", "TH", "KH", "KH", "KH"]
    check_plain_moves(Deal(rules("ti85"), ["AS", "2S"], "6H", unseen))


@pytest.mark.parametrize("up", ["AH", "KH"])
def test_early_surrender(up):
    deal = Deal(rules(surrender="early"), ["9S", "5S"], up, ["AD", "3H", "7H", "9H", *["TH"] * 4])
    assert deal.first_decision()[2].phase == "surrender"
    check_plain_moves(deal)


@pytest.mark.parametrize("cards", [6, 7])
def test_a_longer_charlie(cards):
    unseen = ["AH"] * 3 + ["2H"] * 2 + ["9H"] + ["KH"] * 4
    table_rules = rules(charlie_pays="1:1", charlie_cards=cards, double_on="11")
    check_plain_moves(Deal(table_rules, ["3S", "2S"], "9D", unseen))


@pytest.mark.parametrize(
    ("base", "keys", "hand", "up", "unseen"),
    [
        slow("vegas", {}, "8S 8H", "6H", "8D " * 3 + "3H " + "TH " * 9),
        ("vegas", {"split_hands": 3}, "8S 8H", "TH", "8D " * 2 + "AH 2H " + "TH " * 7),
        ("vegas", {"resplit_aces": True}, "AS AH", "AD", "AC " * 3 + "6H " * 2 + "TH " * 6),
        slow("european", {}, "9S 9H", "AH", "2H 9D 7H " + "TH " * 6),
        slow("amiga", {}, "AS AH", "AD", "JS JH 5H 9H " + "TH " * 5),
        slow("amiga", {}, "JC JH", "TD", "AS AH 6H 9H " + "TH " * 5),
        ("amiga", RESPLIT_ACES, "AH AS", "6D", "AS AD JS " + "KH " * 7),
        ("amiga", {"blackjack_with": "face", "split_on": "value"}, "TS KS", "AD", "AH TH KH " * 3),
        ("european", SPARED, "9S 9H", "AH", "2H 9D 7H " + "TH " * 6),
        slow("european", SPARED | {"split_hands": 3}, "8S 8H", "TH", "8D 8C AH AD 2H " + "TH " * 6),
        slow("amiga", SPARED, "AH AS", "AD", "JS JH 5H 9H " + "TH " * 5),
        ("amiga", SPARED | RESPLIT_ACES, "AH AS", "AD", "AC AC JS 9H " + "KH " * 6),
        slow("ti85", {"split_hands": 2}, "2S 2H", "7H", "AH AD 2D 3H " + "TH " * 7),
    ],
)
def test_splits(base, keys, hand, up, unseen):
    deal = Deal(rules(base, **keys), hand.split(), up, unseen.split())
    moves, worlds, view = deal.first_decision()
    profits = [
        deal.profit(worlds, [*moves, "split"], deal.on_its_own_cards(most))
        for most in range(2, deal.rules.split_hands + 1)
    ]
    live = sum(chance for chance, _, _ in worlds)
    assert exact_odds(view).values["split"] == pytest.approx(max(profits) / live, abs=1e-9)


@pytest.mark.parametrize(("stands", "at_risk"), [([], 1), (["stand"], 0)])
def test_only_the_first_split_hand_has_the_opening_stake(stands, at_risk):
    table = dealt("european", "8S TH 8H AD TS TD", "split", *stands, **SPARED)
    view = table.view()._replace(unseen=["AD", "TH", "KH", "QH"], legal=[Move.STAND])
    assert exact_odds(view).values["stand"] == pytest.approx(-3 / 4 - at_risk / 4)


@pytest.mark.parametrize("ten", ["any-ten", "face"])
def test_insurance(ten):
    table_rules = replace(rules(), blackjack_with=ten)
    deal = Deal(table_rules, ["TS", "9S"], "AH", ["TH", "KH", "KH", "7H", "9H"])
    worlds = list(deal.worlds([]))
    insured, bare = (deal.profit(worlds, [m], lambda _: ["stand"]) for m in ("insure", "decline"))
    assert exact_odds(deal.view_of(worlds[0][2])).values["insure"] == pytest.approx(insured - bare)
