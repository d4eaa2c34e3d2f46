"""Feats, runs, and money added by hand."""

import json
import shutil
from datetime import date

import pytest

from termjack.coach.values import odds
from termjack.engine.moves import Move, parse_move
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.profile.feats import FEATS
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.store.paths import profile
from termjack.store.tables.loading import BUILT_IN
from tests.support.dailies import open_daily, play_hands, timid
from tests.support.drivers import ROOT, run, run_json
from tests.support.last_hand import at_the_last_hand
from tests.support.marks import slow
from tests.support.setups import edit_save, play_rounds, resume, saved, stack

WIN = "TS 9H QS 9D "
LOSS, PUSH = "TS 9H 7S 9D ", "TC TH QC QH "
STAND, THREE_SPLITS = "bet 1, stand", "bet 10" + ", split" * 3 + ", stand" * 4


def rounds(count, moves=STAND):
    return ", ".join([moves] * count)


# For each feat at a table: the table, cards and moves that earn it, and then those that just miss.
AT_A_TABLE = {
    "blackjack": [
        ("vegas", "AS 9H KS 9D", "bet 10"),
        ("vegas", "AS 9H 5S 9D 5D", "bet 10, hit"),
        ("vegas", "AS 9H AD 9D KS KD", "bet 10, split"),
    ],
    "true-blackjack": [
        ("amiga", "AS 9H JS 9D", "bet 10"),
        ("amiga", "AS 9H JH 9D", "bet 10"),
        ("vegas", "AS 9H JS 9D", "bet 10"),
    ],
    "charlie": [
        ("ti85", "2S 9H 3S 9D 4S 2D 3D", "bet 10, hit, hit, hit"),
        ("ti85", "2S 9H 3S 9D 4S TD", "bet 10, hit, hit, stand"),
        ("ti85", "2S 9H 3S 9D 4S 3D TD", "bet 10, hit, hit, hit"),
    ],
    "sweep": [
        ("vegas", "8S 6H 8D TS 8H 3S 8C 2D 4C 5H 9D", THREE_SPLITS),
        ("vegas", "8S 7H 8D TS 8H TD 8C TC TH 9H", THREE_SPLITS),  # one of them pushes
    ],
    "sevens": [
        ("vegas", "7S 9H 7D 9D 7H", "bet 10, hit"),
        ("vegas", "7S 9H 8D 9D 6H", "bet 10, hit"),
        ("vegas", "7S 9H 7D 9D", "bet 10, stand"),
    ],
    "long-hand": [
        ("vegas", "2S 9H 2D 9D 3H 3S 4S 6S", "bet 10" + ", hit" * 4 + ", stand"),
        ("vegas", "2S 9H 2D 9D 3H 3S TS", "bet 10" + ", hit" * 3 + ", stand"),
        ("vegas", "2S 9H 2D 9D 3H 3S 4S 4D", "bet 10" + ", hit" * 4 + ", stand"),  # a push
    ],
    "all-in": [
        ("vegas", WIN, "bet 1000, stand"),
        ("vegas", WIN, "bet 999, stand"),
        ("vegas", PUSH, "bet 1000, stand"),
    ],
    "streak": [
        ("vegas", WIN * 4 + "TH 9S QH 9C " * 3, rounds(7)),
        ("vegas", WIN * 3 + "TH 9S QH 9C " * 3 + LOSS + WIN, rounds(8)),
    ],
    "doubled": [
        ("vegas", WIN * 2, rounds(2, "bet 500, stand")),
        ("vegas", WIN * 2, "bet 500, stand, bet 499, stand"),
    ],
}
ELSEWHERE = {"tour", "regular", "perfect-daily", "perfect-twist", "week-of-dailies"}
IN_A_MATCH = {"first-trophy", "comeback", "champion", "unaided"}
IN_A_SHIFT = {"sunrise", "full-pipe", "four-figures", "five-nines"}  # tested with that mode


def announced(table, cards, moves):
    stack(cards, table)
    game = resume()
    updates = [update for move in moves.split(", ") for update in game.do(parse_move(move))]
    assert not game.view().deciding
    told = " ".join(update.text for update in updates if isinstance(update, Note))
    return [name for name, feat in FEATS.items() if f"Feat: {feat.title} (" in told]


def earned():
    return set(saved().player.feat_record.feats)


def test_every_feat_is_tested_here():
    assert set(FEATS) == set(AT_A_TABLE) | ELSEWHERE | IN_A_MATCH | IN_A_SHIFT


def test_a_plain_win_is_no_feat():
    assert announced("vegas", WIN, STAND) == []


@pytest.mark.parametrize("feat", AT_A_TABLE)
def test_a_feat_is_announced_once(feat):
    assert feat in announced(*AT_A_TABLE[feat][0]) and feat in earned()
    assert feat not in announced(*AT_A_TABLE[feat][0])


@pytest.mark.parametrize(
    ("feat", "miss"), [(feat, miss) for feat in AT_A_TABLE for miss in AT_A_TABLE[feat][1:]]
)
def test_a_near_miss_is_no_feat(feat, miss):
    assert feat not in announced(*miss) and feat not in earned()


