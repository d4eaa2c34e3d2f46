"""Where a match turned, by a choice or by the cards."""

from itertools import pairwise

from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.modes.match.stored import YOU, Chances, Decision, TourMatch
from termjack.modes.match.words import percent
from termjack.text.layout import faces

_WORTH_TELLING = 0.01  # of the chance of winning
_BEHIND = 0.2  # a chance that is worth coming back from


def where_it_turned(playing: TourMatch, won: bool, gave_up: bool) -> str:
    chances = [each for each in playing.chances if 0 < each.hand <= len(playing.match.log)]
    if won:
        return _of_comeback(chances)
    fall, before = _largest_fall(chances, gave_up)
    decision = playing.costliest
    if decision and decision.cost >= max(
        fall / 2, _WORTH_TELLING
    ):  # a mistake teaches more than bad luck
        return _of_choice(decision)
    if not before or fall < _WORTH_TELLING:
        return ""
    cause = _cause(playing, before.hand)
    return f"You had {percent(before.last)} to win until {cause} on hand {before.hand}."


def _of_comeback(chances: list[Chances]) -> str:
    lowest = min(chances[1:], key=lambda each: each.last, default=None)
    if not lowest or lowest.last >= _BEHIND:
        return ""
    return f"You came back from {percent(lowest.last)} on hand {lowest.hand}."


def _largest_fall(chances: list[Chances], gave_up: bool) -> tuple[float, Chances | None]:
    """The most that the cards took on one hand, after the player's last decision on it."""
    falls = [(this.last - following.first, this) for this, following in pairwise(chances)]
    if chances and not gave_up:  # the last hand took all that was left
        falls.append((chances[-1].last, chances[-1]))
    if not falls:
        return 0.0, None
    return max(reversed(falls), key=lambda fall: fall[0])  # the later of two equal ones


def _cause(playing: TourMatch, hand: int) -> str:
    played, rules = playing.match.log[hand - 1], playing.stop.rules
    own = next((result for result in played.seats if result.seat == YOU), played.seats[0])
    outcomes, his = {each.outcome for each in own.hands}, rules.score(played.dealer, True)[0]
    best = max(played.seats, key=lambda result: (result.net_cents, result.seat != YOU))
    if own.net_cents < 0 and "bust" in outcomes:
        return "you bust"
    if "dealer-blackjack" in outcomes:
        return "the dealer had a blackjack"
    if best is not own and best.net_cents > max(0, -own.net_cents):
        return f"{playing.names[best.seat]} won {dollars(best.net_cents)}"
    if his > 21:
        return "the dealer bust"
    return f"the dealer {'drew to' if len(played.dealer) > 2 else 'showed'} {his}"


def _of_choice(decision: Decision) -> str:
    def name(choice: Move | int) -> str:
        if isinstance(choice, Move):
            return {Move.INSURE: "insurance", Move.DECLINE: "no insurance"}.get(choice, choice)
        return f"a bet of {dollars(choice)}"

    spot = f", {faces(decision.cards)} against {faces([decision.upcard])}" if decision.cards else ""
    return (
        f"Costliest decision: hand {decision.hand}{spot}. You chose {name(decision.made)}, for "
        f"{percent(decision.chance)} to win; {name(decision.best)} gave "
        f"{percent(decision.best_chance)}."
    )
