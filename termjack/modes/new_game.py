"""A game with all the ways to play in it."""

from termjack.game.game import Game
from termjack.modes.catalog import ENTRIES
from termjack.modes.shared.calls import Calls
from termjack.modes.solo.session import Solo
from termjack.profile.open_profile import OpenProfile


def new_game(profile: OpenProfile) -> Game:
    """No session is open yet."""
    game = Game(profile, ENTRIES)
    game.table, game.interruptions = Solo(game), Calls(game)
    return game
