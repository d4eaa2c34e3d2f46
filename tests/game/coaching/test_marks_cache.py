"""The history's poor moves are worked out once, and are right whatever happens to the files."""

import json
from dataclasses import replace
from itertools import count

import pytest

from termjack.cli import main
from termjack.engine.moves import Move
from termjack.game.coaching import review
from termjack.game.coaching.review import Review
from termjack.store import cache
from termjack.store.tables.loading import load_table
from tests.support.drivers import run
from tests.support.player import Player
from tests.support.setups import audit, do, resume, rules, stack

POOR = "TS 6H 3S TD KD"  # for a hit


@pytest.fixture
def pages(tmp_path, monkeypatch):
    """A folder of this test's own for the marks, since the charts' cache is shared."""

    def path(key, usual=cache._path):
        return tmp_path / "pages" / usual(key).name if "marks" in key else usual(key)

    monkeypatch.setattr(cache, "_path", path)
    return tmp_path / "pages"


@pytest.fixture
def solved(monkeypatch, pages):
    """The moves that were put to the solver."""
    moves, real = [], review.mistake_in
    monkeypatch.setattr(review, "mistake_in", lambda *args: moves.append(args[1]) or real(*args))
    return moves


@pytest.fixture
def entry():
    stack(POOR)
    do(game := resume(), "bet 10", "hit")
    game.end()
    return audit()[0]


def marks(entries, name="default", own=None):
    return [found for _, found in Review(own or load_table()).marked(entries, name)]


@pytest.mark.parametrize("options", ["", "--mistakes --json", "--mistakes --csv"])
def test_a_second_run_prints_the_same_without_the_solver(solved, capsys, options):
    stack("8S AH 8D 7D")
    do(resume(), "bet 10", "insure", "stand")
    printed = []
    for _ in range(2):
        assert main(["history", *options.split()]) == 0
        printed.append(capsys.readouterr().out)
    assert solved == [Move.INSURE, Move.STAND]
    assert printed[0] == printed[1] != ""
    assert options or ("on an ace" in printed[1] and "a pair of 8s against A" in printed[1])


def test_the_history_page_and_line_mode_share_the_work(entry, monkeypatch):
    assert "was better" in run("--plain", "history\n").stdout
    monkeypatch.setattr(review, "mistake_in", None)
    Player(resume().profile).open_menu("History").see("stand was better than hit")


def test_only_new_rounds_are_solved_and_many_share_a_file(entry, solved, pages):
    entries = [replace(entry, n=n) for n in range(240, 260)]
    marks(entries[:15])
    assert marks(reversed(entries)) == marks([entry]) * 20
    assert len(solved) == 21
    assert len(list(pages.iterdir())) == 2


def test_an_endless_history_streams_and_an_early_stop_keeps_the_work(entry, solved):
    stream = Review(load_table()).marked((replace(entry, n=n) for n in count(1)), "default")
    _, found = next(stream)
    stream.close()
    assert (marks([entry]), len(solved)) == ([found], 1)


def test_an_edited_round_is_judged_afresh(entry, solved):
    ((before,),) = marks([entry])
    ((after,),) = marks([replace(entry, stake_cents=2000)])
    assert after.cost == pytest.approx(2 * before.cost)
    assert marks([replace(entry, moves=[Move.STAND])]) == [[]]


def test_an_old_round_follows_its_own_tables_rules(entry, solved):
    old = [replace(entry, table="file:mine")]
    soft, hard = (replace(rules(dealer_hits_soft_17=h), name="file:mine") for h in (True, False))
    assert marks(old, own=soft) != marks(old, own=hard)
    assert marks(old) == [[]]


def test_profiles_do_not_undo_each_others_work(entry, solved):
    for _ in range(2):
        marks([entry], "ann")
        marks([replace(entry, stake_cents=2000)], "bob")
    assert len(solved) == 2


@pytest.mark.parametrize(
    "damage", [lambda text: text[:50], lambda text: text.replace("stand", "split"), json.dumps]
)
def test_a_damaged_cache_is_made_again(entry, solved, pages, damage):
    right = marks([entry])
    (page,) = pages.iterdir()
    page.write_text(damage(page.read_text()))
    assert marks([entry]) == marks([entry]) == right
    assert len(solved) == 2
