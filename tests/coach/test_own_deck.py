"""The coach for an own deck, against a plain enumeration that reads the data files for itself."""

import tomllib
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from termjack.coach.own_deck.values import deal_value, move_values

from termjack.coach.solver import CannotValue
from termjack.coach.values import odds
from termjack.engine.cards import PIPS
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import OwnDeckTable
from termjack.engine.pipeline import NO_CHANGES, Changes, Stage
from termjack.engine.rules import Rules
from termjack.engine.shoe import Shoe
from termjack.modes.shift.build import Build
from termjack.modes.shift.content import content, with_ranks
from tests.support.drivers import ROOT
from tests.support.marks import few_quick, first_quick
from tests.support.setups import dealt

FILTERS, DAEMONS = (
    tomllib.loads((ROOT / f"termjack/modes/shift/{name}.toml").read_text())
    for name in ("filters", "daemons")
)


def count(cards):
    soft = 1 in cards and sum(cards) <= 11
    return sum(cards) + 10 * soft, soft


class Plain:
    """One hand's rules, in dollars. It shares nothing with the engine or the coach."""

    def __init__(self, names, grown, daemon, hand):
        his, turn = DAEMONS[daemon].get("rules", {}), hand % max(len(names), 1)
        names = names[turn:] + names[:turn] if his.get("turns") else names
        off = {"first": 0, "in-turn": turn}.get(his.get("mutes"))
        self.filters = [None if at == off else FILTERS[name] for at, name in enumerate(names)]
        self.grown, self.rules = grown, {}
        for rules in [*(own.get("rules", {}) for own in self.filters if own), his]:
            for key, value in rules.items():
                larger = type(value) is int and self.rules.get(key, 0) > value
                self.rules[key] = self.rules[key] if larger else value
        self.endings = cache(self._endings)

    def _endings(self, cards):
        total = count(cards)[0]
        if total >= self.rules.get("dealer_stands_on", 17):
            return {total: 1.0}
        found = {}
        for card in [*range(1, 10), 10, 10, 10, 10]:
            for end, chance in self.endings(tuple(sorted((*cards, card)))).items():
                found[end] = found.get(end, 0) + chance / 13
        return found

    def total(self, cards):
        total = count(cards)[0]
        return 21 if 21 < total <= 21 + self.rules.get("spare", 0) else total

    def is_bust(self, cards):
        return self.total(cards) > 21 or len(cards) > self.rules.get("most_cards", 99)

    def wins_at_once(self, cards, split):
        natural = sorted(cards) == [1, 10] and not split
        return natural or (self.rules.get("five_cards_win") and len(cards) >= 5)

    def pay(self, cards, doubled, split, his):
        total, natural = self.total(cards), sorted(cards) == [1, 10] and not split
        money, done = 15 if natural else 10, []
        runs = [n for n in range(1, 11) for low in cards if {*range(low, low + n)} <= {*cards}]
        for own in self.filters:
            named, fired = (own or {}).get("named", []), sum(d != (0, 1) for d in done)
            facts = {
                "cards": len(cards),
                "total": total,
                "room": 21 - total,
                "prime": all(total % n for n in range(2, total)),
                "soft": count(cards)[1],
                "doubled": doubled,
                "split": split,
                "named": len([card for card in cards if card in named]),
                "others": len([card for card in cards if card not in named]),
                "alike": max(cards.count(card) for card in cards),
                "run": max(runs),
                "spread": max(cards) - min(cards),
                "dealer_bust": his > 21,
                "margin": total - his if 0 < his < 22 else -1,
                "fired": fired,
                "idle": len(done) - fired,
                "grown": self.grown,
            }
            effect = (0, 1)
            holds = own and all(a <= facts[key] <= b for key, (a, b) in own.get("when", {}).items())
            if holds and "repeats" in own:
                effect = done[-1] if done else effect
            elif holds:
                n = max(facts[own["each"]] - own.get("past", 0), 0) if "each" in own else 1
                effect = (
                    min(own.get("add", 0) * n, self.rules.get("most_added", 10**9)),
                    min(1 + (own.get("times", 1) - 1) * n, self.rules.get("most_times", 5)),
                )
            money = (money + effect[0]) * effect[1]
            done.append(effect)
        return 2 * money if doubled else money

    def net(self, cards, doubled, split, his):
        stake, total = 20 if doubled else 10, self.total(cards)
        if self.is_bust(cards):
            return -stake - self.rules.get("bust_costs", 0)
        if self.wins_at_once(cards, split):
            return self.pay(cards, doubled, split, 0)
        if his == self.rules.get("dealer_pushes_on") or (his == total and "ties" not in self.rules):
            return 0
        wins = his > 21 or total > his or (total == his and self.rules["ties"] == "yours")
        return self.pay(cards, doubled, split, his) if wins else -stake

    def stand(self, cards, dealer, split, doubled=False):
        ends = self.endings(dealer).items()
        return sum(chance * self.net(cards, doubled, split, his) for his, chance in ends)

    def moves(self, cards, dealer, left, discards, split):
        """Every move that the hand may make, but a split."""
        if self.is_bust(cards) or self.wins_at_once(cards, split) or self.total(cards) == 21:
            return {"stand": self.stand(cards, dealer, split)}
        left, discards = (left, discards) if left else (discards, [])
        values = {"hit": 0, "double": 0, "stand": cards and self.stand(cards, dealer, split)}
        for card in set(left):
            rest, share = list(left), left.count(card) / len(left)
            rest.remove(card)
            after = self.moves([*cards, card], dealer, rest, discards, split)
            values["hit"] += share * max(after.values())
            values["double"] += share * self.stand([*cards, card], dealer, split, doubled=True)
        if len(cards) < 2 or self.total(cards) < self.rules.get("must_hit_under", 0):
            del values["stand"]
        if (
            self.rules.get("no_doubles")
            or len(cards) < 2
            or (len(cards) > 2 and not self.rules.get("late_doubles"))
        ):
            del values["double"]
        return values


