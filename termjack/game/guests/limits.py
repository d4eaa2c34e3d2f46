"""The host's limits on guests, from guests.toml in the home."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from termjack.errors import Failure, Refusal, quote
from termjack.store.paths import home
from termjack.store.tables.keys import folded_keys
from termjack.store.tables.loading import FILE_LIMIT

_FILE = "guests.toml"


class Limits(NamedTuple):
    profiles: int = 2000
    games: int = 60
    new_names_per_hour: int = 60
    reserved: Sequence[str] = ()  # for listed keys that have not played yet


def host_limits() -> Limits:
    """A wrong file keeps everyone out, since the usual limits may be far above the host's."""
    path = home() / _FILE
    if not path.exists():
        return Limits()
    from termjack.store.tables import lenient_toml  # only a host with a file pays for this import

    try:
        if not path.is_file() or path.stat().st_size > FILE_LIMIT:
            raise Refusal(f"it is not a plain file of up to {FILE_LIMIT // 1024} KB; replace it")
        keys = folded_keys(lenient_toml.parse(path.read_bytes()))
        return Limits(**{key: _read(key, value) for key, value in keys.items()})
    except Refusal as refusal:
        raise Failure(f"the host must mend {_FILE}: {refusal}") from None


def _read(key: str, value: object) -> Any:
    if key not in Limits._fields:
        raise Refusal(f"{quote(key)} is not a key; use {', '.join(Limits._fields)}")
    if key == "reserved":
        if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
            raise Refusal('reserved is not a list of names; write reserved = ["ann", "bob"]')
        return value
    if not re.fullmatch("[0-9]{1,9}", digits := str(value).strip().replace(",", "")):
        raise Refusal(f"{key} is {quote(value)}; give a whole number, 0 or more")
    return int(digits)
