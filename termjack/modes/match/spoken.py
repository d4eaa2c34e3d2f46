"""A match in whole sentences, for line mode."""

from termjack.engine import events
from termjack.engine.match import MatchView
from termjack.engine.money import dollars
from termjack.engine.moves import Bet
from termjack.modes.match import words
from termjack.modes.match.turns import Acted, Lineup
from termjack.text import narration, spoken
from termjack.text.layout import gained, listed


def _stacks(playing: Lineup, seen: MatchView) -> str:
    stacks = words.stacks_in(seen)
    ranked = sorted(stacks, key=lambda seat: -stacks[seat])
    chips = ", ".join(f"{playing.names[seat]} {dollars(stacks[seat])}" for seat in ranked)
    last = words.at_risk(seen, stacks, hand_is_over=seen.turn is None)
    risk = "" if last is None else f" {playing.names[last]} would go out."
    return f"Stacks: {chips}. {words.standing(playing.names, seen)}{risk}"


def _held(playing: Lineup, seen: MatchView, seat: int) -> str:
    hands = [
        f"{spoken.cards(hand.cards)}: {narration.hand_total(seen.view, hand)}"
        for hand in seen.at(seat).hands
    ]
    return f"{playing.names[seat]} has {'; and '.join(hands)}."


def table(playing: Lineup, seen: MatchView) -> list[str]:
    coming = words.what_is_coming(seen)
    order = ", ".join(playing.names[seat] for seat in seen.order)
    lines = [f"{words.hand_name(seen)}{f', {coming}' if coming else ''}. Order: {order}."]
    lines.append(_stacks(playing, seen))
    for seat in seen.order:
        hands = seen.at(seat).hands
        stake = sum(hand.stake_cents for hand in hands) or seen.bets[seat]
        if seat != seen.you and hands:
            lines.append(f"{_held(playing, seen, seat)} Stake {dollars(stake)}.")
        elif seat != seen.you and stake:
            lines.append(f"{playing.names[seat]} has bet {dollars(stake)}.")
    return [*lines, *spoken.hands(seen.view)]


def move(playing: Lineup, acted: Acted) -> list[str]:
    """The rivals' cards are said as their turns come, or with the deal if they act later."""
    moved, after, lines = acted.moved, acted.after, []
    is_bet, view = isinstance(moved.move, Bet), after.view
    if acted.seat != after.you:
        drew = moved.had(events.Dealt) and not is_bet
        more = _held(playing, after, acted.seat) if drew else words.hello(playing, acted)
        lines.append(f"{words.action(playing.names, acted)} {more}".strip())
    if is_bet and moved.steps:
        lines += [_held(playing, after, seat) for seat in after.order if seat != after.you]
    own = [step for step in moved.steps if getattr(step.event, "seat", after.you) == after.you]
    if own or acted.seat == after.you or after.turn == after.you:
        told = view if after.turn in (after.you, None) else view._replace(phase="wait")
        lines += spoken.move(moved._replace(steps=own, view=told))
    return [*lines, *_after_the_hand(playing, after)] if after.turn is None else lines


def _after_the_hand(playing: Lineup, seen: MatchView) -> list[str]:
    results = [
        f"{playing.names[result.seat]} {gained(result.net_cents)}"
        for result in seen.log[-1].seats
        if result.seat != seen.you
    ]
    speaker = words.speaker(playing, seen)
    lines = [
        "" if seen.you in seen.order else narration.split_result(seen.view),
        f"{listed(results)}.",
        words.departures(playing.names, seen),
        words.quoted(playing, *speaker) if speaker else "",
        words.ending(playing, seen),
    ]
    return [line for line in lines if line]
