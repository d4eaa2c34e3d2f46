"""A match on the tour, saved at its last decision."""

from termjack.engine.cards import parse_cards
from termjack.engine.match import HANDS, STACK, HandResult, SeatResult
from termjack.engine.moves import Bet, Move
from termjack.engine.seat import Seat
from termjack.modes.match.stored import YOU, TourMatch, store
from tests.support.setups import resume


def at_the_last_hand(stop, chips):
    """These seats are still in, with these dollars, and each holds 20 against the dealer's 18.

    The player has bet $500, and is last to play. Each rival has bet $10, and has stood.
    """
    playing = TourMatch.begin(stop, "tests")
    match, order = playing.match, [*range(1, len(chips)), YOU]
    results = [SeatResult(seat, 10_00, [], 100 * chips[seat] - STACK) for seat in order]
    out = list(range(len(chips), match.players))
    match.log = [HandResult([], [], []) for _ in range(HANDS - 2)] + [HandResult([], results, out)]
    match.hand, match.table.seats = HANDS, {seat: Seat(seat, 100 * chips[seat]) for seat in order}
    tens = [rank + suit for rank in "TQ" for suit in "SHDC"]
    match.table.shoe.stack(
        parse_cards(" ".join([*tens[: len(order)], "9H", *tens[-len(order) :], "9D"]))
    )
    for seat in order:
        match.play(Bet(500_00 if seat == YOU else 10_00), seat)
    for seat in order[:-1]:
        match.play(Move.STAND, seat)
    game = resume()
    game.profile.player.tour.match = store(playing)
    game.profile.write()
    return resume().match()