def test_the_grand_tour_needs_every_built_in_table():
    for table in BUILT_IN:
        assert "tour" not in earned()
        play_rounds(resume(table=table), 1)
    assert "tour" in earned()


def test_a_regular_has_played_a_thousand_rounds(home):
    play_rounds(resume(table="vegas"), 1)
    career = json.loads((home / "save.json").read_text())["career"]
    career["overall"]["rounds"] = 998
    edit_save(home, career=career)
    for played in (999, 1000):
        play_rounds(resume(), 1)
        assert run_json("stats")["rounds"] == played
        assert ("regular" in earned()) == (played == 1000)


def with_one_slip():
    """A way to play that takes the second-best move at its first real choice."""
    slips = []

    def choose(view):
        worth = odds(view)
        if slips or view.phase != "play":
            return worth.best
        slips.append(sorted(worth.values, key=worth.loss)[1])
        return slips[0]

    return choose


@pytest.mark.parametrize(("twist", "feat"), [(False, "perfect-daily"), slow(True, "perfect-twist")])
def test_a_perfect_try_earns_its_own_feat_and_one_slip_misses_it(clock, twist, feat):
    missed = play_hands(open_daily(name="near", twist=twist), with_one_slip())
    assert sum(len(hand.mistakes) for hand in missed.hands) == 1
    assert not missed.feats and not saved("near").player.feat_record.feats
    assert play_hands(open_daily(twist=twist)).feats == (feat,)
    assert earned() == {feat}


@pytest.mark.parametrize(
    ("twist", "days", "feats"),
    [(False, 7, {"week-of-dailies"}), (False, 6, set()), slow(True, 7, set())],
)
def test_a_full_week_is_seven_dailies_in_a_row(clock, twist, days, feats):
    results = Results(profile(), TWIST if twist else DAILY)
    for day in (17, *range(26 - days, 25)):
        path, data = results.record(date(2026, 12, day), DailyTry(True, [], 5))
    path.parent.mkdir()
    path.write_bytes(data)
    assert play_hands(open_daily(twist=twist), timid).streak == days
    assert earned() == feats


@pytest.mark.parametrize(
    ("stop", "chips", "hint", "feats"),
    [
        (1, [1000, 900], False, {"first-trophy"}),
        (1, [500, 991], False, set()),  # second, by a dollar
        (4, [1000, 900, 900], False, {"first-trophy"}),
        (5, [1000, 900, 900], False, {"first-trophy", "champion", "unaided"}),
        (5, [1000, 900, 900], True, {"first-trophy", "champion"}),
        (5, [500, 991, 900], False, set()),
        (4, [899, 900, 900], False, {"first-trophy", "comeback"}),
        (4, [899, 900, 898], False, {"first-trophy"}),  # behind only one
        (4, [899, 900, 899], False, {"first-trophy"}),  # level with one
        (4, [899, 900], False, {"first-trophy"}),  # last of only two
    ],
)
def test_the_feats_of_a_match(stop, chips, hint, feats):
    session = at_the_last_hand(stop, chips)
    if hint:
        session.do(Ask.HINT)
    session.do(Move.STAND)
    assert session.result.place == (1 if feats else 2)
    assert set(session.result.feats) == earned() == feats


def test_feats_in_an_older_history_count_and_are_not_announced(home):
    shutil.copytree(ROOT / "tests/fixtures/release-1.0.0/home", home, dirs_exist_ok=True)
    said = run("--plain", "s\ns\nfeats\n").stdout
    assert "Feat:" not in said
    assert f"Done: 3 of {len(FEATS)}" in said
    assert set(saved().player.feat_record.feats) == {"blackjack", "true-blackjack", "charlie"}


def test_going_broke_recaps_that_run_alone():
    stack("AS 9H KS 9D  TS 9H 7S 9D  TS 9H 7S 9D")
    said = run("--plain", "100\nm\ns\nrebuy\nm\ns\n").stdout
    assert "That run: 2 rounds, peak $1,150, best hand A♠ K♠ won $150." in said
    assert "That run: 1 round, peak $1,000." in said


def test_money_added_by_hand_is_marked_and_ranked_last(home):
    for name, sets in {"rich": [10**9, 1000], "modest": [500], "edited": []}.items():
        for amount in sets:
            run(f"bank --profile {name} --set {amount}")
        stack(WIN, name=name)
        run(f"--plain --profile {name}", f"{len(name)}\ns\n")
    edit_save(home / "profiles/edited", bankroll_cents=200_000)
    expected = [("modest", False), ("edited", True), ("rich", True)]
    assert [(row["profile"], row["adjusted"]) for row in run_json("scores")] == expected
    assert "3. rich*" in run("scores").stdout

    for name, _ in expected:  # as in a save that is older than the story
        edit_save(home / "profiles" / name, story={})
    assert [(row["profile"], row["adjusted"]) for row in run_json("scores")] == expected
