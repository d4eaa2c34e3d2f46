"""Record a release as fixtures: python -m tests.release.record COMMIT FOLDER

It drives that commit's program from outside, so it needs nothing from today's source.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.release.source import extract

TABLES = ["amiga", "ti85", "vegas", "downtown", "european"]
OWN_TABLE = """\
base = "european"
title = "The kitchen"
blackjack_pays = "6:5"
surrender = true
words = { stand = "Stay" }
"""
BOT_GAMES = {
    "--seed 1": 130,  # enough moves to reach the cut card at six decks
    "--seed -20 --money 40": 40,  # goes broke
    "--seed 3 --deal 'AH AC AD 9D QS KS 8S 6H 8D TS 8H 3S'": 30,
}
COMMANDS = [
    "bank",
    "bank --profile second",
    "stats",
    "stats --table vegas",
    "stats --profile second",
    "history --all",
    "history --last 3",
    "history --all --profile second",
    "scores",
    "tables",
    "tables kitchen.toml",
    "odds --table vegas --hand 'T 6' --up T",
    "odds --table european --hand '8 8' --up A --unseen 9,9,9,9,9,9,9,9,9,40",
    "chart --table ti85",
    "chart --table vegas",
    "edge --table ti85",
    "simulate --table ti85 --rounds 25000 --seed 7",
    "simulate --table vegas --rounds 5000 --seed 7",
]
PLAY_ON = {"default": "double\nstand\n10\nstand\n", "second": "insure\nstand\n"}


class Release:
    def __init__(self, source, home):
        self.home = home
        self.options = {
            "cwd": home,
            "env": os.environ | {"PYTHONPATH": str(source), "TERMJACK_HOME": str(home)},
            "text": True,
        }

    def command(self, args):
        return [sys.executable, "-m", "termjack", *shlex.split(args)]

    def run(self, args, typed=""):
        return subprocess.check_output(self.command(args), input=typed, **self.options)

    def json_lines(self, args):
        return [json.loads(line) for line in self.run(f"{args} --json").splitlines()]

    def play(self, profile, table, cards, typed):
        """Play in line mode, on the save, with these cards on top of the shoe."""
        self.run(f"--plain --profile {profile} --table {table}")
        folder = self.home if profile == "default" else self.home / "profiles" / profile
        save = json.loads((folder / "save.json").read_text())
        for card in cards.split():
            save["shoe"]["cards"].remove(card)
        save["shoe"]["cards"] += reversed(cards.split())
        save["seat"] = "seated"  # as after a dropped connection, which keeps the shoe
        (folder / "save.json").write_text(json.dumps(save))
        self.run(f"--plain --profile {profile}", typed)

    def bot_game(self, args, length):
        """Lines for the bot, mostly legal, and every state that it printed."""
        random, lines = Random(args), []
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(self.command(args), **pipes, **self.options) as bot:
            states = [json.loads(bot.stdout.readline())]
            for _ in range(length):
                lines.append(choose(states[-1], random))
                print(lines[-1], file=bot.stdin, flush=True)
                states.append(json.loads(bot.stdout.readline()))
        return {"args": args, "lines": lines, "states": states}


def choose(state, random):
    if random.random() < 0.05:
        return random.choice(["split", "double", "surrender", "insure", "shuffle", "bet 5000"])
    if "bet" in state["legal"]:
        return f"bet {min(random.choice([1, 5, 15]), state['bankroll_cents'] // 100)}"
    return "split" if "split" in state["legal"] else random.choice(state["legal"])


def live_in(release):
    """Two careers, each left in the middle of a round."""
    (release.home / "kitchen.toml").write_text(OWN_TABLE)
    play = release.play
    play("default", "amiga", "AS 9H JS 9D  AH AD KS KD", "coach on\n15\n15\ninsure\n")
    play("default", "ti85", "2S 9H 3S 9D 4S 2D 3D", "5\nh\nh\nh\ndrill pairs\ns\ns\nh\nback\n")
    release.run("bank --set 20")
    play("default", "vegas", "TS 9H 7S 9D", "20\ns\nrebuy\n")
    play("default", "kitchen.toml", "TS TH 6S 9D", "coach off\n10\nsurrender\ncoach on\n")
    play("default", "vegas", "TS 6H 3S TD KD  8S AH 8D 6C 3C KD 9S", "10\nh\n25\ninsure\nsplit\n")
    play("second", "downtown", "8S 6H 8D TS 8H 3S 2C 9D KD", "count on\n50\np\np\ns\ns\ns\n")
    play("second", "kitchen.toml", "AS 9H KS 9D  TS AH 9S KD", "5\n5\n")


def write_lines(path, records):
    path.write_text("".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records))


def record(commit, folder):
    with tempfile.TemporaryDirectory() as scratch:
        (home := Path(scratch, "home")).mkdir()
        release = Release(extract(commit, Path(scratch, "source")), home)
        live_in(release)
        shutil.copytree(home, folder / "home", ignore=shutil.ignore_patterns("cache"))
        answers = [{"args": args, "json": release.json_lines(args)} for args in COMMANDS]
        write_lines(folder / "commands.jsonl", answers)

        endings = []
        for profile, typed in PLAY_ON.items():
            release.run(f"--plain --profile {profile}", typed)
            history = release.json_lines(f"history --all --profile {profile}")
            endings.append({"profile": profile, "typed": typed, "history": history})
        write_lines(folder / "played-on.jsonl", endings)

        games = [
            release.bot_game(f"bot --table {table} {options}", length)
            for table in TABLES
            for options, length in BOT_GAMES.items()
        ]
        write_lines(folder / "bot.jsonl", games)


if __name__ == "__main__":
    record(sys.argv[1], Path(sys.argv[2]))
