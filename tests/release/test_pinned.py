"""Today's game against each recorded release. It may add fields, and change nothing."""

import json
import shutil
import sys

import pytest

from tests.support.drivers import ROOT, run

RELEASES = sorted((ROOT / "tests/fixtures").glob("release-*"))
CORRECTED = {
    # It counted $12.50 of lost insurance as still on the table.
    ("release-1.0.0", "bank"): [{"bankroll_cents": 92_250, "on_table_cents": 5_000}],
}
# Matches were longer before 1.3.0, and one that was saved then must play on as it would have.
_LONGER = "from termjack.engine.match import Match; Match.begin.__func__.__defaults__ = (12,)"
AT_TWELVE = [sys.executable, "-c", f"{_LONGER}; import termjack.cli; exit(termjack.cli.main())"]


def is_slow(release, label):
    """The releases before the last, and what needs a chart of its own."""
    return release in RELEASES[:-1] or "--mistakes" in label or "simulate --table reno" in label


def recorded(name, label):
    return [
        pytest.param(
            release,
            record,
            id=f"{release.name} {record[label]}",
            marks=[pytest.mark.slow] * is_slow(release, record[label]),
        )
        for release in RELEASES
        for record in map(json.loads, (release / name).read_text().splitlines())
    ]


def without_additions(found, pinned):
    """What was found, less any fields that the release did not have."""
    if isinstance(found, dict) and isinstance(pinned, dict):
        return {key: without_additions(found[key], pinned[key]) for key in found if key in pinned}
    if isinstance(found, list) and isinstance(pinned, list) and len(found) == len(pinned):
        return list(map(without_additions, found, pinned))
    if isinstance(found, float) and found == pytest.approx(pinned, abs=1e-9):
        return pinned
    return found


def json_lines(args, typed="", **options):
    done = run(args, typed, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_only_added_fields_are_forgiven():
    pinned = [{"kept": 1, "inner": {"kept": [1]}}]
    added = [{"kept": 1, "new": 2, "inner": {"kept": [1], "new": 2}}]
    assert without_additions(added, pinned) == pinned
    for changed in ([{"kept": 1}], [{"kept": 1, "inner": {"kept": [1, 2]}}], [*pinned, *pinned]):
        assert without_additions(changed, pinned) != pinned


@pytest.mark.parametrize(("release", "game"), recorded("bot.jsonl", "args"))
def test_the_bot_plays_the_same_game(home, release, game):
    shutil.copytree(release / "home", home, dirs_exist_ok=True)
    is_older = release.name < "release-1.3.0"
    options = {"command": AT_TWELVE} if "--match" in game["args"] and is_older else {}
    states = json_lines(game["args"], "\n".join(game["lines"]), **options)
    kept = [pinned and state for state, pinned in zip(states, game["states"], strict=True)]
    assert without_additions(kept, game["states"]) == game["states"]


@pytest.mark.parametrize(("release", "command"), recorded("commands.jsonl", "args"))
def test_a_command_gives_the_same_json(home, release, command):
    shutil.copytree(release / "home", home, dirs_exist_ok=True)
    options = {"cwd": home} if ".toml" in command["args"] else {}  # which costs a new Python
    found = json_lines(f"{command['args']} --json", **options)
    pinned = CORRECTED.get((release.name, command["args"]), command["json"])
    assert without_additions(found, pinned) == pinned


@pytest.mark.parametrize(("release", "ending"), recorded("played-on.jsonl", "profile"))
def test_an_open_round_plays_on_to_the_same_end(home, release, ending):
    shutil.copytree(release / "home", home, dirs_exist_ok=True)
    said = run(f"--plain --profile {ending['profile']}", ending["typed"]).stdout
    assert "Welcome back" in said
    assert "damaged" not in said
    history = json_lines(f"history --all --json --profile {ending['profile']}")
    pinned = [{key: entry[key] for key in entry if key != "time"} for entry in ending["history"]]
    assert without_additions(history, pinned) == pinned
