"""A game's last words, which must not keep it alive on a link that nobody reads."""

import os
import sys
from typing import TextIO

from termjack.errors import Idle
from termjack.signals import time_limit

_PATIENCE = 2  # seconds


def last_words(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    try:
        with time_limit(_PATIENCE):
            print(text, file=stream, flush=True)
    except Idle:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
