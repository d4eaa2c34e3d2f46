"""Several players at one home's shared table, in this process and on a clock of ours."""

import time

from termjack.engine.cards import parse_cards
from termjack.engine.table import Table
from termjack.game.shared import storage
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from tests.support.player import Player
from tests.support.setups import AtTable

NAMES = ["north", "east", "south", "west", "centre", "late", "later"]


class Clock:
    """Stands in for `storage.now`."""

    def __init__(self):
        self._now = time.time()  # so that a real game can share the table

    def __call__(self):
        return self._now

    def passes(self, seconds, *sessions):
        """These sessions then look at the table. Returns all that they hear."""
        self._now += seconds
        return [update for session in sessions * 2 for update in session.news()]


def stack_shared(cards):
    """Put these cards on top of the shared shoe."""

    def change(room, now):
        room.table.shoe = Table.fresh(room.table.rules, 0, "tests", parse_cards(cards)).shoe

    storage.transact(change, lambda: None)


def join(name):
    """A new login's session at the shared table."""
    return AtTable(OpenProfile.open(profile(name))).started(join=True)


def kill(session):
    """Its bell goes with the process, and it says no goodbye."""
    session.profile.pipe.close()


def screen(name, size=(80, 24), **settings):
    opened = OpenProfile.open(profile(name))
    opened.change(**{"speed": "instant"} | settings)
    return Player(opened, size, join=True)


def settle(*players):
    """Let every screen catch up."""
    for player in players * 2:
        player.wait(0)
