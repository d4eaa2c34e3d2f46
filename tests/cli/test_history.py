"""A long history, on a terminal and in a pipe."""

import re
from argparse import Namespace
from time import sleep

from termjack.cli import history
from termjack.engine.moves import Bet, Move
from termjack.game.coaching.review import Review
from termjack.profile import ledger
from termjack.profile.open_profile import RECENT_ROUNDS
from termjack.store.paths import profile
from tests.support.drivers import run
from tests.support.setups import play_rounds, resume, saved, stack


def test_a_terminal_gets_the_latest_rounds_of_a_long_history_and_a_pipe_gets_them_all(
    start, no_coach
):
    play_rounds(resume(table="vegas"), RECENT_ROUNDS + 1)
    game = start("history").see(f"the latest 30 of {RECENT_ROUNDS + 1} rounds")
    first_part = game.raw.partition(b"These had")[0]
    assert game.ended() == 0 and first_part.count(b"bankroll $") == 30
    assert run("history --json").stdout.count("\n") == RECENT_ROUNDS + 1
    game = start("history --last 31").see("bankroll")
    assert game.ended() == 0 and game.raw.count(b"bankroll $") == 31


def test_marks_that_come_late_follow_the_rounds(monkeypatch, capsys):
    stack("TS 6H QS 9D 5C")
    game = resume()
    game.do(Bet(1000))
    game.do(Move.HIT)
    mistakes = Review.mistakes
    monkeypatch.setattr(history, "_COACH_SECONDS", 0)
    monkeypatch.setattr(Review, "mistakes", lambda *args: sleep(0.05) or mistakes(*args))
    entries = list(ledger.entries(profile(), saved().player.recent))
    history._write_latest(Namespace(last=None), entries, Review(game.rules), "late")
    before, after = capsys.readouterr().out.split("These had poor moves too:")
    assert "bust" in before and "!" not in before and re.search("! stand was better", after)
