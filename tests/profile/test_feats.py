"""Feats, runs, and money added by hand."""

import shutil

import pytest

from termjack.engine.moves import parse_move
from termjack.game.updates import FeatEarned
from termjack.profile.feats import FEATS
from termjack.store.tables.loading import BUILT_IN
from tests.support.drivers import ROOT, run, run_json
from tests.support.setups import edit_save, play_rounds, resume, saved, stack

WIN = "TS 9H QS 9D "


@pytest.mark.parametrize(
    ("table", "cards", "moves", "feats"),
    [
        ("vegas", WIN, "bet 10, stand", []),
        ("vegas", "AS 9H KS 9D", "bet 10", ["blackjack"]),
        ("amiga", "AS 9H JS 9D", "bet 10", ["blackjack", "true-blackjack"]),
        ("ti85", "2S 9H 3S 9D 4S 2D 3D", "bet 10, hit, hit, hit", ["charlie"]),
        (
            "vegas",
            "8S 6H 8D TS 8H 3S 8C 2D 4C 5H 9D",
            "bet 10" + ", split" * 3 + ", stand" * 4,
            ["sweep"],
        ),
        ("vegas", "7S 9H 7D 9D 7H", "bet 10, hit", ["sevens"]),
        ("vegas", "2S 9H 2D 9D 3H 3S 4S 6S", "bet 10" + ", hit" * 4 + ", stand", ["long-hand"]),
        ("vegas", WIN, "bet 1000, stand", ["all-in", "doubled"]),
        ("vegas", WIN * 4 + "TH 9S QH 9C " * 3, ", ".join(["bet 1, stand"] * 7), ["streak"]),
    ],
)
def test_a_feat_is_announced_once(table, cards, moves, feats):
    for expected in (feats, []):
        stack(cards, table)
        game = resume()
        updates = [update for move in moves.split(", ") for update in game.do(parse_move(move))]
        assert [update.name for update in updates if isinstance(update, FeatEarned)] == expected


@pytest.mark.slow
def test_the_long_feats():
    for table in BUILT_IN:
        assert "tour" not in saved().player.story.feats
        play_rounds(resume(table=table), 200 if table != BUILT_IN[-1] else 199)
    assert {"tour", "regular"} & set(saved().player.story.feats) == {"tour"}
    play_rounds(resume(), 1)
    assert "regular" in saved().player.story.feats


def test_feats_in_an_older_history_count_and_are_not_announced(home):
    shutil.copytree(ROOT / "tests/fixtures/release-1.0.0/home", home, dirs_exist_ok=True)
    said = run("--plain", "s\ns\nfeats\n").stdout
    assert "Feat:" not in said
    assert f"Done: 3 of {len(FEATS)}" in said
    assert set(saved().player.story.feats) == {"blackjack", "true-blackjack", "charlie"}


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
