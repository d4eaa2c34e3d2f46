"""How far a player has come on the tour, in a few words. The menu needs this, and no rival."""

from termjack.game.game import Game
from termjack.game.scene import TROPHY, Note, Tile
from termjack.profile.tour import STOPS, Tour

PITCH = "Six-hand matches against rivals"


def tour_state(tour: Tour) -> str:
    if tour.match:
        return "a match is open"
    return "champion" if tour.trophies == STOPS else f"stop {tour.next_stop} of {STOPS}"


def tile(game: Game) -> tuple[str, Tile]:
    return tour_state(game.profile.player.tour), Tile("downtown", TROPHY)


def tour_offer(tour: Tour) -> Note:
    """After a spell of playing alone."""

    def offer(how: str) -> str:
        if tour.match:
            return f"Your match is waiting: {how}."
        if tour.played:
            return f"Stop {tour.next_stop} of the tour is waiting: {how}."
        return f"Fancy a six-hand match against computer rivals? {how.capitalize()}."

    return Note(offer("press u"), "quiet", optional=True, typed=offer("type match"))
