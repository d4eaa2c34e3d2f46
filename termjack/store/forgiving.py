"""TOML as people save it. What is valid means just what `tomllib` says; the rest is mended."""

import json
import re
import tomllib
from typing import Any
from unicodedata import normalize

from termjack.errors import Refusal, printable

_ASSIGNMENT = re.compile(r"([^=＝#]+)[=＝]\s*(.*)")
_UNQUOTED = re.compile(r"""([^\s"'\[{#][^"#\\]*)(#.*)?""")
_CURLY = re.compile('[“”‘]([^"]*)[“”’]\\s*(#.*)?')
_OPENERS = ('"', "'", "[", "{")


def parse(data: bytes) -> dict[str, Any]:
    try:
        text = data.decode(json.detect_encoding(data))
        if not _is_valid(text):
            text = "\n".join(_mended(line.strip()) for line in text.splitlines())
        return tomllib.loads(text)
    except UnicodeError:
        raise Refusal("it is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{printable(str(error))[:100]}; write one key = value on a line") from None


def _is_valid(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _mended(line: str) -> str:
    """A line with plain spaces and signs, and quotes round a value that lacks them."""
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment:
        return normalize("NFKC", line)
    key, value = normalize("NFKC", assignment[1]), assignment[2]
    if _is_valid(f"{key}= {value}"):
        return f"{key}= {value}"
    plain = normalize("NFKC", value)
    bare = _CURLY.fullmatch(value) or _UNQUOTED.fullmatch(value)
    if bare and not plain.startswith(_OPENERS):
        return f'{key}= "{bare[1].strip()}"'
    return f"{key}= {plain}"
