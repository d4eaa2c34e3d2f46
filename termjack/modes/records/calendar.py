"""The calendar of dailies, twists and shifts, from which any past day can be opened."""

from calendar import monthrange
from datetime import date
from functools import partial
from typing import Any

from termjack.engine.money import dollars
from termjack.game.browsing import step_offer
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Calendar, Day, Header, Page
from termjack.game.session import Session
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.streaks import streaks
from termjack.profile import dates
from termjack.profile.results import Results, month_of
from termjack.profile.shifts import HOURS, clock
from termjack.profile.tries import DAILY, KINDS, SHIFT, DailyTry, Kind, ShiftTry

_LEGEND = "* {} + done ~ begun ' practised"
_STEPS = {
    -1: ["Left"],
    1: ["Right"],
    -7: ["Up", "k"],
    7: ["Down", "j"],
    -28: ["PageUp"],
    28: ["PageDown"],
}


class CalendarPage(Session):
    """One day is chosen, and the month shown is that day's."""

    def __init__(self, game: Game, wish: str) -> None:
        """`wish` is a month, or which kind to begin with."""
        super().__init__(game)
        kind = next((each for each in KINDS if each.name == wish), None)
        self._results: Results[Any] = self.profile.results(kind or DAILY)
        self._day = dates.parse_month("" if kind else wish)

    def offers(self) -> list[Offer]:
        day, results, today = self._day, self._results, dates.today()
        played, kind, go = results.on(day), results.kind, self.game.go
        is_shown_again = results.is_done(day) and kind is not SHIFT
        label = "Review" if is_shown_again else "Practise" if played else "Play"
        label = "Finish" if played and played.is_open else "Practise" if day < today else label
        opens = Offer("", "Enter", label, lambda _: go(kind.name, str(day)), deals=True)
        board = Offer("", "r", "Ranking", lambda _: go("scores", f"shift {day}"))
        return [
            opens._replace(other_keys=[day.isoformat()]),
            Offer("", "n", self._next_kind.name.capitalize(), self._switch),
            *([board] if kind is SHIFT else []),
            self.way_back(),
            step_offer([], lambda: None)._replace(key="Arrows", label="Day", rank=Rank.MINOR),
            *(
                step_offer(keys, partial(self._choose, day.toordinal() + by))
                for by, keys in _STEPS.items()
            ),
            *(
                step_offer([str(each)], partial(self._choose, each.toordinal()))
                for each in _days(day)
            ),
        ]

    @property
    def _next_kind(self) -> Kind[Any]:
        return KINDS[(KINDS.index(self._results.kind) + 1) % len(KINDS)]

    def _switch(self, _: str) -> None:
        self._results = self.profile.results(self._next_kind)

    def _choose(self, ordinal: int) -> None:
        self._day = date.fromordinal(max(1, min(ordinal, dates.today().toordinal())))

    def scene(self) -> Page:
        day, results = self._day, self._results
        name = results.kind.name
        long, short = f"{name}, {day:%B} {day.year}", f"{name} {month_of(day)}"
        header = Header("Calendar", figure=long, short_figure=short)
        days = {each: _shown(results.on(each)) for each in _days(day)}
        above, below = _streak_line(results), _about(results, day)
        legend = _LEGEND.format("won" if results.kind is SHIFT else "perfect")
        calendar = Calendar(day, dates.today(), days, above, below, legend)
        return Page(header, calendar, spoken=self._spoken)

    def _spoken(self, width: int) -> list[str]:
        """Every kind, without the days that were not played."""
        month, lines = self._day, list[str]()
        for results in map(self.profile.results, KINDS):
            name = results.kind.name
            lines.append(f"The {name}, {month:%B} {month.year}. {_streak_line(results)}.")
            lines += [f"{day}, {_about(results, day)}." for day in _days(month) if results.on(day)]
        return [*lines, "Type daily, twist or shift, and a date, to practise that day."]


def _days(month: date) -> list[date]:
    return [month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1])]


def _shown(played: DailyTry | ShiftTry | None) -> Day:
    if not played:
        return Day()
    if not played.ranked:
        return Day("'", "practised")
    if not played.is_done:
        return Day("~", "begun")
    if isinstance(played, ShiftTry):
        ending = played.ending
        fell = Day("+", f"{ending.hours} of {HOURS}", "neutral")
        return fell if ending.ended_by else Day("*", clock(ending.minute), "won")
    if not played.cost:
        return Day("*", "perfect", "won")
    return Day("+", dollars(-min(played.cost, 9999_99)).replace(",", ""), "neutral")


def _about(results: Results[Any], day: date) -> str:
    played = results.on(day)
    outcome = _shown(played).text or ("still to play" if day == dates.today() else "not played")
    if results.kind is SHIFT:
        fate = played.ending.fate.removeprefix("was ") if played and played.is_done else outcome
        return f"Shift: {fate}"
    if played and played.cost:
        outcome = f"gave away {dollars(played.cost)}"
    challenge = Challenge.of(day, results.kind)
    title = challenge.twist.name.capitalize() if challenge.twist else challenge.rules.title
    return f"{title}: {outcome}"


def _streak_line(results: Results[Any]) -> str:
    return streaks(results.streak(dates.today()), results.best_streak())
