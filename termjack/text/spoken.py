"""The table in whole sentences, which a screen reader says better than signs."""

from collections.abc import Sequence

from termjack.engine import events
from termjack.engine.cards import HIDDEN, Card
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.steps import Moved, Step
from termjack.engine.view import View
from termjack.text import narration
from termjack.text.layout import listed, rank

_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def cards(held: Sequence[Card]) -> str:
    return listed([f"{_RANKS.get(card[0], rank(card))} of {_SUITS[card[1]]}" for card in held])


def hand(view: View, index: int) -> str:
    held = view.hands[index]
    who = f"Hand {index + 1} has" if view.split else "You have"
    return f"{who} {cards(held.cards)}: {narration.hand_total(view, held)}."


def table(view: View) -> list[str]:
    money = f"Bankroll {dollars(view.bankroll)}. The shoe is {view.shoe_used:.0%} dealt."
    return [*hands(view), money]


def hands(view: View) -> list[str]:
    lines = []
    if view.dealer:
        shown = [card for card in view.dealer if card != HIDDEN]
        lines.append(f"Dealer has {cards(shown)}: {narration.dealer_total(view)}.")
    for index, held in enumerate(view.hands):
        ending = f" {narration.result(view, held)}" if held.outcome else ""
        stake = f" Stake {dollars(held.stake_cents)}." if view.rules.has_stakes else ""
        lines.append(f"{hand(view, index)}{stake}{ending}")
    return lines


def move(moved: Moved) -> list[str]:
    """All that a move brought about. A hand that drew is summed up before play moves on."""
    view, lines = moved.view, []
    drew = sorted({e.hand for e, _ in moved.steps if isinstance(e, events.Dealt | events.Popped)})
    for step in moved.steps:
        if isinstance(step.event, events.Revealed):
            lines += [hand(view, index) for index in drew]
        if narration.shuffles_are_news(moved) or not isinstance(step.event, events.Shuffled):
            lines.append(_step(step))
    if view.phase == "wait":
        lines += [hand(view, index) for index in drew]
    elif view.deciding:
        lines += [hand(view, index) for index in drew if index < view.active]
        lines.append(hand(view, view.active))
    elif moved.had(events.Settled) and (view.split or view.insurance):
        lines.append(narration.round_result(view))
    if moved.had(events.Dealt) or moved.had(events.DealerDealt) or moved.had(events.Settled):
        lines.append(narration.house_rule(view))
    return [line for line in lines if line]


def _step(step: Step) -> str:
    view = step.view
    opening = len(view.dealer) < 2  # the player's first cards are left for the hand's summary
    match step.event:
        case events.Dealt(hand=index, card=card) if not opening:
            who = f"Hand {index + 1} draws" if view.split else "You draw"
            return f"{who} {cards([card])}."
        case events.DealerDealt(card=card) if card != HIDDEN:
            return f"Dealer {'shows' if opening else 'draws'} {cards([card])}."
        case events.Peeked(blackjack=blackjack):
            return "Dealer peeks." if blackjack else "Dealer peeks. No blackjack."
        case events.Revealed(card=card):
            return f"Dealer turns over {cards([card])}."
        case events.Raised(move=Move.INSURE, cents=cents):
            return f"You insure for {dollars(cents)}."
        case events.Raised(move=made, cents=cents):
            return f"You {made}{f', for another {dollars(cents)}' * view.rules.has_stakes}."
        case events.Stashed(card=card, caught=caught):
            return f"{'The stash catches' if caught else 'You stash'} the {cards([card])}."
        case events.Popped(card=card):
            return f"You pop the {cards([card])}."
        case events.InsuranceSettled(cents=cents):
            return narration.insurance_result(cents)
        case events.Settled(hand=index):
            result = narration.result(view, view.hands[index])
            return f"Hand {index + 1}: {result}" if view.split else result
        case events.Shuffled():
            return narration.SHUFFLED
        case events.Rebought():
            return narration.REBOUGHT
        case _:
            return ""
