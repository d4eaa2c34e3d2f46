"""Several players at one home's shared table, in this process and on a clock of ours."""

import time

from termjack.engine.cards import parse_cards
from termjack.engine.moves import Move
from termjack.engine.table import Table
from termjack.modes.friends import storage as match_storage
from termjack.modes.shared import storage
from termjack.profile.open_profile import OpenProfile
from termjack.store import wakeup
from termjack.store.paths import profile
from tests.support.drivers import until
from tests.support.player import Player
from tests.support.setups import AtTable

NAMES = ["north", "east", "south", "west", "centre", "late", "later"]


class Clock:
    """Stands in for `company.now`."""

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


def due_in_the_match(friends_match):
    """Whose turn it is, if a person's, and at what."""
    turn = friends_match.match.turn if friends_match.is_begun and friends_match.is_live else None
    if turn is None or turn >= len(friends_match.members):
        return None, ""
    return friends_match.members[turn].profile, friends_match.match.view(turn).view.phase


def finish_the_match():
    """In one write, for a test of what comes after. Those who are there bet $50 and stand."""

    def finish(friends_match, now):
        while friends_match.is_live:
            name, phase = due_in_the_match(friends_match)
            if name in friends_match.in_the_match:
                bet = min(50_00, friends_match.match.view(friends_match.match.turn).view.most_stake)
                move = {"bet": bet, "play": Move.STAND}.get(phase, Move.DECLINE)
                friends_match.move(name, move, now)
            else:
                now = max(now, friends_match.next_due())
            friends_match.run_clocks(now, wakeup.is_listening)
        return friends_match

    return match_storage.VENUE.transact(finish, lambda: None)


def play_out(
    games, keys, otherwise, ready="", done=lambda friends_match: friends_match.is_recorded
):
    """Real games play the match that is on. A bet of 500 stands for the most that they may."""

    def look():
        for game in games.values():
            game.read(0)
        return match_storage.look()

    while not done(friends_match := until(look)):
        name, phase = due_in_the_match(friends_match)
        if name in games:
            # The game may not have heard of its turn yet, or may still be showing the others'.
            games[name].press("x" if ready else "look\n")
            most = friends_match.match.view(friends_match.match.turn).view.most_stake // 100
            games[name].press(keys.get(phase, otherwise).replace("500", str(most)))
        elif friends_match.match.hand_is_over:
            for game in games.values():
                game.press(ready)
        until(
            lambda was=friends_match: look().entries != was.entries or done(look()),
            lambda: "\n".join(game.text for game in games.values()),
        )
