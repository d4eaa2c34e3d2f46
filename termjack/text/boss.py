"""A dull screen of work. It is made up here, and no command is run."""

from random import Random

_PARTS = ["buffer", "config", "digest", "index", "journal", "parser", "queue", "schema", "socket"]
_FOLDERS = ["core", "io", "net", "report", "storage"]


def build_log(lines: int) -> list[str]:
    """The end of a compiler's log, stopped part of the way through a long build."""
    pick = Random(lines).choice
    return [
        f"[{max(1, 71 - (lines - line) // 3):3}%] Building C object "
        f"src/{pick(_FOLDERS)}/{pick(_PARTS)}_{pick(['read', 'write', 'check', 'sync'])}.c.o"
        for line in range(lines)
    ]
