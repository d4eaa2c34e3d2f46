"""The steps between two views, for a deal or a dealer's turn that another game brought about."""

from dataclasses import replace

from termjack.engine import events
from termjack.engine.cards import HIDDEN, Card
from termjack.engine.rules import INSURANCE_PAYS
from termjack.engine.seat import Hand
from termjack.engine.view import View
from termjack.game.updates import Step


def steps_between(before: View, after: View, new_round: bool) -> list[Step]:
    ended = bool(after.dealer) and HIDDEN not in after.dealer
    was_open = new_round or HIDDEN in before.dealer
    # The shoe stands still meanwhile, so that the count gives nothing away.
    playing = _unsettled(after)._replace(unseen=before.unseen)
    steps = _deal(playing) if new_round and after.dealer else []
    if (new_round or before.peek_waits) and after.dealer and not after.peek_waits:
        steps += _peek(playing, after)
    if ended and was_open:
        steps += _dealers_turn(playing, after)
    if len(after.unseen) > len(before.unseen):
        steps.append(Step(events.Shuffled(), after))
    return steps


def _unsettled(view: View) -> View:
    """As it was before the hole card was turned."""

    def open_again(hands: list[Hand]) -> list[Hand]:
        return [replace(hand, outcome=None, net_cents=0) for hand in hands]

    paid = sum(hand.stake_cents + hand.net_cents for hand in view.hands if hand.outcome)
    if view.insurance_net > 0:
        paid += view.insurance * (1 + INSURANCE_PAYS)
    return view._replace(
        phase="wait",
        legal=[],
        bankroll=view.bankroll - paid,
        dealer=[*view.dealer[:1], HIDDEN],
        hands=open_again(view.hands),
        neighbours=[other._replace(hands=open_again(other.hands)) for other in view.neighbours],
    )


def _deal(playing: View) -> list[Step]:
    def so_far(held: int, dealer: list[Card]) -> View:
        def first(hands: list[Hand]) -> list[Hand]:
            return [replace(hand, cards=hand.cards[:held]) for hand in hands[:1]]

        others = [other._replace(hands=first(other.hands)) for other in playing.neighbours]
        return playing._replace(dealer=dealer, hands=first(playing.hands), neighbours=others)

    steps = []
    for index, card in enumerate(playing.dealer):
        if playing.hands:
            dealt = events.Dealt(playing.seat, 0, playing.hands[0].cards[index])
            steps.append(Step(dealt, so_far(index + 1, playing.dealer[:index])))
        steps.append(Step(events.DealerDealt(card), so_far(index + 1, playing.dealer[: index + 1])))
    return steps


def _peek(playing: View, after: View) -> list[Step]:
    if not after.rules.peeks(after.dealer[0]):
        return []
    blackjack = HIDDEN not in after.dealer and after.rules.is_dealer_blackjack(*after.dealer[:2])
    steps = [Step(events.Peeked(blackjack), playing)]
    if after.insurance and not blackjack:
        steps.append(Step(events.InsuranceSettled(after.seat, after.insurance_net), playing))
    return steps


def _dealers_turn(playing: View, after: View) -> list[Step]:
    dealer = after.dealer
    steps = [Step(events.Revealed(dealer[1]), playing._replace(dealer=dealer[:2]))]
    for count, card in enumerate(dealer[2:], 3):
        steps.append(Step(events.DealerDealt(card), playing._replace(dealer=dealer[:count])))
    if after.insurance_net > 0 or (after.insurance and not after.rules.peeks(dealer[0])):
        steps.append(Step(events.InsuranceSettled(after.seat, after.insurance_net), after))
    for index, hand in reversed(list(enumerate(after.hands))):
        if hand.outcome:
            steps.append(
                Step(events.Settled(after.seat, index, hand.outcome, hand.net_cents), after)
            )
    return steps
