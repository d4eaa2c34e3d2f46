"""Views of hands that were never dealt: for the odds command, the chart and the drill."""

from collections import Counter
from collections.abc import Sequence

from termjack.engine.cards import DECK, HIDDEN, PIPS, RANKS, Card
from termjack.engine.money import DOLLAR
from termjack.engine.moves import PLAYS, Move
from termjack.engine.rules import Rules
from termjack.engine.seat import Hand, Phase, Round, Seat
from termjack.engine.shoe import Shoe
from termjack.engine.table import FIRST_SEAT, Table
from termjack.engine.view import View
from termjack.errors import Refusal


def posed(rules: Rules, cards: Sequence[Card], up: Card, phase: Phase = "play") -> Table:
    """A table where this hand has $1 at stake, money to spare, and no shoe."""
    playing = Round(phase=phase, stake_cents=DOLLAR, hands=[Hand(list(cards), DOLLAR)])
    seats = {FIRST_SEAT: Seat(FIRST_SEAT, bankroll=100 * DOLLAR, round=playing)}
    return Table(rules, Shoe(""), seats, dealer=[up, HIDDEN], is_open=True)


def has_choice(rules: Rules, cards: Sequence[Card]) -> bool:
    total = rules.score(cards)[0]
    settled = rules.natural(cards) or rules.fate(total, len(cards))
    return not settled and not rules.stands_by_itself(total)


def legal_plays(rules: Rules, cards: Sequence[Card], up: Card) -> list[Move]:
    if not has_choice(rules, cards):
        return [Move.STAND]
    table = posed(rules, cards, up)
    return [move for move in PLAYS if not table.why_not(move)]


def position(
    rules: Rules,
    hand: list[str],
    up: str,
    counts: Sequence[int] | None = None,
    others: Sequence[str] = (),
) -> View:
    """The view of a hand, refused if impossible.

    `counts` are the unseen aces to ten-values, and `others` the other players' cards.
    """
    if len(hand) < 2:
        raise Refusal('a hand has at least two cards; write it like "T 6"')
    left = Counter(rules.cards)
    named = [*hand, up, *others]
    for index in sorted(range(len(named)), key=lambda index: -len(named[index])):
        # A card without a suit takes what the others leave, and a red suit if it can.
        fits = [named[index][0] + suit for suit in named[index][1:] or "HDCS"]
        if not (card := next((card for card in fits if left[card]), None)):
            raise Refusal(
                f"this table's shoe does not hold that many of {named[index]}; name fewer"
            )
        named[index] = card
        left[card] -= 1
    *cards, up = named[: len(hand) + 1]
    if rules.score(cards)[0] > 21:
        raise Refusal("that hand is bust; give one of 21 or less")
    if rules.charlie_pays and len(cards) > rules.charlie_cards:
        raise Refusal(f"a hand ends at {rules.charlie_cards} cards at this table; give fewer")
    unseen = list(left.elements()) if counts is None else _choose(left, counts)
    if not unseen:
        raise Refusal("the unseen cards include the hole card; give at least one")
    if rules.peeks(up) and all(rules.is_dealer_blackjack(up, hole) for hole in unseen):
        raise Refusal("every unseen card gives the dealer blackjack; include one that does not")
    view = posed(rules, cards, up).view()
    return view._replace(legal=legal_plays(rules, cards, up), unseen=sorted(unseen))


def _choose(left: Counter[Card], counts: Sequence[int]) -> list[Card]:
    """That many cards of each value, spread evenly over its ranks and suits."""
    unseen = []
    for pips, count in enumerate(counts, 1):
        copies = [(n, card) for card in DECK if PIPS[card] == pips for n in range(left[card])]
        if count > len(copies):
            raise Refusal(
                f"{count} unseen of {RANKS[pips - 1]} is impossible at this table, with the hand "
                f"and upcard out; the most is {len(copies)}"
            )
        unseen += [card for _, card in sorted(copies, key=lambda copy: copy[0])[:count]]
    return unseen
