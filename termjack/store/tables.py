"""Table files: TOML in, Rules out. The built-in tables are read the same way."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, get_args
from unicodedata import normalize

from termjack.engine.rules import OWN, Rules, ratio
from termjack.errors import Refusal, nearest, printable, quote

BUILT_IN = ("amiga", "ti85", "vegas", "downtown", "european")
FILE_LIMIT = 64 * 1024
KEYS = {field.name: field.type for field in fields(Rules) if field.name != "name"}
WORDS = ("deal", "hit", "stand", "double", "split", "surrender", "again", "oops", "shuffle", "push")

_ROOT = "vegas"
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_UNQUOTED = re.compile(r"""([\w\s-]+=\s*)([^\s"'\[{#][^"#\\]*)(#.*)?""")
_CURLY = re.compile('([^="\']+=\\s*)[“”‘]([^"]*)[“”’](\\s*(?:#.*)?)')


def load_table(choice: str | None = None) -> Rules:
    """The rules of a built-in table, of the table file at that path, or of the default table."""
    choice = BUILT_IN[0] if choice is None else choice
    if choice.lower() in BUILT_IN:
        return _built_in(choice.lower())
    path = Path(choice)
    try:
        with path.open("rb") as file:
            data = file.read(FILE_LIMIT + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", "bad name").lower()
        guess = nearest(choice.lower(), BUILT_IN, 0.7)
        cure = f"did you mean {guess}?" if guess else f"choose {', '.join(BUILT_IN)} or a file"
        raise Refusal(f"no table {quote(choice)} ({reason}); {cure}") from None
    try:
        if len(data) > FILE_LIMIT:
            raise Refusal(f"it is over {FILE_LIMIT // 1024} KB; check that it is a table file")
        return _inherit(OWN + printable(path.stem)[:30], _parse(data))
    except Refusal as error:
        raise Refusal(f"table file {quote(choice)}: {error}") from None


@cache
def _built_in(name: str) -> Rules:
    keys = _parse((Path(__file__).parent.parent / "tables" / f"{name}.toml").read_bytes())
    return rules_from(name, keys) if name == _ROOT else _inherit(name, keys)


def _parse(data: bytes) -> dict[str, Any]:
    """TOML, forgiving what people do to it: odd quotes, spaces and letter case."""
    import tomllib  # slow, and a usual start has its rules from the save

    try:
        lines = []
        for line in normalize("NFKC", data.decode(json.detect_encoding(data))).splitlines():
            if match := _CURLY.fullmatch(line.strip()) or _UNQUOTED.fullmatch(line.strip()):
                line = f'{match[1]}"{match[2].strip()}"'
            lines.append(line.strip())
        return _fold(tomllib.loads("\n".join(lines)))
    except UnicodeError:
        raise Refusal("it is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{printable(str(error))[:100]}; write one key = value on a line") from None


def _fold(keys: Mapping[str, Any]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for written, value in keys.items():
        if (key := written.lower().replace("-", "_")) in folded:
            raise Refusal(f"{quote(key)} is given twice; keep one")
        folded[key] = value
    return folded


def _inherit(name: str, keys: dict[str, Any]) -> Rules:
    base = str(keys.pop("base", _ROOT)).strip().lower()
    if base not in BUILT_IN:
        raise Refusal(f"base {quote(base)} is unknown; choose {', '.join(BUILT_IN)}")
    own = {"title": name.removeprefix(OWN), "about": ""}  # a base lends its rules, not its name
    return rules_from(name, keys_of(_built_in(base)) | own | keys)


def rules_from(name: str, keys: Mapping[str, Any]) -> Rules:
    """Rules from a value for every key of a table file."""
    if unknown := sorted(keys.keys() - KEYS):
        guess = nearest(unknown[0], [*KEYS, "base"])
        raise Refusal(f"unknown key {quote(unknown[0])}; did you mean '{guess}'?")
    if missing := sorted(KEYS.keys() - keys):
        raise Refusal(f"{missing[0]} is missing")
    return Rules(name, **{key: _read(key, value) for key, value in keys.items()})


def stored_rules(name: str, keys: Mapping[str, Any]) -> Rules:
    """Rules that were saved, perhaps by a game that had fewer keys."""
    own = name.startswith(OWN)
    if not own and name not in BUILT_IN:
        raise Refusal("its table is unknown")
    if KEYS.keys() - keys:
        keys = {**keys_of(_built_in(_ROOT if own else name)), **keys}
    return rules_from(name, keys)


def keys_of(rules: Rules) -> dict[str, Any]:
    """The inverse of rules_from, in values that TOML and JSON can hold."""
    keys = {key: getattr(rules, key) for key in KEYS}
    for key in keys:
        if key.endswith("_pays"):
            keys[key] = ratio(keys[key]) if keys[key] else False
    if isinstance(rules.reshuffle, int):
        keys["reshuffle"] = f"{rules.reshuffle}%"
    return keys | {"chips": list(rules.chips), "words": dict(rules.words)}


def _read(key: str, value: object) -> Any:
    """One key's value, as Rules holds it."""
    kind, text = KEYS[key], re.sub(r"[\s_–-]+", "-", str(value).strip().lower())
    if kind is str:
        wanted = "text"
        if isinstance(value, str):
            return value
    elif kind is bool:
        wanted = "true or false"
        if text in _SWITCH:
            return _SWITCH[text]
    elif kind is int:
        wanted = "a whole number"
        if re.fullmatch("-?[0-9]{1,9}", text):
            return int(text)
    elif key.endswith("_pays"):
        wanted = 'odds such as "3:2"'
        if match := re.fullmatch("([0-9]{1,6})-?(?::|/|to)-?([1-9][0-9]{0,5})", text):
            return Fraction(int(match[1]), int(match[2]))
        if kind is not Fraction and _SWITCH.get(text) is False:
            return None
    elif key == "reshuffle":
        wanted = 'a share such as "75%", or "ten-misses"'
        if match := re.fullmatch("([0-9]{1,3})-?%|ten-misses", text):
            return int(match[1]) if match[1] else text
    elif key == "chips":
        wanted = "a list of whole dollars, such as [1, 5, 25]"
        if isinstance(value, list) and all(type(chip) is int for chip in value):
            return tuple(sorted(value))
    elif key == "words":
        wanted = 'a table such as { stand = "Stick" }'
        if isinstance(value, dict) and all(isinstance(word, str) for word in value.values()):
            if unknown := sorted((words := _fold(value)).keys() - WORDS):
                guess = nearest(unknown[0], WORDS)
                raise Refusal(f"unknown key {quote(unknown[0])} in words; did you mean '{guess}'?")
            return tuple(words.items())
    else:
        wanted = " or ".join(f'"{choice}"' for choice in get_args(kind))
        if (text := text.replace("-to-", "-")) in get_args(kind):
            return text
    raise Refusal(f"{key} cannot be {quote(value)}; write {wanted}")
