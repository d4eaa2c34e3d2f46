"""The words that stand in for the full screen's menu and pages."""

from collections.abc import Callable
from functools import partial

from termjack.errors import Refusal
from termjack.game.coaching.chart_page import ChartPage
from termjack.game.old_session import Session
from termjack.game.table import Ask
from termjack.hosting.pairing import new_code
from termjack.keys import Action, bindings_at
from termjack.line.console import WIDTH
from termjack.line.old_console import Console
from termjack.modes.drills.exercises import KINDS, PACES
from termjack.text import rulebook, spoken
from termjack.text.guests import how_to_pair
from termjack.text.help import how_to_play
from termjack.text.layout import fold

WORDS = {
    "match": "five minutes against computer rivals; tour lists the stops",
    "daily": "today's twenty hands; add a past date, as YYYY-MM-DD, to practise it",
    "twist": "ten more, with one odd rule or shoe; it takes a date too",
    "calendar": "this month's dailies and twists; add YYYY-MM for another",
    "lesson": "learn to play",
    "join": "sit at the shared table; who lists its players",
    "look": "say the table again",
    "rules": "this table's rules and house edge",
    "tables": "list the tables; table NAME sits at one",
    "chart": "what the chart says for this hand; also chart all, and chart indices",
    "coach": "turn remarks on poor moves on or off",
    "count": "turn the Hi-Lo count on or off",
    "check": "hide the count, and be asked for it now and then",
    "stats": "statistics; stats NAME for one table",
    "history": "the last 10 rounds; history 30 for more",
    "scores": "the players' ranking",
    "feats": "what you have done, and what is left",
    "drill": f"practise; add {', '.join(KINDS[1:])}; count takes {', '.join(PACES)}",
}
_SCREEN_ONLY = (Action.OOPS, Action.VIEW, Action.DAILY, Action.TOUR, Action.MORE, Action.LESS)


class Menu:
    """The words that stand in for the full screen's menu."""

    def __init__(self, console: Console, session: Session) -> None:
        self._console, self._say = console, console.say
        self._game, self._session, self._profile = console.game, session, console.profile
        # Each takes the rest of the line.
        self.words: dict[str, Callable[[str], None]] = {
            Action.HELP: self._help,
            Action.MENU: self._help,
            Action.BOSS: lambda _: console.hide(),
            Action.VIEW: self.look,
            Action.CHART: self._chart,
            Action.DAILY: self._daily,
            "twist": partial(self._daily, twist=True),
            "calendar": partial(console.go, "calendar"),
            "lesson": partial(console.go, "lesson"),
            "look": self.look,
            "rules": self._rules,
            "coach": partial(self.switch, "coach", "coach"),
            "count": partial(self.switch, "count", "count"),
            "check": partial(self.switch, "check", "count_check"),
            **{word: partial(console.go, word) for word in ("stats", "history", "scores", "feats")},
            "drill": partial(console.go, "drill"),
            "save": self._save,
            "key": lambda _: self._say(*how_to_pair(new_code(self._profile), WIDTH)),
        }

    def _help(self, _: str) -> None:
        keys = [
            f"{binding.twin}\xa0or\xa0{binding.label.lower()}"
            for binding in bindings_at(self._session.view().rules)
            if len(binding.twin) == 1 and binding.action not in _SCREEN_ONLY
        ]
        self._say(*how_to_play(self._session.view().rules, WIDTH))
        self._say("To bet, type an amount such as 25, or bet 25, or again.")
        self._say(*fold(f"Also: {', '.join(keys)}.", WIDTH))
        self._say(*(f"{word}: {meaning}." for word, meaning in WORDS.items()))
        if self._profile.key:
            self._say("key: add a key, to play as yourself from another machine.")

    def look(self, _: str = "") -> None:
        self._say(*spoken.table(self._session.view()))

    def _rules(self, _: str) -> None:
        rules = self._session.view().rules
        self._say(*fold(rules.about, WIDTH), *rulebook.rulebook(rules, WIDTH))
        chart = self._console.chart(rules)
        self._say(rulebook.edge_sentence(chart.house_edge))

    def _chart(self, part: str) -> None:
        self._session.check(Ask.CHART)
        self._game.open(ChartPage(self._game, part, self._session.view()))
        self._console.go()

    def switch(self, word: str, setting: str, wish: str) -> None:
        if wish not in ("", "on", "off"):
            raise Refusal(f"Type {word} on, or {word} off")
        on = wish == "on" if wish else not getattr(self._profile.settings, setting)
        self._profile.change(**{setting: on})
        self._say(f"The {setting.replace('_', ' ')} is {'on' if on else 'off'}.")

    def _daily(self, day: str, twist: bool = False) -> None:
        self._session.check(Ask.LEAVE)
        self._console.go("twist" if twist else "daily", day)

    def _save(self, _: str) -> None:
        self._profile.save_again()
        if self._profile.saving:
            self._say("Saved.")
