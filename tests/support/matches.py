"""Matches against the rivals, with no screen, and ways for the player to bet."""

from termjack.coach.match.advice import advise_bets, advise_move
from termjack.coach.match.bets import STEP, fitted, take_the_lead
from termjack.coach.match.endless import endless
from termjack.coach.match.moves import move_chances
from termjack.engine.cards import parse_cards
from termjack.engine.match import LEAST_BET, MOST_BET, STACK, HandResult, Match, SeatResult
from termjack.engine.moves import Bet, Move
from termjack.engine.seat import Seat
from termjack.modes.match.rivals import decide, stops

YOU = 0


def lead_of(seen):
    return seen.chips[YOU] - max(seen.chips[rival] for rival in seen.rivals)


def key_hands(seen):
    matters = seen.is_last or seen.is_knockout
    return take_the_lead(seen, YOU, seen.bets) if matters else LEAST_BET


RULES_OF_THUMB = {
    "flat $50": lambda seen: 5000,
    "flat $100": lambda seen: 10000,
    "always the least": lambda seen: LEAST_BET,
    "always the most": lambda seen: MOST_BET,
    "the most on the last hand": lambda seen: MOST_BET if seen.is_last else LEAST_BET,
    "a fifth of the stack": lambda seen: seen.chips[YOU] / 5,
    "the most when behind": lambda seen: LEAST_BET if lead_of(seen) > 0 else MOST_BET,
    "take the lead": lambda seen: take_the_lead(seen, YOU, seen.bets),
    "close the gap": lambda seen: STEP - lead_of(seen),
    "take the lead on key hands": key_hands,
}


def by_rule(rule):
    """Bets by a rule of thumb, and play by the chart."""

    def choose(seen, readings):
        view = seen.view
        if view.phase == "bet":
            return Bet(fitted(rule(seen), view.most_stake))
        return endless(view.rules, view.dealer[0]).chart_move(
            view.hand.cards, view.legal, view.split
        )

    return choose


def by_coach(seen, readings, advise_move=advise_move):
    if seen.view.phase == "bet":
        return Bet(advise_bets(seen, readings)[0].cents)
    return advise_move(seen, readings).best


def by_estimates(seen, readings):
    """As the coach, without the time that its exact answers take."""
    return by_coach(seen, readings, move_chances)


def play_match(stop, seed, choose, rivals_decide=decide, to_the_end=False):
    """Until the player's place is settled."""
    match = Match.begin(stop.rules, len(stop.rivals) + 1, seed)
    while not (match.is_over if to_the_end else match.hand_is_over and YOU in match.places()):
        if match.hand_is_over:
            match.next_hand()
        seat = match.turn
        seen = match.view(seat)
        if seat == YOU:
            match.play(choose(seen, stop.readings), seat)
        else:
            match.play(rivals_decide(stop.rivals[seat - 1], seen, stop.readings), seat)
    return match


def typed_for(stop, seed):
    """The lines with which the coach would play a match."""
    lines = []

    def choose(seen, readings):
        move = by_estimates(seen, readings)
        lines.append(f"bet {move.cents // 100}\n" if isinstance(move, Bet) else f"{move}\n")
        return move

    play_match(stop, seed, choose)
    return "".join(lines)


def posed_match(chips, bets, cards="", hand=6, first=False):
    """At vegas, at the turn of the player, last or first. Rivals stand. Dollars are by seat."""
    match = Match.begin(stops()[-1].rules, len(chips), "tests")
    order = list(range(len(chips))) if first else [*range(1, len(chips)), YOU]
    results = [SeatResult(seat, 1000, [], 100 * chips[seat] - STACK) for seat in order]
    match.log = [HandResult([], [], []) for _ in range(hand - 2)] + [HandResult([], results, [])]
    match.hand, match.table.seats = hand, {seat: Seat(seat, 100 * chips[seat]) for seat in order}
    match.table.shoe.stack(parse_cards(cards))
    for seat in filter(bets.__getitem__, order):
        match.play(Bet(100 * bets[seat]), seat)
    while match.turn != YOU:
        legal = match.view(match.turn).view.legal
        match.play(Move.STAND if Move.STAND in legal else Move.DECLINE, match.turn)
    return match
