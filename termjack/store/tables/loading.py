"""Table files: TOML in, Rules out. The built-in tables are read the same way."""

import errno
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from termjack.engine.rules import OWN, SHARED, Rules
from termjack.errors import Failure, Refusal, explain, nearest, printable, quote
from termjack.store.paths import home
from termjack.store.tables.keys import KEYS, folded_keys, keys_of, rules_from, tidy

BUILT_IN = ("amiga", "ti85", "vegas", "downtown", "european")
FILE_LIMIT = 64 * 1024
MOST_HOME_TABLES = 50

LOOKS = ("title", "about", "chips", "words", "theme")  # keys that do not bear on play
_ROOT = "vegas"
_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG)


def load_table(choice: str | None = None) -> Rules:
    """A built-in table, the table file at that path, one that the home keeps, or the default."""
    choice = BUILT_IN[0] if choice is None else choice
    if choice.lower() in BUILT_IN:
        return _built_in(choice.lower())
    if not os.path.isfile(choice):
        for path in _home_files():
            names = (path.stem, path.name, _name_for(path), _name_for(path).removeprefix(OWN))
            if choice.lower() in map(str.lower, names):
                return read_home_file(path)
    return _read_file(Path(choice), choice)


class TableList(NamedTuple):
    """What is in the home's folder of tables."""

    tables: list[Rules]
    faults: dict[str, str]  # by file name


def home_tables() -> TableList:
    kept, paths = TableList([], {}), _home_files()
    for path in paths[:MOST_HOME_TABLES]:
        try:
            kept.tables.append(read_home_file(path))
        except Refusal as refusal:
            kept.faults[printable(path.name)] = str(refusal)
    if extra := paths[MOST_HOME_TABLES:]:
        fault = f"only {MOST_HOME_TABLES} files in tables/ are read; keep fewer"
        kept.faults[f"{len(extra)} more"] = fault
    return kept


def _home_files() -> list[Path]:
    """Hidden files are left out, as editors and file managers make them."""
    try:
        paths = sorted((home() / "tables").iterdir())
    except (OSError, Failure):
        return []
    return [path for path in paths if path.suffix.lower() == ".toml" and path.name[0] != "."]


def read_home_file(path: Path) -> Rules:
    """A fault names only the file, as guests are not told where the home is."""
    if not os.path.isfile(path):  # a pipe would never be read to its end
        raise Refusal(f"table file {quote(path.name)} is not a plain file; remove it")
    return _read_file(path, path.name)


def _name_for(path: Path) -> str:
    return OWN + printable(path.stem)[:30]


def _read_file(path: Path, choice: str) -> Rules:
    try:
        with path.open("rb") as file:
            data = file.read(FILE_LIMIT + 1)
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno not in _NO_SUCH_FILE:
            raise Refusal(f"table file {quote(choice)} cannot be read: {explain(error)}") from None
        reason = getattr(error, "strerror", "bad name").lower()
        guess = nearest(choice.lower(), BUILT_IN)
        cure = f"did you mean {guess}?" if guess else f"choose {', '.join(BUILT_IN)} or a file"
        raise Refusal(f"no table {quote(choice)} ({reason}); {cure}") from None
    try:
        if len(data) > FILE_LIMIT:
            raise Refusal(f"it is over {FILE_LIMIT // 1024} KB; check that it is a table file")
        return _inherit(_name_for(path), _parse(data))
    except Refusal as error:
        raise Refusal(f"table file {quote(choice)}: {error}") from None


@cache
def _built_in(name: str) -> Rules:
    keys = _parse(Path(__file__).with_name(f"{name}.toml").read_bytes())
    return rules_from(name, keys) if name == _ROOT else _inherit(name, keys)


def _parse(data: bytes) -> dict[str, Any]:
    # tomllib is slow to import, and a usual start has the save's rules.
    from termjack.store.tables import lenient_toml

    return folded_keys(lenient_toml.parse(data))


def _inherit(name: str, keys: dict[str, Any]) -> Rules:
    base = tidy(keys.pop("base", _ROOT))
    if base not in BUILT_IN:
        raise Refusal(f"base {quote(base)} is unknown; choose {', '.join(BUILT_IN)}")
    own = {"title": name.removeprefix(OWN), "about": ""}  # a base lends its rules, not its name
    return rules_from(name, keys_of(_built_in(base)) | own | keys)


def stored_rules(name: str, keys: Mapping[str, Any]) -> Rules:
    """Rules that were saved, perhaps by a game that had fewer keys."""
    own = name.startswith(OWN) or name == SHARED
    if not own and name not in BUILT_IN:
        raise Refusal("its table is unknown")
    if KEYS.keys() - keys:
        keys = {**keys_of(_built_in(_ROOT if own else name)), **keys}
    return rules_from(name, keys)


def unusual_keys(rules: Rules) -> dict[str, Any]:
    """The rules of play that differ from the root table's. `stored_rules` reads them back."""
    usual = keys_of(_built_in(_ROOT))
    return {k: value for k, value in keys_of(rules).items() if value != usual[k] and k not in LOOKS}
