"""Playing a match in the full screen."""

from termjack.engine.moves import Bet
from termjack.game.table import KEYS
from tests.support.matches import by_estimates
from tests.support.player import FULL_SUPPORT, practice


def at_match(stop=1, seed="3", size=(80, 24), support=FULL_SUPPORT, **settings):
    """A player in a practice match, in the full screen."""
    player = practice(size=size, support=support, **settings)
    player.profile.practice_seed = seed
    player.game.go("tour")
    player.game.go("match", str(stop))
    return player.wait(0)


def session_of(player):
    return player.game.sessions[-1]


def key_for(move):
    if isinstance(move, Bet):
        return f"{move.cents // 100}\r"
    return KEYS[move][0]


def play_until(player, done=lambda seen: False, choose=by_estimates, seconds=1, frames=None):
    """Press keys, after watching all that moves, until this holds or the place is settled."""
    session = session_of(player)
    while True:
        while player.stack.screens[-1].busy:
            if frames is not None:
                frames.append(player.text)
            player.wait(player.window.deadline - player.stack.now)
        seen = session.seen
        if session.result or done(seen):
            return player.wait(1)
        keys = " " if seen.turn is None else key_for(choose(seen, session.playing.stop.readings))
        player.wait(seconds).press(keys)
