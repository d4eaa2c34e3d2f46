"""Following events from one seat: what its player sees after each of them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from termjack.engine import events
from termjack.engine.cards import HIDDEN, Card
from termjack.engine.events import Event
from termjack.engine.moves import Bet, Move
from termjack.engine.seat import Hand
from termjack.engine.table import Table
from termjack.engine.view import Neighbour, View


class Step(NamedTuple):
    """One thing that happened, and the view that it led to. No move is legal in that view."""

    event: Event
    view: View


def steps(view: View, happened: Iterable[Event]) -> list[Step]:
    """A step for each event that there is something to show of."""
    phase = "wait" if view.deciding else view.phase
    view, found = view._replace(phase=phase, active=0, legal=[], may_bet=False), []
    for event in happened:
        view = _after(view, event)
        if not isinstance(event, events.Staked | events.Surrendered):
            found.append(Step(event, view))
    return found


def _after(view: View, event: Event) -> View:
    match event:
        case events.DealerDealt(card):
            return _dealers_seen(view, card)._replace(dealer=[*view.dealer, card])
        case events.Revealed(card):
            others = [other._replace(phase="wait") for other in view.neighbours]
            view = _dealers_seen(view, card)
            return view._replace(dealer=[*view.dealer[:1], card], neighbours=others)
        case events.Shuffled():
            return view._replace(unseen=_after_shuffle(view))
        case events.Peeked():
            return view
        case events.Staked() if view.dealer:  # the first of a new round
            view = _cleared(view)
        case events.Dealt(card=card):
            view = _seen(view, card)
        case events.Stashed(card=card):
            view = view._replace(stash=replace(view.stash, card=card, is_new=True))
        case events.Popped():
            view = view._replace(stash=replace(view.stash, card=None, is_new=False))
    if event.seat != view.seat:
        others = [_changed(o, event) if o.seat == event.seat else o for o in view.neighbours]
        return view._replace(neighbours=others)
    own = _changed(view.own, event)
    return view._replace(
        phase="bet" if own.phase == "bet" else "wait",
        bankroll=_bankroll(view, event),
        stake=own.stake,
        hands=own.hands,
        insurance=own.insurance,
        insurance_net=own.insurance_net,
    )


def _seen(view: View, card: Card) -> View:
    unseen = list(view.unseen)
    if card in unseen:  # the hole card is not, and nor need any be for one who missed a shuffle
        unseen.remove(card)
    return view._replace(unseen=unseen)


def _dealers_seen(view: View, card: Card) -> View:
    return view if view.rules.dealer_has_own_cards else _seen(view, card)


def _after_shuffle(view: View) -> list[Card]:
    """In mid-round, the cards on the table stay out."""
    hands = [*view.hands, *(hand for other in view.neighbours for hand in other.hands)]
    dealers = [] if view.rules.dealer_has_own_cards else view.dealer
    showing = [card for card in dealers if card != HIDDEN]
    showing += [card for hand in hands for card in hand.cards]
    kept_out = [] if all(hand.outcome for hand in hands) else showing
    kept_out = [*kept_out, *filter(None, [view.stash.card])]
    return sorted((Counter(view.rules.cards) - Counter(kept_out)).elements())


def _cleared(view: View) -> View:
    others = [Neighbour(other.seat, "bet", [], 0, 0) for other in view.neighbours]
    return view._replace(
        phase="bet", stake=0, dealer=[], hands=[], insurance=0, insurance_net=0, neighbours=others
    )


def _changed(place: Neighbour, event: Event) -> Neighbour:
    """A seat's cards and chips after one of its own events."""
    hands = list(place.hands)
    match event:
        case events.Staked(cents=cents):
            return place._replace(phase="play", hands=[Hand([], cents)], stake=cents)
        case events.Raised(move=Move.INSURE, cents=cents):
            return place._replace(insurance=place.insurance + cents)
        case events.InsuranceSettled(cents=cents):
            return place._replace(insurance_net=cents)
        case events.Dealt(hand=at, card=card) | events.Popped(hand=at, card=card):
            hands[at] = replace(hands[at], cards=[*hands[at].cards, card])
        case events.Stashed(hand=at):
            hands[at] = replace(hands[at], cards=hands[at].cards[:-1])
        case events.Raised(hand=at, move=Move.SPLIT, cents=cents):
            hands[at : at + 1] = [Hand([card], cents, from_split=True) for card in hands[at].cards]
        case events.Raised(hand=at, cents=cents):
            hands[at] = replace(hands[at], stake_cents=hands[at].stake_cents + cents)
        case events.Surrendered():
            hands[0] = replace(hands[0], surrendered=True)
        case events.Settled(hand=at, outcome=outcome, cents=cents):
            hands[at] = replace(hands[at], outcome=outcome, net_cents=cents)
            place = place if at else place._replace(phase="bet")
    return place._replace(hands=hands)


def _bankroll(view: View, event: Event) -> int:
    match event:
        case events.Staked(bankroll=bankroll):
            return bankroll
        case events.Raised(cents=cents):
            return view.bankroll - cents
        case events.InsuranceSettled(cents=cents):
            return view.bankroll + view.insurance + cents
        case events.Settled(hand=at, cents=cents):
            return view.bankroll + view.hands[at].stake_cents + cents
        case events.Rebought(cents=cents):
            return view.bankroll + cents
    return view.bankroll


class Moved(NamedTuple):
    """A move, and all that it brought about."""

    move: Move | Bet | None  # None where it was another player's
    before: View
    steps: list[Step]
    view: View

    def had(self, kind: type[Event]) -> bool:
        return any(isinstance(step.event, kind) for step in self.steps)


def watched(table: Table, move: Move | Bet) -> Moved:
    """Make a move at a table for one."""
    before = table.view()
    return Moved(move, before, steps(before, table.play(move)), table.view())
