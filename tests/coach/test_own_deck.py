"""The coach for an own deck, against every play of the real table."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

import pytest
from pytest import approx

from termjack.coach.own_deck import valued
from termjack.coach.own_deck.dealer import endings
from termjack.coach.own_deck.hands import hands_under
from termjack.coach.own_deck.moves import Aim, Decision
from termjack.coach.own_deck.payouts import Stashed
from termjack.coach.own_deck.search import Cards, Goal, Search
from termjack.coach.own_deck.short_hands import short_hands
from termjack.coach.own_deck.strength import Strength
from termjack.coach.own_deck.typical import TYPICAL, Case, column
from termjack.coach.solver import CannotValue
from termjack.coach.values import odds
from termjack.engine import measures
from termjack.engine.cards import PIPS, counts_by_value
from termjack.engine.changes import Changes
from termjack.engine.filters import VERSIONS, Filter, Stage
from termjack.engine.measures import Moment
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import OwnDeckTable
from termjack.engine.pipeline import WIN, Paid, Pipeline
from termjack.engine.rules import Rules
from termjack.modes.shift import prospects
from termjack.modes.shift.build import Build
from termjack.modes.shift.content import with_ranks
from tests.support import setups
from tests.support.every_play import EveryPlay, after
from tests.support.marks import few_quick, first_quick, slow
from tests.support.own_deck import (
    BESIDE,
    CASES,
    FILTERS,
    HOUSES,
    SPLIT,
    as_deal,
    dealt,
    stages,
)

RANKS = "A23456789T"
FOR_CENTS = Aim(lambda cents, _: cents, 1000)


def aims_for(table, play):
    """For cents, for finishing, and for minutes and the stash, with a need that some wins meet."""
    play.values(table, [move for move in table.view().legal if move is not Move.SPLIT], [])
    paid = sorted({end.cents for ends in play.ends.values() for end in ends} - {0}) or [1000]
    need = paid[len(paid) // 2]
    kept = (0.0, 3.0, -1.0, 0.5, 2.0, 4.0, -2.0, 6.0, 1.0, -0.5, -3.0)
    return [
        Aim(FOR_CENTS.worth, need),
        Aim(lambda cents, _: float(cents >= need), need),
        Aim(lambda cents, minutes: 20 * min(cents / need, 1) - minutes, need, kept),
    ]


def check_figures(table, play, aims):
    view = table.view()
    moves = [move for move in view.legal if move is not Move.SPLIT]
    for aim, wanted in zip(aims, play.values(table, moves, aims), strict=True):
        decision = Decision(view._replace(legal=moves), aim)
        figures = decision.figures()
        assert decision.worths() == {move: figures[move].worth for move in moves}
        for move, (worth, least, most) in wanted.items():
            where = (move, aims.index(aim), view.hands, view.stash)
            assert figures[move].worth == approx(worth, rel=1e-9, abs=1e-7), where
            for low, figure, high in zip(least, figures[move][1:], most, strict=True):
                slack = 1e-7 * (1 + abs(figure))
                assert low - slack <= figure <= high + slack, where


def check_prospect(prospect, weighted, play, index, need):
    """`weighted` has copies of the table on which the hand draws no more."""
    ends = []
    for chance, table in weighted:
        ((_, over),) = after(table, Move.STAND) if table.now.phase == "play" else [(1, table)]
        ends += [(chance * end.chance, end) for end in play.ends_of(over)]
    won = [(p, end.settled[index][1].cents) for p, end in ends if end.settled[index][0] == "win"]
    wins = sum(p for p, _ in won)
    assert prospect.wins == approx(wins)
    # A double's average is of amounts that were rounded to dollars.
    assert prospect.pays == approx(sum(p * cents for p, cents in won) / (wins or 1), abs=100)
    assert prospect.varies == (len({cents for _, cents in won}) > 1)
    assert prospect.finishes == approx(sum(p for p, end in ends if end.cents >= need))
    assert prospect.useful == approx(sum(p * min(end.cents, need) for p, end in ends))


def check_prospects(table, play, need):
    view = table.view()
    found, wanted = prospects.of_moves(view, need), {}
    for move in {*view.legal} - {Move.HIT, Move.SPLIT}:
        weighted = after(table, move)
        if not any(must_hit(then) for _, then in weighted):
            wanted[move] = weighted
    assert found.keys() == wanted.keys()
    for move, weighted in wanted.items():
        check_prospect(found[move], weighted, play, view.active, need)
    left, one_of = Counter(map(PIPS.get, view.unseen)), {PIPS[card]: card for card in view.unseen}
    draws = [draw for draw in prospects.draws(view, need) if draw.left]
    assert {draw.value: draw.left for draw in draws} == left
    for draw in draws:
        ((_, then),) = after(table, Move.HIT, [one_of[draw.value]])
        cards = then.now.hands[view.active].cards
        assert draw.is_caught == (cards == view.hand.cards)
        assert (draw.busts, draw.must_hit) == (view.rules.busts(cards), must_hit(then))
        check_prospect(draw.then, [(1.0, then)], play, view.active, need)


def must_hit(table):
    return table.now.phase == "play" and bool(table.why_not(Move.STAND))


def check_round(table, random):
    """At each decision: after a hit, and then at random. Returns every way that it could end."""
    play, move = EveryPlay(table), Move.HIT
    aims = aims_for(table, play)
    while table.is_open:
        check_figures(table, play, aims)
        check_prospects(table, play, aims[0].need)
        table.play(move or random.choice([m for m in table.view().legal if m is not Move.SPLIT]))
        move = None
    return [end for ends in play.ends.values() for end in ends]


@pytest.mark.parametrize("name", few_quick(FILTERS, "rsync", "popd", "diff", "fsck", "env", "join"))
def test_each_filter_at_each_version(name):
    """Few cards are undrawn, so that hands go on past a shuffle."""
    random, deal = Random(name), as_deal(CASES[name].fires if name in CASES else "459")
    names = BESIDE.get(name, name if name in CASES else f"wc {name}")
    at, moves = names.split().index(name), "split stand" if deal == SPLIT else ""
    for version in range(1, VERSIONS + 1 if Stage(FILTERS[name]).may_upgrade else 2):
        pipeline, ends = stages(names, version, deal.grown), []
        for stashed in ("", deal.stashed or random.choice(RANKS)):
            his = random.choice(RANKS) + random.choice(RANKS) + "555555"
            if name == "cat":
                his = random.choice(["T7", "A5", "96"]) + "555555"
            more = "".join(random.choices(RANKS, k=max(1, 5 - len(deal.ranks))))
            table = deal._replace(stashed=stashed, his=his).table(pipeline, more=more, moves=moves)
            ends += check_round(table, random)
        effects = [paid.effects for end in ends for _, paid in end.settled if paid.effects]
        assert any(each[at].fired for each in effects) == FILTERS[name].has_effect


def test_hands_of_one_total_are_told_apart_by_the_stash():
    assert check_round(dealt("239456", pipeline="rsync", stashed="9"), Random(0))


def at_random(random, house, size, ranks="", moves=""):
    pipeline = tuple(
        Stage(FILTERS[name], random.randint(1, VERSIONS), random.randrange(3))
        for name in random.sample(sorted(FILTERS), size)
    )
    return dealt(
        ranks + "".join(random.choices(RANKS, k=3 if ranks else 5)),
        moves,
        pipeline=pipeline,
        house=house,
        stashed="" if house.no_stash else random.choice(["", random.choice(RANKS)]),
        his="".join(random.choices(RANKS, k=2)) + "555555",
        hour=random.randrange(8),
        hand=random.randint(1, 6),
        hands_left=random.randint(1, 6),
        last_total=random.randint(17, 21),
        quota=6000,
    )


@pytest.mark.parametrize("house", few_quick(HOUSES, "oom", "dns-cache"))
def test_each_daemon_level_and_deck_alone_and_with_random_pipelines(house):
    random = Random(house)
    for size in (0, 3, 5):
        assert check_round(at_random(random, HOUSES[house], size), random)


@pytest.mark.parametrize(
    "names", first_quick("dirs trap at", "rsync popd", "free split", "diff nohup", "fsck join")
)
def test_the_second_hand_of_a_split_is_exact(names):
    """The first is paid with the stash as the second leaves it, and may meet the need alone."""
    for ranks, moves, stashed in [
        ("99T5726", "stand", ""),
        ("88453T6", "pop stand", "2"),
        ("9945863", "hit", ""),
        ("99T5K62", "hit", "7"),
    ]:
        table = dealt(ranks, f"split {moves}", pipeline=names, stashed=stashed, his="6T555")
        assert table.view().active == 1
        assert check_round(table, Random(names))


@pytest.mark.parametrize(
    ("names", "ranks"),
    [
        ("dirs", "TTTJQ9K9T"),
        slow("join", "99T5K974T"),
        slow("wc top", "88T5K974T"),
        slow("split dd trap", "TTT5K974T"),
        slow("fsck at", "AAT9K9T8T"),
    ],
)
def test_a_split_is_estimated_closely(names, ranks):
    """It errs on the low side, since only one of the hands is given the stash to play with."""
    table = dealt(ranks, pipeline=names, his="6T555")
    play = EveryPlay(table)
    for aim in aims_for(table, play):
        (wanted,) = play.values(table, [Move.SPLIT], [aim])
        found = Decision(table.view(), aim).figures()[Move.SPLIT]
        assert 0 <= found.finishes <= 1 + 1e-9
        assert 0 <= found.useful <= min(found.cents, aim.need) + 1e-6
        if aim.worth is FOR_CENTS.worth:
            assert found.worth == approx(found.cents)
            assert 0.75 < found.cents / wanted[Move.SPLIT].worth < 1.05


def from_the_full_deck(rules):
    """The exact cents of a hand that is yet to be dealt, with no split."""
    cards, total = Cards((0, *counts_by_value(rules.deck))), 0.0
    for up in RANKS:
        search = Search(rules, cards, endings([f"{up}S"]), Goal(lambda _, paid: paid.cents))
        start = search.state(hands_under(rules).holding(()), Stashed())
        total += search[start] * (4 if up == "T" else 1) / 13
    return total


@pytest.mark.parametrize("names", first_quick("wc dd", "ln trap", "tail fsck"))
def test_a_hand_yet_to_be_dealt(names):
    deck = tuple(with_ranks([], "AA99TTJJQQKK"))
    rules = Build(deck, stages(names)).rules(Changes(no_splits=True), Moment())
    table = dealt("TT")
    table.rules, table.shoe.cards = rules, list(deck)
    wanted = EveryPlay(table).values(table, [Bet(WIN)], [FOR_CENTS])[0][Bet(WIN)].worth
    goal = Goal(lambda _, paid: paid.cents)
    search = Search(rules, Cards((0, *counts_by_value(deck))), endings(["TS"]), goal)
    assert search[search.state(hands_under(rules).holding(()), Stashed())] == approx(wanted)


@pytest.mark.parametrize(
    "names", first_quick("wc dd", "", "grep top", "tail nice", "head ln", "cut uniq", "diff patch")
)
def test_the_rough_estimate_is_near_the_exact_value(names):
    """It is within 2% where there is no stash, and allows for at most what an empty one adds."""
    build = Build(tuple(with_ranks([], "A23456789TJQK")), stages(names))
    exact, rough = [], []
    for no_stash in (True, False):
        rules = build.rules(Changes(no_stash=no_stash, no_splits=True), Moment())
        exact.append(from_the_full_deck(rules))
        rough.append(Strength(rules).average(lambda _, paid: paid.cents))
    assert rough[0] == approx(exact[0], rel=0.02)
    assert rough[0] <= rough[1] <= 1.02 * exact[1]


@pytest.mark.slow
def test_the_rough_estimate_of_a_deck_with_pairs_is_near_that_of_its_hands():
    build = Build(tuple(with_ranks([], "AA88TTTT9977")), stages("join dd"))
    rules, total = build.rules(Changes(no_stash=True), Moment()), 0.0
    for up in "A23456789TTTT":
        table = dealt("TT", his=f"{up}5")
        table.rules, table.shoe.cards = rules, list(rules.deck)
        for chance, then in after(table, Bet(WIN)):
            total += chance * max(Decision(then.view(), FOR_CENTS).worths().values()) / 13
    assert Strength(rules).average(lambda _, paid: paid.cents) == approx(total, rel=0.05)


@pytest.mark.parametrize("result", ["bust", "loss"])
@pytest.mark.parametrize("method", ["paid", "share"])
def test_the_coach_follows_a_payout_that_only_the_engine_knows(monkeypatch, method, result):
    def figures():
        table = dealt("T5782", pipeline="wc", stashed="K")
        rough = Strength(table.rules).average(lambda _, paid: paid.cents)
        aim = Aim(lambda cents, _: cents, 1000)
        return table, rough, Decision(table.view(), aim).figures()[Move.HIT].cents

    _, *before = figures()
    usual, new = getattr(Pipeline, method), {"paid": Paid(11700, 5), "share": 80}[method]
    monkeypatch.setattr(
        Pipeline, method, lambda own, how, *rest: new if how == result else usual(own, how, *rest)
    )
    table, *now = figures()
    assert all(later > earlier for earlier, later in zip(before, now, strict=True))
    assert check_round(table, Random(result))


def test_the_estimate_counts_a_share_that_is_under_a_dollar_of_a_plain_win():
    def rough(share):
        rules = dealt("T5782", pipeline="+1000", house=Changes(loss_share=share)).rules
        return Strength(rules).average(lambda _, paid: paid.cents)

    assert rough(4) > rough(0)


def test_a_filters_column_has_its_firings_on_every_hand():
    """One that is taken to fire alike on all hands is asked about only one."""
    hands = short_hands(hands_under(dealt("T5782").rules, is_estimate=True))
    some = [held for held in hands.held if len(held.values) >= 2][::7]
    case = Case(dealer=18, hour=3, deck_size=20)
    for stage in (Stage(own, grown=2) for own in FILTERS.values() if not own.resets_on):
        patterns, by_hand = column(hands, stage, case)
        for at, typical in enumerate(TYPICAL):
            found = [patterns[by_hand[hands.place[held]]][at] for held in some]
            assert found == list(map(stage.firings, case.wins(some, typical))), stage.filter.name


def refuses(view, match):
    with pytest.raises(CannotValue, match=match):
        Decision(view, Aim(lambda cents, _: cents, 1000)).figures()
    with pytest.raises(CannotValue, match=match):
        Strength(view.rules)


def test_a_rule_that_the_coach_does_not_know_fails_loudly():
    @dataclass(frozen=True)
    class Newer(Changes):
        sevens_are_wild: bool = True

    view = dealt("T5782").view()
    newer = replace(view.rules, pipeline=Pipeline(changes=Newer()))
    refuses(view._replace(rules=newer), "sevens_are_wild")
    refuses(view._replace(rules=replace(view.rules, split_hands=4)), "split_hands")
    with pytest.raises(CannotValue, match="cards of his own"):
        odds(view)


def test_so_does_a_new_kind_of_filter_or_measure(monkeypatch):
    @dataclass(frozen=True, eq=False)
    class Newer(Filter):
        divides: int = 2

    refuses(dealt("T5782", pipeline=(Stage(Newer("new", "", add=1)),)).view(), "divides")
    monkeypatch.setitem(measures.MEASURES, "hearts", lambda *_: 1)
    hearts = Stage(Filter("new", "", add=1, each="hearts"))
    refuses(dealt("T5782", pipeline=(hearts,)).view(), "hearts")


@pytest.mark.parametrize("record", ["Terms", "Win", "Moment", "Claim", "Paid", "Stash"])
def test_so_does_a_new_field_of_what_is_measured_or_paid(monkeypatch, record):
    newer = type(record, (getattr(valued, record),), {"_fields": ("tips",)})
    monkeypatch.setattr(valued, record, newer)
    refuses(dealt("T5782").view(), "tips")


@pytest.mark.parametrize(
    ("owner", "name", "patch", "match"),
    [
        (OwnDeckTable, "moves", (*OwnDeckTable.moves, Move.SURRENDER), "surrender"),
        (Rules, "dealer_draws", lambda _, total, soft: total < 16, "stands"),
        (Rules, "outcome", lambda _, fate, __, his, ___: "push" if his == 25 else "win", "busts"),
    ],
)
def test_so_does_a_new_move_or_another_dealer(monkeypatch, owner, name, patch, match):
    monkeypatch.setattr(owner, name, patch)
    refuses(dealt("T5782").view(), match)


@pytest.mark.parametrize(
    ("method", "patch"),
    [
        ("outcome", lambda _, fate, total, his, __: "push" if his == 22 else fate or "win"),
        ("dealer_draws", lambda _, total, soft: total < 16),
    ],
)
def test_so_does_one_that_is_patched_into_a_usual_table(monkeypatch, method, patch):
    view = setups.dealt("vegas", "TS 6H 6D 9C").view()
    monkeypatch.setattr(Rules, method, patch)
    with pytest.raises(CannotValue):
        odds(view._replace(rules=replace(view.rules, blackjack_pays=Fraction(7, 5))))
