"""Finding the poor moves in past rounds, by playing them again. Play itself thus needs no coach."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from termjack.coach.chart import UPCARDS
from termjack.coach.judgement import Mistake, mistake_in
from termjack.engine.cards import DECK, RANKS, Card
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.charts import chart_move, column
from termjack.profile.career import INSURANCE_HABIT, Coached
from termjack.profile.ledger import Entry, Played
from termjack.store.tables import BUILT_IN, load_table, stored_rules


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
    rest = Counter(DECK * rules.decks) - Counter(entry.dealt)
    if not entry.shoe_left:
        return list(rest.elements())
    wanted, cards = dict(zip(RANKS, entry.shoe_left, strict=False)), []
    for card in DECK * rules.decks:  # which takes the suits in turn
        if wanted.get(card[0], 0) > 0 and rest[card]:
            wanted[card[0]] -= 1
            rest[card] -= 1
            cards.append(card)
    return cards


class Hindsight:
    def __init__(self, own_table: Rules) -> None:
        """`own_table` serves for its older rounds, which were recorded without their rules."""
        self._own_table = own_table
        self._column = cache(column)

    def rules_at(self, name: str) -> Rules | None:
        if name in BUILT_IN:
            return load_table(name)
        return self._own_table if name == self._own_table.name else None

    def mistakes(self, entry: Entry) -> list[Mistake]:
        if not isinstance(entry, Played):
            return []
        rules = self.rules_at(entry.table)
        if entry.rules is not None:
            with suppress(Refusal):
                rules = stored_rules(entry.table, entry.rules)
        if not rules or not entry.moves:
            return []
        found = (
            mistake_in(view, move, chart_move(view, self._column))
            for view, move in decisions(entry, rules)
        )
        return [mistake for mistake in found if mistake]

    def better_moves(self, coached: dict[str, Coached]) -> dict[str, Move]:
        """The right move for each habit. An older save did not keep it, so the chart says."""
        found = {INSURANCE_HABIT: Move.DECLINE}
        for name, figures in coached.items():
            rules = self.rules_at(name)
            for habit in figures.habits.keys() - figures.better.keys():
                row, _, rest = habit.partition(" against ")
                if rules and rest[:1] in set(UPCARDS):
                    values = dict(self._column(rules, rest[0]).rows.get(row, {}))
                    values = {move: v for move, v in values.items() if not habit.endswith(move)}
                    if values:
                        found[habit] = max(values, key=values.__getitem__)
        for figures in coached.values():
            found |= figures.better
        return found
