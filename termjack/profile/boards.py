"""Everyone's ranked tries, and the boards that are made of them."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Generic, NamedTuple

from termjack.errors import Refusal
from termjack.profile import dates
from termjack.profile.guest_list import banned
from termjack.profile.ranking import ranked
from termjack.profile.results import month_of, read_month
from termjack.profile.tries import DAYS_TO_FINISH, KINDS, SHIFT, DailyTry, Kind, T
from termjack.store.paths import folders

MONTH_DAYS = 30
Folders = list[tuple[str, str]]
Everyone = dict[str, dict[str, T]]  # ranked tries, by profile and then by date


class Standing(NamedTuple, Generic[T]):
    profile: str
    place: int
    played: T


class MonthRow(NamedTuple):
    profile: str
    place: int
    days: int
    cost_cents: int
    net_cents: int


def days_to(last: date, count: int) -> list[date]:
    return [last - timedelta(days=n) for n in range(min(count, last.toordinal()))]


def all_tries(
    kind: Kind[T], days: Sequence[date], is_hurried: bool = False, among: Folders | None = None
) -> Iterator[tuple[str, dict[str, T]]]:
    """Each profile that has a ranked try on these days. A month that cannot be read is left out.

    One who `is_hurried`, as for a prompt, opens no file from before the day before them.
    """
    names = {month_of(day): list[str]() for day in days}
    for day in days:
        names[month_of(day)].append(day.isoformat())
    since = datetime.combine(min(days) - timedelta(days=1), time.min) if is_hurried else None
    changed = since.timestamp() if since else 0
    for profile, folder in folders() if among is None else among:
        found: dict[str, T] = {}
        for month, wanted in names.items():
            try:
                found |= read_month(folder, kind, month, wanted, changed)
            except (OSError, ValueError, Refusal):
                continue
        if tries := found and {day: each for day, each in found.items() if each.ranked}:
            yield profile, tries


def _unbanned() -> Folders:
    out = banned()
    return [(name, folder) for name, folder in folders() if name.lower() not in out]


def everyone(kind: Kind[T], days: Sequence[date], is_hurried: bool = False) -> Everyone[T]:
    """Without the banned."""
    return dict(all_tries(kind, days, is_hurried, _unbanned()))


def day_board(tries: Everyone[T], day: date) -> list[Standing[T]]:
    """Those who have finished, best first."""
    name = day.isoformat()
    found = [(who, own[name]) for who, own in tries.items() if name in own and own[name].is_done]
    order = ranked(found, lambda each: each[1].rank)
    return [Standing(who, place, played) for place, (who, played) in order]


def board_on(kind: Kind[T], day: date, is_hurried: bool = False) -> list[Standing[T]]:
    return day_board(everyone(kind, [day], is_hurried), day)


def shifts_in_play() -> set[str]:
    """The dates of the ranked tries that can still be finished."""
    recent = all_tries(SHIFT, days_to(dates.today(), DAYS_TO_FINISH + 1))
    return {day for _, tries in recent for day, played in tries.items() if played.is_open}


def leaders(board: Sequence[Standing[T]]) -> list[str]:
    return [row.profile for row in board if row.place == 1]


def leaders_on(day: date) -> dict[str, list[str]]:
    """Of each kind, in a hurry."""
    among = _unbanned()
    found = {kind.name: dict(all_tries(kind, [day], True, among)) for kind in KINDS}
    return {name: leaders(day_board(tries, day)) for name, tries in found.items()}


def month_board(tries: Everyone[DailyTry]) -> list[MonthRow]:
    """The most days first, and then the best."""
    rows = []
    for who, own in tries.items():
        if done := [each for each in own.values() if each.is_done]:
            cost, net = sum(each.cost for each in done), sum(each.net_cents for each in done)
            rows.append(MonthRow(who, 0, len(done), cost, net))
    order = ranked(rows, lambda row: (-row.days, row.cost_cents, -row.net_cents))
    return [row._replace(place=place) for place, row in order]
