"""The host's limits on guests, from guests.toml in the home."""

import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from termjack.errors import Failure, Refusal, explain, quote
from termjack.store.paths import NAME_RULE, home, is_name
from termjack.store.tables.keys import folded_keys
from termjack.store.tables.loading import FILE_LIMIT

FILE = "guests.toml"


class Limits(NamedTuple):
    profiles: int = 2000
    games: int = 60
    new_names_per_hour: int = 60
    reserved: Sequence[str] = ()  # for listed keys that have not played yet


def host_limits() -> Limits:
    """A wrong file keeps everyone out, since the usual limits may be far above the host's."""
    path = home() / FILE
    if not os.path.lexists(path):
        return Limits()
    from termjack.store.tables import lenient_toml

    try:
        if not path.is_file() or path.stat().st_size > FILE_LIMIT:
            raise Refusal(f"it is not a plain file of up to {FILE_LIMIT // 1024} KB; replace it")
        keys = folded_keys(lenient_toml.parse(path.read_bytes()))
        return Limits(**{key: _read(key, value) for key, value in keys.items()})
    except Refusal as refusal:
        raise Failure(f"the host must mend {FILE}: {refusal}") from None
    except OSError as error:
        raise Failure(f"the host must mend {FILE}: {explain(error)}") from None


def _read(key: str, value: object) -> Any:
    if key not in Limits._fields:
        raise Refusal(f"{quote(key)} is not a key; use {', '.join(Limits._fields)}")
    if key == "reserved":
        return _names(value)
    if not re.fullmatch("[0-9]{1,9}", digits := str(value).strip().replace(",", "")):
        raise Refusal(f"{key} is {quote(value)}; give a whole number, 0 or more")
    return int(digits)


def _names(value: object) -> list[str]:
    """No name has a space, a comma or a quotation mark, so those can only be between names."""
    items: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise Refusal('reserved is not a list of names; write reserved = ["ann", "bob"]')
    names = re.findall(r"""[^\s,;"'“”„‘’]+""", normalize("NFKC", " ".join(items)))
    for name in names:
        if not is_name(name):
            raise Refusal(f"reserved has {quote(name)}, which cannot be a name; use {NAME_RULE}")
    return names
