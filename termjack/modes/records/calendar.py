"""The calendar of dailies and twists, from which any past day can be opened."""

from calendar import monthrange
from datetime import date
from functools import partial

from termjack.engine.money import dollars
from termjack.game.browsing import step_offer
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Calendar, Day, Header, Page
from termjack.game.session import Session
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.streaks import streaks
from termjack.profile import dates
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry

_LEGEND = "* perfect + done ~ begun ' practised"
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
        """`wish` is a month, or which of the two to begin with."""
        super().__init__(game)
        self._results = self.profile.results(TWIST if wish == "twist" else DAILY)
        self._day = dates.parse_month("" if wish in ("daily", "twist") else wish)

    def offers(self) -> list[Offer]:
        day, results, today = self._day, self._results, dates.today()
        played, name = results.on(day), Challenge.of(day, results.kind).name
        label = "Practise" if day < today else "Review" if results.is_done(day) else "Play"
        label = "Finish" if played and played.is_open else label
        opens = Offer("", "Enter", label, lambda _: self.game.go(name, str(day)), deals=True)
        other = Offer("", "n", "Daily" if results.kind is TWIST else "Twist", self._switch)
        return [
            opens._replace(other_keys=[day.isoformat()]),
            other,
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

    def _switch(self, _: str) -> None:
        self._results = self.profile.results(DAILY if self._results.kind is TWIST else TWIST)

    def _choose(self, ordinal: int) -> None:
        self._day = date.fromordinal(max(1, min(ordinal, dates.today().toordinal())))

    def scene(self) -> Page:
        day, results = self._day, self._results
        name = Challenge.of(day, results.kind).name
        long, short = (f"{name}, {day:{month}} {day.year}" for month in ("%B", "%b"))
        header = Header("Calendar", figure=long, short_figure=short)
        days = {each: _shown(results.on(each)) for each in _days(day)}
        above, below = _streak_line(results), _about(results, day)
        calendar = Calendar(day, dates.today(), days, above, below, _LEGEND)
        return Page(header, calendar, spoken=self._spoken)

    def _spoken(self, width: int) -> list[str]:
        """Both kinds, without the days that were not played."""
        month, lines = self._day, list[str]()
        for results in map(self.profile.results, (DAILY, TWIST)):
            name = Challenge.of(month, results.kind).name
            lines.append(f"The {name}, {month:%B} {month.year}. {_streak_line(results)}.")
            lines += [f"{day}, {_about(results, day)}." for day in _days(month) if results.on(day)]
        return [*lines, "Type daily or twist, and a date, to practise that day."]


def _days(month: date) -> list[date]:
    return [month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1])]


def _shown(played: DailyTry | None) -> Day:
    if not played:
        return Day()
    if not played.ranked:
        return Day("'", "practised")
    if played.cost_cents is None:
        return Day("~", "begun")
    if not played.cost_cents:
        return Day("*", "perfect", "won")
    return Day("+", dollars(-min(played.cost_cents, 9999_99)).replace(",", ""), "neutral")


def _about(results: Results[DailyTry], day: date) -> str:
    challenge, played = Challenge.of(day, results.kind), results.on(day)
    outcome = _shown(played).text or ("still to play" if day == dates.today() else "not played")
    if played and played.cost_cents:
        outcome = f"gave away {dollars(played.cost_cents)}"
    title = challenge.twist.name.capitalize() if challenge.twist else challenge.rules.title
    return f"{title}: {outcome}"


def _streak_line(results: Results[DailyTry]) -> str:
    return streaks(results.streak(dates.today()), results.best_streak())
