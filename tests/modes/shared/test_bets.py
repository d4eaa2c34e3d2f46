"""A bet at the shared table is judged by the table as it is, and not by the last reading of it."""

import pytest

from termjack.engine.moves import Bet, Move
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.modes.shared import storage
from termjack.modes.shared.room import IDLE_SECONDS
from tests.support.company import join, stack_shared


def test_a_bet_that_only_the_hosts_new_rules_allow_brings_them_in(home, time):
    north = join("north")
    (home / "shared.toml").write_text("max_bet = 900")
    told = [update.text for update in north.do(Bet(80000)) if isinstance(update, Note)]
    assert told == ["The host has changed the rules. Look them over, and then bet."]
    north.do(Bet(80000))
    assert north.view().stake == 80000


@pytest.mark.parametrize(
    ("command", "cents"), [(Bet(700), 700), (Ask.AGAIN, 1000), (Ask.ALL_IN, 50000)]
)
def test_a_bet_takes_back_a_seat_that_was_lost_by_idling(time, command, cents):
    stack_shared("TS 9C KS QD")
    north = join("north")
    north.do(Bet(1000))
    north.do(Move.STAND)
    time.passes(IDLE_SECONDS)
    east = join("east")
    time.passes(0, north, east)
    assert storage.look().find("north").seat is None
    north.do(command)
    assert storage.look().find("north").bet == cents
