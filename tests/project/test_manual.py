"""The manual is complete, and its examples run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from termjack.cli.options import COMMANDS, OPTIONS
from termjack.engine.moves import MOVE_WORDS
from termjack.engine.rules import Outcome
from termjack.profile.save import STORED_AS, Player
from termjack.profile.stored_table import StoredTable
from termjack.store.tables import keys, loading
from tests.support.company import join
from tests.support.drivers import ROOT, run, run_json
from tests.support.marks import first_quick
from tests.support.packaging import examples, manual, section
from tests.support.setups import resume, stack

GAME, FILES, HOSTING = "termjack.6", "termjack-files.5", "termjack-hosting.7"
ODDS = "termjack-odds.7"


def words(text):
    return set(re.findall(r"[\w?+-]+", text.replace("\\fP", " ")))


def tags(page, title):
    """The words that head the entries of a section."""
    return words(" ".join(re.findall(r"^\.TP\n\.\w+ (.*)", section(page, title), re.MULTILINE)))


def test_nothing_is_missing():
    assert set(COMMANDS) <= tags(GAME, "COMMANDS")
    options = tags(GAME, "OPTIONS") | tags(HOSTING, "ONE COMMAND") | tags(HOSTING, "GUESTS")
    assert {name for name in OPTIONS if "-" in name} <= options | tags(ODDS, "OPTIONS")
    offers = resume().offers()
    assert {key for o in offers for key in (o.fkey, o.key) if key} <= tags(GAME, "KEYS")
    assert set(loading.BUILT_IN) == tags(GAME, "TABLES")
    assert {*(o.word for o in join("north").offers() if o.word), *MOVE_WORDS} <= words(
        section(GAME, "LINE MODE")
    )
    assert {*keys.KEYS, "base"} == tags(FILES, "TABLE FILES")
    saved = {
        "format",
        "bankroll_cents",
        *StoredTable.__annotations__,
    }
    saved |= {STORED_AS.get(name, name) for name in Player.__annotations__}
    assert saved == tags(FILES, "THE SAVE")
    assert {*keys.WORDS, *MOVE_WORDS, *get_args(Outcome)} <= words(manual(FILES))


@pytest.mark.parametrize(
    "command",
    [
        "bank",
        "stats",
        "scores",
        "status",
        "history",
        "history --mistakes",
        "daily",
        "bot",
        "bot --match",
        "match",
        "shift",
        "bot --shift",
        "odds --hand T,8 --up T --chips 1000 --bet 500 --rival '1100 500 T 9'",
        "odds --hand 5,6 --up A --table vegas",
        "chart --indices --table ti85",
        "simulate --table ti85 --rounds 9 --spread 1:2",
    ],
)
def test_every_json_field_is_described(command):
    stack("TS 6H 3S TD KD")
    run("--plain", "1\nh\n")
    if command == "daily":
        run("daily --plain", "n\ns\n" * 20)
    fields = re.findall(
        r'"([a-z_]+)":', run(f"{command} --json", "bet 1\nbet 10\ndecline\nstand\n").stdout
    )
    assert fields
    assert set(fields) <= words(manual(FILES))


@pytest.mark.skipif(not shutil.which("mandoc"), reason="mandoc is not installed")
@pytest.mark.parametrize("page", [GAME, FILES, HOSTING, ODDS])
def test_lint(page):
    done = subprocess.run(["mandoc", "-Tlint", ROOT / "man" / page], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_games_own_page_is_short():
    assert len((ROOT / "man" / GAME).read_text().split()) < 4000


@pytest.mark.parametrize("page", first_quick(GAME, ODDS))
def test_the_example_commands_run(page):
    for line in examples(page, "EXAMPLES")[0].splitlines():
        assert run(line.removeprefix("termjack ")).returncode == 0


def test_the_example_table_loads(tmp_path):
    (path := tmp_path / "example.toml").write_text(examples(FILES, "TABLE FILES")[-1])
    assert run_json(f"tables {path}")["blackjack_pays"] == "6:5"


def test_the_example_bot_plays():
    (code,) = examples(FILES, "EXAMPLES")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    bankroll = subprocess.check_output([sys.executable, "-c", code], env=env, timeout=60)
    assert len(code.splitlines()) == 10
    assert 80_000 < int(bankroll) < 120_000


def test_the_readme_shows_the_real_table(start):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    capture = readme.split("```text\n")[1].split("```")[0].splitlines()
    game = start("--table vegas --speed instant --ascii --deal 'AS KH 7D 9C'").see("Stake $0")
    game.press("75\r").see("i Hint")
    assert [line.rstrip() for line in game.lines] == capture
    assert (ROOT / re.search(r"!\[.*\]\((.*)\)", readme)[1]).read_bytes().startswith(b"GIF")


def test_the_readme_lists_the_real_folders():
    code = (ROOT / "README.md").read_text(encoding="utf-8").split("## The code")[1]
    rows = "\n".join(re.findall(r"^\| `.*", code, re.MULTILINE))
    listed = {ROOT / "termjack" / name for name in re.findall(r"`(.*?)`", rows)}
    inits = [*ROOT.glob("termjack/*/__init__.py"), *ROOT.glob("termjack/*/*/__init__.py")]
    assert {init.parent for init in inits} <= listed
    assert [path for path in listed if not path.exists()] == []


def test_every_part_of_the_benchmark_has_its_figures():
    folder = ROOT / "tests" / "benchmark"
    parts = re.findall(r'^    "(.+)": ', (folder / "__main__.py").read_text(), re.MULTILINE)
    listed = re.findall(r"^\| `(.+?)` \|", (folder / "README.md").read_text(), re.MULTILINE)
    assert parts
    assert set(listed) == set(parts)