def pips(cards):
    return [PIPS[card] for card in cards if card != "?"]


def table_for(names, daemon, random):
    """With a few cards left of a small deck, so that some hands go on past a shuffle."""
    named = [value for name in names for value in FILTERS[name].get("named", [])[:3]]
    ranks = "".join(random.choices("A234567789TK", k=8)) + "".join(
        "A23456789T"[v - 1] for v in named[:2]
    )
    grown, hand = random.randrange(4), random.randrange(6)
    pipeline = tuple(Stage(content().filters[name], grown) for name in names)
    build = Build(tuple(with_ranks([], f"{ranks}89TJQK")), pipeline)
    rules = build.rules(content().daemons[daemon].rules, hand)
    shoe = Shoe(str(random.random()))
    shoe.shuffle(rules)
    del shoe.cards[: random.randrange(6, 11)]
    return OwnDeckTable(rules, shoe, str(random.random())), Plain(names, grown, daemon, hand)


def compare(names, daemon, random):
    """Plays a round at random. Returns how many decisions were checked."""
    (table, plain), checked = table_for(names, daemon, random), 0
    table.play(Bet(1000))
    while (view := table.view()).deciding:
        discards = list(table.rules.deck)
        for card in [*view.unseen, *(card for hand in view.hands for card in hand.cards)]:
            discards.remove(card)
        rest = (tuple(pips(view.dealer)), pips(view.unseen), pips(discards))
        wanted = plain.moves(pips(view.hand.cards), *rest, view.split)
        if Move.SPLIT in view.legal:
            wanted["split"] = 2 * plain.moves(pips(view.hand.cards[:1]), *rest, True)["hit"]
        others = sum(
            plain.stand(pips(hand.cards), rest[0], True, hand.stake_cents > 1000)
            if at < view.active
            else max(plain.moves(pips(hand.cards), *rest, True).values())
            for at, hand in enumerate(view.hands)
            if at != view.active
        )
        expected = {move: 100 * (value + others) for move, value in wanted.items()}
        assert move_values(view) == pytest.approx(expected), (names, daemon, view)
        table.play(Move.SPLIT if Move.SPLIT in view.legal else random.choice(view.legal))
        checked += 1
    his = count(pips(view.dealer))[0]
    for hand in view.hands:
        paid = plain.net(pips(hand.cards), hand.stake_cents > 1000, view.split, his)
        assert hand.net_cents == 100 * paid, (names, daemon, view)
    return checked


