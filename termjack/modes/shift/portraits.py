"""The daemons' portraits."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from termjack.game.scene import Portrait
from termjack.modes.shift.content import Daemon, content

Mood = Literal["rest", "wins", "done"]


@cache
def _drawn() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("portraits.toml").read_text("utf-8"))


def portrait_of(daemon: Daemon, mood: Mood = "rest") -> Portrait:
    drawn, face = _drawn()[daemon.name], daemon.face
    eyes = {"wins": "^_^", "done": "x_x"}.get(mood, face[1:-1])
    pixels, colours = tuple(drawn[mood].split()), tuple(drawn["colours"].items())
    return Portrait(f"{face[0]}{eyes}{face[-1]}", pixels, colours)


def portrait_named(name: str, mood: Mood = "rest") -> Portrait:
    """A kept night may have a daemon whom this version lacks."""
    daemon = next((each for each in content().daemons.values() if each.name == name), None)
    return portrait_of(daemon, mood) if daemon else Portrait("(o_o)")
