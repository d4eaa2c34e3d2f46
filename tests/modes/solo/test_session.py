"""The session decides, so that both front ends agree."""

import pytest

from termjack.coach.judgement import Hinted, Mistake
from termjack.engine.moves import Bet, Move
from termjack.errors import Refusal
from termjack.game.table import Ask
from termjack.game.updates import Signal
from tests.support.setups import do, resume, stack, table_file


def test_each_step_carries_the_view_that_it_led_to():
    stack("TS 6H 8S 5D 2C KD")
    game = resume()
    dealing = [(len(view.hand.cards), view.dealer) for _, view in do(game, "bet 10").steps]
    assert dealing == [(1, []), (1, ["6H"]), (2, ["6H"]), (2, ["6H", "?"])]
    ending = [(len(view.dealer), view.bankroll) for _, view in do(game, "stand").steps]
    assert ending == [(2, 99_000), (3, 99_000), (4, 99_000), (4, 101_000)]


def test_a_bet_of_nothing_leaves_only_where_the_table_says_so():
    (game := resume(table="ti85")).do(Bet(0))
    assert not game.sessions
    with pytest.raises(Refusal, match=r"from \$1"):
        resume(table="vegas").do(Bet(0))


def test_the_coach_answers_with_updates():
    stack("TS 6H QS TD KD")
    game = resume()
    game.profile.change(coach=True)
    with pytest.raises(Refusal, match="bet first"):
        game.do(Ask.HINT)
    do(game, "bet 10")
    assert game.do(Ask.HINT) == [Signal.THINKING]
    game.await_coach(60)
    (hinted,) = game.news()
    assert isinstance(hinted, Hinted)
    assert hinted.odds.best == hinted.chart_move == Move.STAND
    do(game, "hit")
    game.await_coach(60)
    (mistake,) = game.news()
    assert isinstance(mistake, Mistake)
    assert (mistake.move, mistake.best, game.news()) == (Move.HIT, Move.STAND, [])


def test_a_hint_that_a_move_has_overtaken_is_never_told():
    stack("2S 6H 3S TD 4D")
    game = resume()
    do(game, "bet 10")
    game.do(Ask.HINT)
    do(game, "hit")
    game.await_coach(60)
    assert game.news() == []


@pytest.mark.parametrize("move", [Move.DOUBLE, Move.SPLIT])
def test_a_move_that_cannot_be_paid_for_does_not_give_up_early_surrender(home, move):
    stack("8S KH 8D 9D", table_file(home / "mine.toml", surrender="early"))
    do(game := resume(), "bet 600")
    with pytest.raises(Refusal, match=r"another \$600"):
        game.do(move)
    assert game.view().phase == "surrender"
