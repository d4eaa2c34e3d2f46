"""A save holds the whole table."""

import json

from termjack.profile.save import Player, Save
from termjack.profile.stored_table import StoredTable, restore_table, store_table
from termjack.store.codec import build, encode
from tests.support.games import games, plays, solo_games
from tests.support.marks import examples
from tests.support.setups import play


@examples(50)
@solo_games
def test_saving_and_resuming_equals_playing_on(rules, random):
    for table, move, _ in plays(rules, random):
        resumed = Save.from_json(json.loads(Save(table, Player()).to_json())).table
        assert play(resumed, move) == play(table, move)
        assert resumed == table


@examples(30)
@games
def test_a_table_of_any_size_is_stored_whole_with_its_events(rules, random, seats):
    for table, move, number in plays(rules, random, seats, steps=10):
        table.play(move, number)
        if table.is_open and not any(seat.next_stake for seat in table.seats.values()):
            stored = json.loads(encode(store_table(table)))
            assert stored["events"]
            assert restore_table(build(StoredTable, stored)) == table
