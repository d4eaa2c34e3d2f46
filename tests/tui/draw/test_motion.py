"""The pace of dealing."""

from termjack.game.sitting import Sitting
from termjack.game.solo import Solo
from termjack.tui.draw.motion import stills
from tests.support.setups import dealt, do


def test_a_round_pauses_for_under_a_second_and_a_half_and_a_hit_not_at_all():
    table = dealt("vegas", "TS 9H 9S 9D 2S KH 3S 2D 4C AC 2C AD 3C", "stand")
    game = Solo(Sitting.for_practice(table))
    pauses = [
        [still.seconds for still in stills(do(game, move), "normal")]
        for move in ("bet 1", "hit", "stand")
    ]
    assert [len(seconds) for seconds in pauses] == [4, 0, 5]
    assert sum(map(sum, pauses)) < 1.5