@pytest.mark.parametrize("name", few_quick(FILTERS, *list(FILTERS)[::8]))
def test_each_filter(name):
    random = Random(name)
    assert sum(compare([name], "atd", random) for _ in range(12))


@pytest.mark.parametrize("daemon", few_quick(DAEMONS, *list(DAEMONS)[2::6]))
def test_each_daemon_alone_and_with_random_pipelines(daemon):
    random = Random(daemon)
    sizes = [0, 0, *[2, 3, 5, 5] * 8]
    assert sum(compare(random.sample(list(FILTERS), n), daemon, random) for n in sizes)


@pytest.mark.parametrize("name", first_quick(*FILTERS))
def test_a_hand_yet_to_be_dealt(name):
    """No two cards that are left are alike, since a split is the one thing that is not exact."""
    random = Random(name)
    names = list(dict.fromkeys([*random.sample(list(FILTERS), 2), name]))
    table, plain = table_for(names, random.choice(list(DAEMONS)), random)
    left = list({PIPS[card]: card for card in table.rules.deck}.values())[:4]
    discards = pips(table.rules.deck)
    for value in pips(left):
        discards.remove(value)
    ups = [*range(1, 10), 10, 10, 10, 10]
    starts = [(up,) for up in ups]
    if plain.rules.get("shows_hole"):
        starts = [tuple(sorted((up, hole))) for up in ups for hole in ups]
    worth = cache(lambda dealer: plain.moves([], dealer, pips(left), discards, False)["hit"])
    wanted = 100 * sum(map(worth, starts)) / len(starts)
    assert deal_value(table.rules, left) == pytest.approx(wanted)


def test_the_price_of_a_deck_with_pairs_is_close_to_that_of_its_hands():
    pipeline = tuple(Stage(content().filters[name]) for name in ("wc", "dd"))
    rules = Build(tuple(with_ranks([], "AA88TTTT9977")), pipeline).rules(NO_CHANGES)
    total, deck = 0, rules.deck
    for first in deck:
        for second in (card for card in deck if card != first):
            shoe = Shoe(
                "", cards=[*(card for card in deck if card not in (first, second)), second, first]
            )
            (table := OwnDeckTable(rules, shoe, "")).play(Bet(1000))
            view = table.view()
            ups = [view._replace(dealer=[f"{rank}S", "?"]) for rank in "A23456789TJQK"]
            total += sum(max(move_values(v).values()) if v.deciding else v.net for v in ups)
    assert deal_value(rules) == pytest.approx(total / 13 / 12 / 11, rel=0.02)


def a_hand_from_an_own_deck(**changes):
    rules = replace(Build(tuple(with_ranks([], "9" * 12))).rules(NO_CHANGES), **changes)
    (table := OwnDeckTable(rules, Shoe("", cards=list(rules.deck)), "")).play(Bet(1000))
    return table.view()


def test_a_rule_that_the_coach_does_not_know_fails_loudly():
    @dataclass(frozen=True)
    class Newer(Changes):
        sevens_are_wild: bool = True

    with pytest.raises(CannotValue, match="sevens_are_wild"):
        move_values(a_hand_from_an_own_deck(changes=Newer()))
    with pytest.raises(CannotValue, match="split_hands"):
        move_values(a_hand_from_an_own_deck(split_hands=4))
    with pytest.raises(CannotValue, match="cards of his own"):
        odds(a_hand_from_an_own_deck())


@pytest.mark.parametrize(
    ("method", "patch"),
    [
        ("outcome", lambda _, fate, total, his, __: "push" if his == 22 else fate or "win"),
        ("dealer_draws", lambda _, total, soft: total < 16),
    ],
)
def test_so_does_one_that_is_patched_into_a_usual_table(monkeypatch, method, patch):
    view = dealt("vegas", "TS 6H 6D 9C").view()
    monkeypatch.setattr(Rules, method, patch)
    with pytest.raises(CannotValue):
        odds(view._replace(rules=replace(view.rules, blackjack_pays=Fraction(7, 5))))
