"""A save holds the whole table."""

import json

from hypothesis import settings

from termjack.profile.save import Player, Save
from tests.support.games import plays, solo_games
from tests.support.setups import play


@settings(max_examples=50)
@solo_games
def test_saving_and_resuming_equals_playing_on(rules, random):
    for table, move, _ in plays(rules, random):
        resumed = Save.from_json(json.loads(Save(table, Player()).to_json())).table
        assert play(resumed, move) == play(table, move)
        assert resumed == table
