"""Record a release as fixtures: python -m tests.release.record COMMIT FOLDER

It drives that commit's program from outside, so it needs nothing from today's source. What is done
here is for the newest release: each older one was recorded by this file as it then was.
"""

import compileall
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from tests.release import club, nights, shift_bot
from tests.release.source import extract, join_as_released

NOT_KEPT = shutil.ignore_patterns("cache", ".*")
TABLES = ["amiga", "ti85", "vegas", "downtown", "european", "reno"]
KEPT_TABLE = """\
title = "Reno"
decks = 2
reshuffle = "always"
peek = "ten"
original_bets_only = true
surrender = "early"
double_on = "8-11"
charlie_pays = "1:1"
charlie_cards = 6
max_bet = 100
"""
OWN_TABLE = """\
base = "european"
title = "The kitchen"
blackjack_pays = "6:5"
surrender = true
words = { stand = "Stay" }
"""
BOT_GAMES = {
    "--seed 3": 15,
    "--seed 4 --deal 'TS KH 6S AD 5S AH 6H KD'": 5,
}
BOT_MATCHES = ["--seed 1", "--seed 2 --stop 3", "--seed 3 --stop 5"]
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
    "odds --table reno --hand '9 5' --up T --true-count 2",
    "chart --table ti85 --indices",
    "edge --table ti85",
    "simulate --table ti85 --rounds 25000 --seed 7 --spread 1:2,3:6 --bankroll 200",
    "simulate --table reno --rounds 2000 --seed 7",
    "history --mistakes",
    "history --profile third",
    "who",
]
PLAY_ON = {
    "default": "double\nstand\n10\nstand\n",
    "second": "surrender\n",
    "third": "double\nstand\n",
}
COMPANY = ["north", "east", "west"]
COMPANY_PLAYS_ON = [
    ("west", ""),  # is paid
    ("west", ""),  # and not again
    ("north", "double\nstand\n"),
    ("east", "hit\nstand\n"),  # which ends the round
    ("north", ""),
]


class Release:
    def __init__(self, source, home):
        self.source, self.home = source, home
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
        stack(folder / "save.json", cards, presence="seated")  # as after a dropped connection
        self.run(f"--plain --profile {profile}", typed)

    def join(self, profile, cards, typed):
        self.run(f"join --plain --profile {profile}")
        stack(self.home / "shared/table.json", cards)
        self.run(f"join --plain --profile {profile}", typed)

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

    def bot_match(self, args):
        """Into a second match. Each state repeats the log, so most are left out."""
        game = self.bot_game(f"bot --match {args}", 60)
        end = [state["phase"] for state in game["states"]].index("over")
        kept = {0, 1, 2, end, end + 1}
        states = [game["states"][at] if at in kept else None for at in range(end + 2)]
        return game | {"lines": game["lines"][: end + 1], "states": states}


def stack(path, cards, **changes):
    stored = json.loads(path.read_text())
    for card in cards.split():
        stored["shoe"]["cards"].remove(card)
    stored["shoe"]["cards"] += reversed(cards.split())
    path.write_text(json.dumps(stored | changes))


def choose(state, random):
    if random.random() < 0.05:
        return random.choice(["split", "double", "surrender", "insure", "shuffle", "bet 5000"])
    if "bet" in state["legal"] and "match" in state:
        return f"bet {min(random.choice([10, 50, 200]), state['match']['max_bet_cents'] // 100)}"
    if "bet" in state["legal"]:
        return f"bet {min(random.choice([1, 5, 15]), state['bankroll_cents'] // 100)}"
    return "split" if "split" in state["legal"] else random.choice(state["legal"])


def live_in(release):
    """Three careers, each left in the middle of a round."""
    (release.home / "kitchen.toml").write_text(OWN_TABLE)
    (release.home / "tables").mkdir()
    (release.home / "tables/reno.toml").write_text(KEPT_TABLE)
    (release.home / "shared.toml").write_text("min_bet = 5\nmax_bet = 200\n")
    release.run("daily --plain", "no\nstand\n" * 20)
    release.run("daily --plain --profile second", "no\nstand\n" * 3)
    release.run("drill indices --table ti85 --plain", "stand\n" * 6)
    play = release.play
    play("default", "amiga", "AS 9H JS 9D  AH AD KS KD", "coach on\n15\n15\ninsure\n")
    play("default", "ti85", "2S 9H 3S 9D 4S 2D 3D", "5\nh\nh\nh\ndrill pairs\ns\ns\nh\nback\n")
    release.run("bank --set 20")
    play("default", "vegas", "TS 9H 7S 9D", "20\ns\nrebuy\n")
    play("default", "kitchen.toml", "TS TH 6S 9D", "coach off\n10\nsurrender\ncoach on\n")
    play("default", "vegas", "TS 6H 3S TD KD  8S AH 8D 6C 3C KD 9S", "10\nh\n25\ninsure\nsplit\n")
    play("second", "downtown", "8S 6H 8D TS 8H 3S 2C 9D KD", "count on\n50\np\np\ns\ns\ns\n")
    play("second", "kitchen.toml", "AS 9H KS 9D", "5\n")
    play("second", "reno", "5S AH 6S KD 9D", "check on\n10\nno\ndouble\n")
    play("second", "reno", "TS KH 6S AD", "10\n")
    release.join("third", "TS 9H QS 9D  8S 6H 8D TS 3C KD 9S 4D", "5\nstand\n20\nsplit\n")


