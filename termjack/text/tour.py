"""What is said of the tour: its stops, a finished match, and the scores."""

from itertools import pairwise

from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.modes.match.rivals import Rival, Stop, stops
from termjack.modes.match.stored import YOU, TourMatch
from termjack.modes.match.tour import open_match
from termjack.modes.match.updates import Cast, Result
from termjack.profile.choices import STOPS
from termjack.profile.tour import Tour
from termjack.text import news
from termjack.text.layout import faces, listed, plural
from termjack.text.match import PLACES, percent

GOAL = "Have the most chips after 12 hands, and the next stop opens."
_WORTH_TELLING = 0.01  # of the chance of winning


def record_at(tour: Tour, stop: int) -> str:
    record = tour.at(stop)
    if not record.won:
        return f"No win in {plural(record.played, 'match', 'matches')}." if record.played else ""
    unaided = f", {record.unaided} without hints" if record.unaided else ""
    return f"Won {record.won} of {record.played}{unaided}. Best stack {dollars(record.best_cents)}."


def stop_state(tour: Tour, stop: int, open_at: int, practice: bool) -> str:
    record = tour.at(stop)
    if stop == open_at:
        return "in play"
    if record.won:
        return "won, no hints" if record.unaided else "won"
    return "open" if practice or tour.is_open(stop) else "closed"


def to_beat(tour: Tour) -> str:
    """For a champion."""
    best = plural(tour.best_streak, "win")
    return f"Champion! To beat: {best} in a row at stop {STOPS}. You are on {tour.streak}."


def scouting(tour: Tour, stop: Stop) -> list[tuple[Rival, str]]:
    """A rival's habit is written down once it has been met."""
    seen = [at for at in stops() if tour.at(at.number).played]
    if (playing := open_match(tour)) and playing.is_begun:
        seen.append(playing.stop)
    met = {rival for at in seen for rival in at.rivals}
    return [(rival, rival.tell if rival in met else "not met yet") for rival in stop.rivals]


def stop_lines(tour: Tour, practice: bool) -> list[str]:
    lines = []
    for stop in stops():
        state = record_at(tour, stop.number) or "Open."
        rivals = listed([rival.name for rival in stop.rivals])
        state = state if practice or tour.is_open(stop.number) else "Closed."
        lines.append(f"Stop {stop.number}: {stop.rules.title}, against {rivals}. {state}")
    return [*lines, to_beat(tour)] if tour.trophies == STOPS else lines


def headline(result: Result) -> str:
    playing = result.playing
    if result.gave_up:
        return "You gave up, which counts as a loss."
    if not result.won:
        return f"You finish {PLACES[result.place]} of {playing.match.players}."
    unaided = "" if playing.hinted else ", without hints"
    if result.crowns:
        return f"You are the champion of the tour{unaided}!"
    return f"You win at {playing.stop.rules.title}{unaided}!"


def rewards(result: Result, practice: bool = False) -> list[str]:
    stop, chips = result.playing.stop.number, result.playing.match.stacks()[YOU]
    lines = []
    if practice:
        return ["That was practice, and is not kept."]
    if result.opens_a_stop:
        lines.append(f"Stop {stop + 1}, {stops()[stop].rules.title}, is now open.")
    elif result.won and chips > result.record_before > 0:
        lines.append(f"{dollars(chips)} beats your record here, {dollars(result.record_before)}.")
    return [*lines, *map(news.note, result.feats)]


def costliest(playing: TourMatch) -> str:
    decision = playing.costliest
    if not playing.match.log:
        return ""
    if not decision or decision.cost < _WORTH_TELLING:
        return "No decision of yours cost even 1% of your chance."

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


def stack_histories(playing: Cast) -> list[list[int]]:
    """By seat: the stack at the start, and after each hand that it played."""
    match = playing.match
    histories = [[chips] for chips in match.stacks(0)]
    for hand in match.log:
        for result in hand.seats:
            histories[result.seat].append(histories[result.seat][-1] + result.net_cents)
    return histories


def stack_lines(playing: Cast) -> list[str]:
    """The graph of the stacks, for those who hear it read out."""
    return [
        f"{name}: {', '.join(dollars(chips) for _, chips in pairwise(history))}."
        for name, history in zip(playing.names, stack_histories(playing), strict=True)
        if len(history) > 1
    ]
