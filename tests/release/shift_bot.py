"""The names and types in the shift bot's JSON. Its cards may change between releases."""

import json
import subprocess
from collections import defaultdict

ARGS = "bot --shift --seed 8"
_MOST_LINES = 2000


def fields_in(value, path=""):
    """Each as `shift.offers[].line: str`. The keys of a hint's prices are lines, and no names."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields_in(inner, f"{path}.{'*' if path == '.hint.cents' else key}")
    elif isinstance(value, list):
        for inner in value:
            yield from fields_in(inner, f"{path}[]")
    else:
        kind = type(value).__name__
        yield f"{path[1:]}: {'number' if kind in ('int', 'float') else kind}"


def fields_of(command, **options):
    """By phase, over a night of taking the first offer and standing, with a hint and a mistake."""
    found, pipes = defaultdict(set), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, **options | {"text": True}) as bot:

        def send(line=None):
            if line:
                print(line, file=bot.stdin, flush=True)
            state = json.loads(bot.stdout.readline())
            found[state["phase"]].update(fields_in(state))
            return state

        state, met = send(), set()
        for _ in range(_MOST_LINES):
            if state["phase"] not in met:
                met.add(state["phase"])
                send("hint")
                send("nonsense")
            if state["phase"] == "over":
                break
            state = send("stand" if "stand" in state["legal"] else state["legal"][0])
    return {phase: sorted(fields) for phase, fields in found.items()}