def keep_company(release):
    """West leaves before a win is paid. North and east then leave the next round open."""
    release.run("join --plain --profile west")
    cards = "TS TH 9C KS 8H QD  8S 8H 6D 8D 4C TC 3S 9H KD 5C 7S"
    stack(release.home / "shared/table.json", cards)
    with ExitStack() as games:

        def join(profile):
            game = join_as_released(release.source, profile, TERMJACK_HOME=str(release.home))
            return games.enter_context(closing(game)).see("Type say")

        west, east = join("west"), join("east")
        west.see("east sits down").press("25\n")
        east.see("west bets $25").press("10\n")
        west.see("surrender").press("stand\nquit\n").ended()
        east.see("west is done").press("stand\n").see("Bankroll $990")
        north = join("north").press("20\n")
        east.see("north bets $20").press("15\n")
        north.see("split").press("split\nquit\n").ended()
        east.press("quit\n").ended()


def accounts(release):
    asked = [f"{what} --profile {name}" for name in COMPANY for what in ("bank", "history --all")]
    return {args: release.json_lines(args) for args in asked}


def record_company(source, scratch, folder):
    """A second home, and everyone's accounts at first and after each visit to it."""
    (home := Path(scratch, "company")).mkdir()
    keep_company(release := Release(source, home))
    shutil.copytree(home, folder / "home", ignore=NOT_KEPT)
    steps = [{"accounts": accounts(release)}]
    for profile, typed in COMPANY_PLAYS_ON:
        release.run(f"--plain --profile {profile}", typed)
        steps.append({"profile": profile, "typed": typed, "accounts": accounts(release)})
    write_lines(folder / "played-on.jsonl", steps)


def record_club(source, scratch, folder):
    """A third home, and the outcome of each step that is then taken in it."""
    (home := Path(scratch, "club")).mkdir()
    code = club.live_in(released := club.Club(source, home))
    shutil.copytree(home, folder / "home", ignore=NOT_KEPT)
    steps = [step | released.outcome(step) for step in club.steps(code)]
    write_lines(folder / "played-on.jsonl", steps)


def record_nights(source, scratch, folder):
    (home := Path(scratch, "nights")).mkdir()
    (released := nights.Nights(source, home)).live_in()
    shutil.copytree(home, folder / "home", ignore=NOT_KEPT)
    write_lines(folder / "shown.jsonl", released.shown())


def record_host(source, scratch, folder):
    (home := Path(scratch, "host")).mkdir()
    folder.mkdir()
    write_lines(folder / "shown.json", [nights.serve(source, home, folder)])
    shutil.copytree(home, folder / "home", ignore=NOT_KEPT)


def write_lines(path, records):
    path.write_text("".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records))


def record(commit, folder):
    with tempfile.TemporaryDirectory() as scratch:
        (home := Path(scratch, "home")).mkdir()
        release = Release(extract(commit, Path(scratch, "source")), home)
        compileall.compile_dir(release.source, quiet=2)  # once, and not at each start
        live_in(release)
        shutil.copytree(home, folder / "home", ignore=NOT_KEPT)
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
        write_lines(folder / "bot.jsonl", [*games, *map(release.bot_match, BOT_MATCHES)])
        record_company(release.source, scratch, folder / "company")
        record_club(release.source, scratch, folder / "club")
        record_nights(release.source, scratch, folder / "nights")
        record_host(release.source, scratch, folder / "host")
        write_lines(
            folder / "shift-bot.json",
            [shift_bot.fields_of(release.command(shift_bot.ARGS), **release.options)],
        )


if __name__ == "__main__":
    record(sys.argv[1], Path(sys.argv[2]))
