"""The words that stand in for the full screen's menu and pages."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from termjack.coach.chart import sizes
from termjack.errors import Refusal, quote
from termjack.game.exercises import KINDS, PACES, USUAL_PACE, Exercise
from termjack.game.solo import Solo
from termjack.game.study import Study
from termjack.line.console import WIDTH, Console
from termjack.line.drills import drill
from termjack.words import advice, reports, rulebook, spoken
from termjack.words.boss import build_log
from termjack.words.charts import chart_lines
from termjack.words.keys import Action, bindings_at
from termjack.words.text import fold

WORDS = {
    "look": "say the table again",
    "rules": "this table's rules and house edge",
    "tables": "list the tables; table NAME sits at one",
    "chart": "what the chart says for this hand; chart all gives the whole of it",
    "coach": "turn remarks on poor moves on or off",
    "count": "turn the Hi-Lo count on or off",
    "stats": "statistics; stats NAME for one table",
    "history": "the last 10 rounds; history 30 for more",
    "scores": "the players' ranking",
    "drill": f"practise; add {', '.join(KINDS[1:])}; count takes {', '.join(PACES)}",
}
_SCREEN_ONLY = (Action.OOPS, Action.VIEW, Action.MORE, Action.LESS)
_BOSS_LINES = 60


class Menu:
    def __init__(self, console: Console, solo: Solo) -> None:
        self._console, self._say = console, console.say
        self._solo, self._sitting = solo, solo.sitting
        # Each takes the rest of the line.
        self.words: dict[str, Callable[[str], None]] = {
            Action.HELP: self._help,
            Action.MENU: self._help,
            Action.BOSS: self._boss,
            Action.VIEW: self._look,
            Action.CHART: self._chart,
            "look": self._look,
            "rules": self._rules,
            "coach": partial(self._switch, "coach"),
            "count": partial(self._switch, "count"),
            "stats": self._stats,
            "history": self._history,
            "scores": self._scores,
            "drill": self._drill,
            "save": self._save,
        }

    def _help(self, _: str) -> None:
        keys = [
            f"{binding.twin}\xa0or\xa0{binding.label.lower()}"
            for binding in bindings_at(self._solo.rules)
            if len(binding.twin) == 1 and binding.action not in _SCREEN_ONLY
        ]
        self._say("To bet, type an amount such as 25, or bet 25, or again.")
        self._say(*fold(f"Also: {', '.join(keys)}.", WIDTH))
        self._say(*(f"{word}: {meaning}." for word, meaning in WORDS.items()))

    def _boss(self, _: str) -> None:
        self._say(*build_log(_BOSS_LINES))
        self._console.ask("")

    def _look(self, _: str = "") -> None:
        self._say(*spoken.table(self._solo.view()))

    def _rules(self, _: str) -> None:
        rules = self._solo.rules
        self._say(*fold(rules.about, WIDTH), *rulebook.rulebook(rules, WIDTH))
        chart = self._console.chart(Study(self._sitting, rules))
        self._say(rulebook.edge_sentence(chart.house_edge))

    def _chart(self, whole: str) -> None:
        view = self._solo.view()
        study = Study(self._sitting, view.rules)
        chart = self._console.chart(study)
        if whole or view.phase != "play":
            marks = study.marks()
            for size in sizes(view.rules):
                self._say(*chart_lines(chart, size, WIDTH, marks))
        if view.phase == "play":
            move = chart.move(view.hand.cards, view.dealer[0], view.legal)
            self._say(f"The chart says {view.rules.word(move)} on {advice.spot(view)}.")

    def _switch(self, setting: str, wish: str) -> None:
        if wish not in ("", "on", "off"):
            raise Refusal(f"Type {setting} on, or {setting} off")
        on = wish == "on" if wish else not getattr(self._sitting.settings, setting)
        self._sitting.change(**{setting: on})
        self._say(f"The {setting} is {'on' if on else 'off'}.")

    def _stats(self, name: str) -> None:
        tables = {table.lower(): table for table in self._sitting.player.career.tables}
        if name and name not in tables:
            raise Refusal(f"You have not played at {quote(name)}; type stats for all tables")
        self._solo.count_verdicts(seconds=1)
        self._say(*reports.statistics(reports.periods(self._sitting), tables.get(name), WIDTH))

    def _history(self, count: str) -> None:
        if not re.fullmatch("[0-9]{0,9}", count):
            raise Refusal("Type history and a number of rounds, such as history 30")
        entries = list(islice(self._sitting.recent(), int(count or 10)))
        lines = [line for entry in reversed(entries) for line in reports.entry_lines(entry, WIDTH)]
        self._say(*lines or [reports.NO_ROUNDS])

    def _scores(self, _: str) -> None:
        self._say(*reports.scoreboard(self._sitting.scores(), WIDTH, self._sitting.profile_name))

    def _save(self, _: str) -> None:
        self._sitting.save_again()
        if self._sitting.saving:
            self._say("Saved.")

    def _drill(self, choice: str) -> None:
        kind, _, pace = choice.partition(" ")
        kind, pace = kind or KINDS[0], pace or USUAL_PACE
        if kind not in KINDS or pace not in PACES:
            raise Refusal(f"To {WORDS['drill']}")
        drill(self._console, Exercise(self._solo.rules, kind, PACES[pace]))
        self._look()
