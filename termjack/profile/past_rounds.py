"""A round from the history, played again."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from termjack.engine.cards import RANKS, Card
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.profile.ledger import Played


def decisions(entry: Played, rules: Rules) -> Iterator[tuple[View, Move]]:
    """Those that the player made. Where time ran out, they cannot be told from the clock's."""
    if entry.timed_out:
        return
    shoe = Shoe("", cards=_left_in_shoe(entry, rules) + entry.dealt[::-1])
    table = Table.for_one(rules, entry.bankroll_cents - entry.net_cents, shoe)
    with suppress(Refusal, ValueError):  # a table file may have changed since
        table.play(Bet(entry.stake_cents))
        for move in entry.moves:
            view = table.view()
            table.play(move)
            yield view, move


def _left_in_shoe(entry: Played, rules: Rules) -> list[Card]:
    """Where that was not recorded, the rest of a full shoe."""
    rest = Counter(rules.cards) - Counter(entry.dealt)
    if not entry.shoe_left:
        return list(rest.elements())
    wanted, cards = dict(zip(RANKS, entry.shoe_left, strict=False)), []
    for card in rules.cards:  # which takes the suits in turn
        if wanted.get(card[0], 0) > 0 and rest[card]:
            wanted[card[0]] -= 1
            rest[card] -= 1
            cards.append(card)
    return cards
