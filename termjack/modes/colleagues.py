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
from termjack.modes.shift.progress import may_play_tonight
from termjack.profile import dates
from termjack.profile.boards import Standing, day_board, days_to, everyone, leaders
from termjack.profile.tries import DAILY, SHIFT, TWIST, DailyTry, ShiftTry, T
from termjack.profile.week import last_weeks_winners, monday_of
from termjack.signals import interruptible
from termjack.store.paths import shown_name
from termjack.text.layout import plural

_TONIGHT = "Tonight's shift:"
_MOST_LINES = 3  # with the one that says who is at the table
_AFTER_THE_FIRST_FRAME = 0.04  # seconds


class Arrival:
    """Other profiles are read in the background, and not until the first frame is out."""

    def __init__(self, game: Game) -> None:
        self._game, self._read_at = game, 0.0
        self._due: float | None = None
        self._job: Future[tuple[str, list[str]]] | None = None

    def _begin(self) -> "Future[tuple[str, list[str]]]":
        self._read_at = self._read_at or time.time()
        you, since = self._game.profile.name, self._game.profile.player.told_until
        self._job = self._job or self._game.worker.for_page(
            lambda: (_last_week(dates.today(), you), lines(you, since, dates.today()))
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
        last_week, told = self._begin().result()
        # A try that is finished late can change the winner, who is then named again.
        week_news = f"{monday_of(dates.today())} {last_week}"
        if last_week and week_news != profile.player.week_told:
            told = [last_week, *told]
            profile.player.week_told = week_news
        if told:
            with profile.changing():
                profile.player.told_until = self._read_at
        room, may_join = _MOST_LINES - bool(others_there(profile)), may_play_tonight(profile)
        return [_note(line, may_join) for line in told[:room]]


def _note(line: str, may_join: bool) -> Note:
    invites = may_join and line.startswith(_TONIGHT)
    typed = f"{line} Type shift tonight to join them." if invites else line
    return Note(line, "accent", optional=True, waits=True, typed=typed)


def lines(you: str, since: float, today: date) -> list[str]:
    """From the most telling."""
    passings, finishes, yesterday = [], [], today - timedelta(days=1)
    for kind in (DAILY, TWIST):
        tries = everyone(kind, days_to(today, 2))
        now, before = day_board(tries, today), day_board(tries, yesterday)
        passings.append(
            _passed(now, you, since, f"today's {kind.name}")
            or _passed(before, you, since, f"yesterday's {kind.name}")
        )
        finishes.append(_finished(now, you, since, kind.name))
    nights = everyone(SHIFT, days_to(today, 2))
    tonight = _nights(day_board(nights, today), you, since)
    last_night = _last_night(day_board(nights, yesterday), you) if since < _start_of(today) else ""
    return list(filter(None, [*passings, tonight, last_night, *finishes]))


def _start_of(day: date) -> float:
    return time.mktime(day.timetuple())


def _who(winners: list[str], you: str) -> str:
    return "You" if winners == [you] else names(winners)


def _last_week(today: date, you: str) -> str:
    if not (rows := last_weeks_winners(today)):
        return ""
    winners = _who([row.profile for row in rows], you)
    return f"{winners} won last week's night shifts, with {plural(rows[0].points, 'point')}."


def _last_night(board: list[Standing[ShiftTry]], you: str) -> str:
    if all(row.profile == you for row in board):
        return ""
    fate = board[0].played.ending.fate.removeprefix("was ")
    return f"{_who(leaders(board), you)} led yesterday's shift: {fate}."


def _newly(board: list[Standing[T]], you: str, since: float) -> list[Standing[T]]:
    return [row for row in board if row.profile != you and row.played.finished_at > since]


def _passed(board: list[Standing[DailyTry]], you: str, since: float, where: str) -> str:
    if not (own := next((row for row in board if row.profile == you), None)):
        return ""
    later = _newly(board, you, max(since, own.played.finished_at))
    ahead = [row.profile for row in later if row.place < own.place]
    return f"{names(ahead)} passed you in {where}." if ahead else ""


def _finished(board: list[Standing[DailyTry]], you: str, since: float, kind: str) -> str:
    """For one who has yet to play it."""
    new = [row.profile for row in _newly(board, you, since)]
    if not new or any(row.profile == you for row in board):
        return ""
    best = board[0]
    who = ", and" if new == [best.profile] else f". The best, {shown_name(best.profile)},"
    return f"{names(new)} played today's {kind}{who} gave away {dollars(best.played.cost)}."


def _nights(board: list[Standing[ShiftTry]], you: str, since: float) -> str:
    new = _newly(board, you, since)
    fates = [f"{shown_name(row.profile)} {row.played.ending.fate}" for row in new[:2]]
    more = f"; {len(new) - 2} more played" if new[2:] else ""
    ahead = f"; {names(leaders(board))} in the lead" if new and board[0] not in new else ""
    return f"{_TONIGHT} {', '.join(fates)}{more}{ahead}." if new else ""
