"""Bringing an older save up to today's format, in memory. The next write makes it last.

A new field or rule key needs no step here: a field takes its default, and a rule key the value in
the table's own file. Add a step for anything that is renamed or changes its meaning. Raise FORMAT
in any release that stores more, so that an older game refuses the save and cannot strip it.
"""

from collections.abc import Callable
from typing import Any

from termjack.errors import Refusal

FORMAT = 5
_FORMATS = range(1, 1_000_000)  # anything else is damage

Data = dict[str, Any]


def _to_format_2(data: Data) -> Data:
    """A seat is now a chair at the table, and a player's own table outlasts sitting elsewhere."""
    own = {"name": data.get("table"), "keys": data.get("rules")}
    is_own = str(own["name"]).startswith("file:")
    return data | {"presence": data.get("seat"), "own_table": own if is_own else None}


def _to_format_3(data: Data) -> Data:
    """The table is stored as the shared one is: with a list of seats, and the round's events."""
    now = data.get("round")
    dealers = {key: now.get(key) for key in ("dealer", "dealt")} if isinstance(now, dict) else {}
    return data | dealers | {"seats": [{"number": 0, "round": now}], "events": []}


def _to_format_5(data: Data) -> Data:
    """A shift runs on a clock. One that is open is converted by the shift, which has the rules."""
    shifts = data.get("shifts")
    if not (isinstance(shifts, dict) and isinstance(old := shifts.get("open"), dict)):
        return data
    kept = {key: old[key] for key in ("date", "is_ranked") if key in old}
    opened = kept | {"is_begun": bool(old.get("lines")), "format_4": old}
    return data | {"shifts": shifts | {"open": opened}}


# From each format to the next. Format 4 only stores more.
_STEPS: dict[int, Callable[[Data], Data]] = {
    1: _to_format_2,
    2: _to_format_3,
    3: dict,
    4: _to_format_5,
}


def is_newer(data: object) -> bool:
    """Whether a stored file is from a game with a later format."""
    return isinstance(data, dict) and data.get("format") in _FORMATS[FORMAT:]


def upgraded(data: object) -> Data:
    """Raises Refusal for a newer game's save, and ValueError for one with no known format."""
    if not isinstance(data, dict) or data.get("format") not in _FORMATS:
        raise ValueError("format is missing or wrong")
    if is_newer(data):
        raise Refusal("the save is from a newer termjack, and is untouched; upgrade to open it")
    for version in range(int(data["format"]), FORMAT):
        data = _STEPS[version](data)
    return data
