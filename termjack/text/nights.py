"""Kept nights, as a list."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from termjack.profile.nights import KeptNight
from termjack.profile.shifts import clock

NO_NIGHTS = "No night has been finished yet."


def result(night: KeptNight) -> str:
    ending = night.ending
    if not ending.ended_by:
        return f"in bed {clock(ending.minute)}" + f" +{night.overtime}" * bool(night.overtime)
    return f"{'gave up' if ending.gave_up else ending.ended_by} {clock(ending.minute)}"


def when(night: KeptNight) -> str:
    """A date's night goes by that date."""
    with suppress(ValueError, OverflowError, OSError):
        return night.date or datetime.fromtimestamp(night.ending.finished_at).date().isoformat()
    return ""


def terms(night: KeptNight) -> str:
    if night.date:
        return "ranked" if night.ranked else "practice"
    return f"level {night.ending.level}"


def sentences(nights: Iterable[KeptNight]) -> Iterable[str]:
    for night in nights:
        pipeline = f": {' | '.join(night.ending.filters)}" * bool(night.ending.filters)
        fate = night.ending.fate.removeprefix("was ")
        yield f"{night.n}. {when(night)}, {terms(night)}, {fate}{pipeline}"
