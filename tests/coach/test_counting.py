"""Values at a count, and the counts at which the best move changes."""

from collections import Counter
from dataclasses import asdict

import pytest

from termjack.coach.chart import UPCARDS, Chart
from termjack.coach.counting import counts
from termjack.coach.indices import Indices
from termjack.coach.position import position
from termjack.coach.typical import odds_at, read_off, stepped
from termjack.coach.values import exact_odds
from termjack.engine.cards import DECK
from termjack.engine.moves import Move
from termjack.game.coaching import chart_cache
from termjack.game.coaching.chart_cache import _against, all_indices, column
from tests.support.drivers import run, run_json
from tests.support.setups import gaps_from_published, rules


@pytest.mark.parametrize("steps", [-3, 2])
def test_a_typical_shoe_is_a_real_one_with_its_share_of_neutral_cards(steps):
    shoe = stepped(DECK * 6, steps)
    assert Counter(shoe) <= Counter(DECK * 6)
    assert counts(shoe)[0] == 10 * steps
    assert sum(card[0] in "789" for card in shoe) / len(shoe) == pytest.approx(3 / 13)


def test_a_value_read_off_between_shoes_matches_the_shoe_that_is_there():
    def solved(steps):
        view = position(rules(), ["T", "2"], "3")
        shoe = stepped(view.unseen, steps)
        return counts(shoe)[1], exact_odds(view._replace(unseen=shoe)).values

    count, exact = solved(1)
    assert read_off([solved(steps) for steps in (-3, 0, 3)], count) == pytest.approx(
        exact, abs=1e-3
    )


def test_at_the_count_of_a_full_shoe_the_values_are_the_usual_ones():
    view = position(rules(), ["T", "6"], "T")
    assert odds_at(view, counts(view.unseen)[1]).values == pytest.approx(exact_odds(view).values)


@pytest.mark.parametrize(
    ("count", "best", "insured"),
    [("-2", "hit", False), ("+2.5", "double", False), ("4", "double", True)],
)
def test_odds_at_a_true_count(count, best, insured):
    found = run_json(f"odds --table vegas --hand '6 5' --up A --true-count {count}")
    assert (found["best"], found["insurance_ev"] > 0) == (best, insured)


@pytest.mark.parametrize("count", [-20, 20])
@pytest.mark.parametrize(("hand", "up"), [("2 2 2 2", "3"), ("A A", "A"), ("T T", "T")])
def test_the_farthest_counts_work_on_one_deck(count, hand, up):
    found = odds_at(position(rules(decks=1), hand.split(), up), count)
    assert all(-2 <= value <= 2 for value in found.values.values())


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ("--true-count 21", "give -20 to 20"),
        ("--true-count nan", "not a true count"),
        ("--true-count 1 --unseen 9,9,9,9,9,9,9,9,9,9", "give one"),
    ],
)
def test_a_bad_count_is_refused(args, reason):
    done = run(f"odds --hand 'T 6' --up T {args}")
    assert (done.returncode, reason in done.stderr) == (2, True)


def against(upcard, **keys):
    table_rules = rules(**keys)
    chart = Chart(table_rules, {upcard: column(table_rules, upcard)})
    return Indices(chart, _against(chart, upcard))


def test_the_indices_against_a_ten_are_the_published_ones():
    found = against("T").by_worth
    assert gaps_from_published(map(asdict, found)) == [0] * 5
    assert (found[0].hand, found[0].move, found[0].below) == ("hard 16", "stand", "hit")


@pytest.mark.slow
def test_all_the_published_indices():
    rows = run_json("chart --indices --table vegas")["indices"]
    assert max(gaps := gaps_from_published(rows)) <= 1
    assert len(gaps) == 22
    worths = [row["units_per_100_rounds"] for row in rows]
    assert (rows[0]["hand"], worths) == ("insurance", sorted(worths, reverse=True))


@pytest.mark.slow
def test_the_indices_follow_the_rules():
    def index(hand, move, **keys):
        return next(
            i.index for i in against("T", **keys).by_worth if (i.hand, i.move) == (hand, move)
        )

    assert index("hard 14", "surrender", surrender="early") <= index("hard 14", "surrender") - 3
    assert index("hard 11", "double", peek="never") > 0 > index("hard 11", "double")


@pytest.fixture
def against_ten():
    return against("T")


@pytest.mark.parametrize(
    ("cards", "legal", "count", "move"),
    [
        ("TS 5S", "hit stand double surrender", -1, "hit"),
        ("TS 5S", "hit stand double surrender", 0, "surrender"),
        ("TS 5S", "hit stand double surrender", 9, "surrender"),
        ("TS 2S 3S", "hit stand", 3, "hit"),
        ("TS 2S 3S", "hit stand", 4, "stand"),
        ("5S 5H", "hit stand double split surrender", 4, "double"),
        ("8S 8H", "hit stand double", 1, "stand"),
        ("AS AH", "stand split", -10, "split"),
        ("TS 9S", "hit stand double surrender", -10, "stand"),
    ],
)
def test_playing_by_the_count(against_ten, cards, legal, count, move):
    assert against_ten.plan(cards.split(), "KH", [*map(Move, legal.split())])[count] == move


def test_the_indices_are_worked_out_once_and_show_their_progress(home, monkeypatch):
    known, shares, searched = all_indices(rules("ti85")), [], []
    (home / "cache").unlink()  # other tests may be writing these very files in the shared one

    def search(chart, upcard):
        searched.append(upcard)
        return [index for index in known.by_worth if index.up == upcard]

    monkeypatch.setattr("termjack.coach.index_search.find_indices", search)
    monkeypatch.setattr(chart_cache, "study", lambda _, upcard: known.chart.columns[upcard])
    first = all_indices(rules("ti85"), shares.append)
    assert shares == [n / 10 for n in range(10)]
    assert all_indices(rules("ti85")).by_worth == first.by_worth == known.by_worth
    assert searched == list(UPCARDS)
    assert "rounded down" in run("chart --indices --table ti85").stdout
    assert "insurance" not in {index.hand for index in first.by_worth}
