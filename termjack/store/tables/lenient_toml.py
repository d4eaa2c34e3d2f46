"""TOML as people save it. What is valid means just what `tomllib` says; the rest is mended."""

import json
import re
import tomllib
from typing import Any
from unicodedata import normalize

from termjack.errors import Refusal, printable, quote

_ASSIGNMENT = re.compile(r"([^=＝#]+)[=＝]\s*(.*)")
_UNQUOTED = re.compile(r"""([^\s"'\[{#][^"#\\]*)(#.*)?""")
_CURLY = re.compile('[“”‘]([^"]*)[“”’]\\s*(#.*)?')
_ITEM = re.compile(  # of a list or table: in any quotes, or a bare word between commas
    r"""["“”„]([^"“”]*)["“”]|['‘’]([^'‘’]*)['‘’]|(?<=[\[,])\s*([^\W\d][\w-]*)\s*(?=[,\]])"""
)
_OPENERS = ('"', "'", "[", "{")

# Limits far beyond any table's needs, and well short of what Python chokes on.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{30}}")
_HUGE = 10**400
_DEEPEST = 10
_CURE = "write one key = value on a line"


def parse(data: bytes) -> dict[str, Any]:
    try:
        text = data.decode(json.detect_encoding(data))
        if not _is_valid(text):
            text = "\n".join(_mended(line.strip()) for line in text.splitlines())
        keys = _loads(text)
    except UnicodeError:
        raise Refusal("it is not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{printable(str(error))[:100]}; {_CURE}") from None
    except RecursionError:
        raise Refusal(f"a value is nested too deeply; {_CURE}") from None
    except ValueError:  # from int(), which limits decimal digits only
        raise Refusal("a number is far too long; shorten it") from None
    for key, value in keys.items():
        _check_size(key, value)
    return keys


def _loads(text: str) -> dict[str, Any]:
    """tomllib takes time and memory by the square of a key's parts, so those are counted first."""
    if long_key := _LONG_KEY.search(text):
        raise Refusal(f"{quote(long_key[0])} has too many dotted parts; {_CURE}")
    return tomllib.loads(text)


def _check_size(key: str, value: object, depth: int = 0) -> None:
    """Refuse what `str` would fail on, so that any value can be read as text, or quoted."""
    if depth > _DEEPEST:
        raise Refusal(f"{quote(key)} is nested too deeply; {_CURE}")
    if isinstance(value, int) and abs(value) >= _HUGE:
        raise Refusal(f"the number in {quote(key)} is far too long; shorten it")
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check_size(key, item, depth + 1)


def _is_valid(text: str) -> bool:
    try:
        _loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _mended(line: str) -> str:
    """A line with plain spaces and signs, and quotes round a value that lacks them."""
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment:
        plain = normalize("NFKC", line)
        return (
            _items_quoted(plain) if re.fullmatch(r"""["“„'‘].*["“”'’][ ,\]]*""", plain) else plain
        )
    key, value = normalize("NFKC", assignment[1]), assignment[2]
    if _is_valid(f"{key}= {value}"):
        return f"{key}= {value}"
    plain = normalize("NFKC", value)
    bare = _CURLY.fullmatch(value) or _UNQUOTED.fullmatch(value)
    if bare and not plain.startswith(_OPENERS):
        return f'{key}= "{bare[1].strip()}"'
    if plain.startswith(("[", "{")) and not _is_valid(f"{key}= {plain}"):
        plain = _items_quoted(plain)
    return f"{key}= {plain}"


def _items_quoted(text: str) -> str:
    return _ITEM.sub(lambda item: f'"{"".join(item.groups(""))}"', text)
