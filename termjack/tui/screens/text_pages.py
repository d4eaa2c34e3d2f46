"""The help, statistics, history, scores and feats. Whatever is slow fills in as it comes."""

from collections.abc import Callable

from termjack.engine.rules import SHARED, Rules
from termjack.text.help import how_to_play, key_help, match_help
from termjack.text.layout import Heading, fold, working
from termjack.text.rulebook import about, edge_sentence, rulebook
from termjack.text.shared import ETIQUETTE
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.pages import TextPage

_Board = Callable[[int, str], list[str]]  # its lines, for a width and a reader

_READING = ["Reading the scores..."]
_JUDGED_AT_ONCE = 25  # rounds


class Help(TextPage):
    title, is_help = "Help", True

    def __init__(self, stack: Stack, rules: Rules, of_match: bool, own_shoe: str) -> None:
        super().__init__(stack)
        self._rules, self._of_match, self.own_shoe = rules, of_match, own_shoe
        self._job = None if own_shoe else self.game.worker.chart(rules)  # for the house edge
        self.tabs, self._edge = [rules.title], ""

    @property
    def rules(self) -> Rules:
        return self._rules

    def poll(self) -> None:
        if not self._job:
            return
        chart, was = self._job.so_far, self._edge
        self._edge = edge_sentence(chart.house_edge) if chart.complete else working(chart.progress)
        if self._edge != was:
            self.lay_out()

    def lines(self, width: int) -> list[str]:
        rules = self._rules
        game = [Heading("How to play"), *how_to_play(rules, width), "", *key_help(rules, width)]
        table = [
            Heading("This table"),
            *fold(about(rules), width),
            *(fold(ETIQUETTE, width) if rules.name == SHARED else []),
            *rulebook(rules, width, self.own_shoe),
            *fold(self._edge, width),
        ]
        if self._of_match:
            return [Heading("A match"), *match_help(width), "", *game, "", *table]
        return [*table, "", *game] if self.own_shoe else [*game, "", *table]
