"""The keys of a table file: from their values to Rules, and back."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import fields
from fractions import Fraction
from typing import Any, get_args
from unicodedata import normalize

from termjack.engine.money import DOLLAR, parse_dollars
from termjack.engine.rules import Rules, ratio
from termjack.engine.validate_rules import validate_rules
from termjack.errors import Refusal, nearest, quote

KEYS = {field.name: field.type for field in fields(Rules) if field.name != "name"}
WORDS = ("deal", "hit", "stand", "double", "split", "surrender", "again", "oops", "shuffle", "push")

_TWO_CARD_TOTALS = range(4, 21)
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def rules_from(name: str, keys: Mapping[str, Any]) -> Rules:
    """Rules from a value for every key of a table file."""
    if unknown := sorted(keys.keys() - KEYS):
        cure = _suggestion(unknown[0], [*KEYS, "base"]) or "man termjack-files lists the keys"
        raise Refusal(f"unknown key {quote(unknown[0])}; {cure}")
    if missing := sorted(KEYS.keys() - keys):
        raise Refusal(f"{missing[0]} is missing")
    rules = Rules(name, **{key: _read(key, value) for key, value in keys.items()})
    validate_rules(rules)
    return rules


def keys_of(rules: Rules) -> dict[str, Any]:
    """The inverse of rules_from, in values that TOML and JSON can hold."""
    keys = {key: getattr(rules, key) for key in KEYS}
    for key in keys:
        if key.endswith("_pays"):
            keys[key] = ratio(keys[key]) if keys[key] else False
    keys |= {"min_bet": rules.min_bet or False, "max_bet": rules.max_bet or False}
    totals = rules.double_on
    keys["double_on"] = f"{totals[0]}-{totals[-1]}" if totals else "any"
    if isinstance(rules.reshuffle, int):
        keys["reshuffle"] = f"{rules.reshuffle}%"
    return keys | {"chips": list(rules.chips), "words": dict(rules.words)}


def folded_keys(keys: Mapping[str, Any]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for written, value in keys.items():
        if (key := normalize("NFKC", written).lower().replace("-", "_")) in folded:
            raise Refusal(f"{quote(key)} is given twice; keep one")
        folded[key] = value
    return folded


def _suggestion(key: str, known: Iterable[str]) -> str:
    guess = nearest(key, known)
    return f"did you mean '{guess}'?" if guess else ""


def tidy(value: object) -> str:
    """A value that is not free text, with its case, spacing and dashes made uniform."""
    return re.sub(r"[\s_–-]+", "-", normalize("NFKC", str(value)).strip().lower())


class _Unfit(Exception):
    """A value is not what its key takes. The message says what that is."""


def _read(key: str, value: object) -> Any:
    """One key's value, as Rules holds it."""
    kind = KEYS[key]
    try:
        if read := _READERS.get(key) or _READERS.get(kind):
            return read(value)
        return _choice(value, get_args(kind))
    except _Unfit as wanted:
        raise Refusal(f"{key} cannot be {quote(value)}; write {wanted}") from None


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        raise _Unfit("text")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _switch(value: object) -> bool:
    if tidy(value) not in _SWITCH:
        raise _Unfit("true or false")
    return _SWITCH[tidy(value)]


def _whole_number(value: object) -> int:
    match = re.fullmatch(r"([-+]?[0-9]{1,9})(\.0)?", tidy(value))
    if not match:
        raise _Unfit("a whole number")
    return int(match[1])


def _limit(value: object) -> int | None:
    if _SWITCH.get(tidy(value)) is False:
        return None
    with suppress(Refusal):
        cents = parse_dollars(tidy(value).replace("$-", "$"))
        if not cents % DOLLAR:
            return cents // DOLLAR
    raise _Unfit("whole dollars, or false for no limit")


def _odds(value: object) -> Fraction:
    match = re.fullmatch("([0-9]{1,6})-?(?::|/|to)-?([1-9][0-9]{0,5})", tidy(value))
    if not match:
        raise _Unfit('odds such as "3:2"')
    return Fraction(int(match[1]), int(match[2]))


def _odds_or_off(value: object) -> Fraction | None:
    return None if _SWITCH.get(tidy(value)) is False else _odds(value)


def _reshuffle(value: object) -> int | str:
    match = re.fullmatch("([0-9]{1,3})-?%|always|ten-misses", tidy(value))
    if not match:
        raise _Unfit('a share such as "75%", "always" or "ten-misses"')
    return int(match[1]) if match[1] else match[0]


def _totals(value: object) -> range | None:
    if tidy(value) == "any":
        return None
    match = re.fullmatch("(?:hard-)?([0-9]{1,2})(?:-(?:to-)?([0-9]{1,2}))?", tidy(value))
    totals = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not set(totals) & set(_TWO_CARD_TOTALS) or totals[-1] > 21:
        raise _Unfit('"any", or hard totals that two cards can make, lowest first, as in "8-11"')
    return totals


def _surrender(value: object) -> bool | str:
    if tidy(value) in ("early", "early-ten"):
        return tidy(value)
    switch = _SWITCH | {"late": True}
    if tidy(value) not in switch:
        raise _Unfit('true, false, "early" or "early-ten"')
    return switch[tidy(value)]


def _chips(value: object) -> tuple[int, ...]:
    with suppress(_Unfit):
        if isinstance(value, list):
            return tuple(sorted(map(_whole_number, value)))
    raise _Unfit("a list of whole dollars, such as [1, 5, 25]")


def _words(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict) or any(isinstance(word, list | dict) for word in value.values()):
        raise _Unfit('a table such as { stand = "Stick" }')
    words = folded_keys(value)
    if unknown := sorted(words.keys() - WORDS):
        cure = _suggestion(unknown[0], WORDS) or f"choose from {', '.join(WORDS)}"
        raise Refusal(f"unknown key {quote(unknown[0])} in words; {cure}")
    return tuple((key, _text(word)) for key, word in words.items())


def _choice(value: object, choices: tuple[str, ...]) -> str:
    text = tidy(value).replace("-to-", "-")
    if text not in choices:
        raise _Unfit(" or ".join(f'"{choice}"' for choice in choices))
    return text


# By a key's name, or else by its type in Rules.
_READERS: dict[object, Callable[[object], Any]] = {
    str: _text,
    bool: _switch,
    int: _whole_number,
    int | None: _limit,
    Fraction: _odds,
    Fraction | None: _odds_or_off,
    "reshuffle": _reshuffle,
    "double_on": _totals,
    "surrender": _surrender,
    "chips": _chips,
    "words": _words,
}
