"""What the others in a home have done since the player was last here."""

import time
from concurrent.futures import Future, wait
from datetime import date, timedelta

from termjack.engine.money import dollars
from termjack.game.company import names
from termjack.game.game import Game
from termjack.game.scene import Note
from termjack.game.updates import Update
from termjack.modes.shared.players import others_there
from termjack.profile import dates
from termjack.profile.results_of_day import Result, results_on
from termjack.profile.shifts import clock
from termjack.signals import interruptible
from termjack.store.paths import shown_name

_MOST_LINES = 3  # with the one that says who is at the table
_AFTER_THE_FIRST_FRAME = 0.04  # seconds


class Arrival:
    """Other profiles are read in the background, and not until the first frame is out."""

    def __init__(self, game: Game) -> None:
        self._game, self._read_at = game, 0.0
        self._due: float | None = None
        self._job: Future[list[str]] | None = None

    def _begin(self) -> "Future[list[str]]":
        self._read_at = self._read_at or time.time()
        you, since = self._game.profile.name, self._game.profile.player.told_until
        self._job = self._job or self._game.worker.for_page(
            lambda: lines(you, since, dates.today())
        )
        return self._job

    def wait(self, seconds: float) -> None:
        with interruptible():
            wait([self._begin()], seconds)

    def take(self) -> list[Update] | None:
        profile, now = self._game.profile, self._game.clock()
        self._due = now + _AFTER_THE_FIRST_FRAME if self._due is None else self._due
        if not (self._job or now >= self._due) or not self._begin().done():
            return None
        if told := self._begin().result():
            with profile.changing():
                profile.player.told_until = self._read_at
        room = _MOST_LINES - bool(others_there(profile))
        return [Note(line, "accent", optional=True, waits=True) for line in told[:room]]


def lines(you: str, since: float, today: date) -> list[str]:
    """From the most telling."""
    now, before = results_on(today), results_on(today - timedelta(days=1))
    passings = [
        _passed(now[kind], you, since, f"today's {kind}")
        or _passed(before[kind], you, since, f"yesterday's {kind}")
        for kind in ("daily", "twist")
    ]
    finishes = [_finished(now[kind], you, since, kind) for kind in ("daily", "twist")]
    return list(filter(None, [*passings, _nights(now["shift"], you, since), *finishes]))


def _newly(results: list[Result], you: str, since: float) -> list[Result]:
    return [each for each in results if each.profile != you and each.finished_at > since]


def _passed(results: list[Result], you: str, since: float, where: str) -> str:
    if not (own := next((each for each in results if each.profile == you), None)):
        return ""
    later = _newly(results, you, max(since, own.finished_at))
    ahead = [each.profile for each in later if each.rank < own.rank]
    return f"{names(ahead)} passed you in {where}." if ahead else ""


def _finished(results: list[Result], you: str, since: float, kind: str) -> str:
    """For one who has yet to play it."""
    new = [each.profile for each in _newly(results, you, since)]
    if not new or any(each.profile == you for each in results):
        return ""
    best = results[0]
    who = ", and" if new == [best.profile] else f". The best, {shown_name(best.profile)},"
    return f"{names(new)} played today's {kind}{who} gave away {dollars(best.rank[0])}."


def _nights(results: list[Result], you: str, since: float) -> str:
    new = _newly(results, you, since)
    fates = [
        f"{shown_name(each.profile)} fell to {each.ended_by} at {clock(each.minute)}"
        if each.ended_by
        else f"{shown_name(each.profile)} was in bed by {clock(each.minute)}"
        for each in new[:2]
    ]
    more = f"; {len(new) - 2} more played" if new[2:] else ""
    return f"Tonight's shift: {', '.join(fates)}{more}." if new else ""
