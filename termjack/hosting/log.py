"""The log of termjack host."""

import sys
from contextlib import suppress
from datetime import datetime

from termjack.errors import printable


def log(text: str) -> None:
    with suppress(OSError):  # a log that has gone away ends no game
        print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {printable(text)}", file=sys.stderr, flush=True)
