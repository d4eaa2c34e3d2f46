"""The commands and their options."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn, get_args

from termjack import __version__
from termjack.coach.spread import parse_spread
from termjack.engine.cards import parse_cards
from termjack.engine.money import parse_dollars
from termjack.errors import Refusal, nearest, quote
from termjack.modes.drills.exercises import KINDS, PACES, USUAL_PACE
from termjack.profile.dates import parse_date
from termjack.profile.settings import Display, Speed
from termjack.profile.shifts import LEVELS
from termjack.profile.tour import STOPS


class Command(NamedTuple):
    module: str
    summary: str
    options: list[str]


_FARTHEST_COUNT = 20
_OTHER_NAMES = {"twist": "daily --twist", "tour": "match"}
_PRESENT = ["--profile", "--display", "--ascii", "--plain", "--idle-timeout"]
_SEATED = ["--table", *_PRESENT]
_PRACTICE = ["--seed", "--deal", "--money"]
_LAST_HAND = ["--chips", "--bet", "--rival"]
_SHIFT = ["--shift", "--level", "--deck"]
_REPAIRS = ["--rename", "--revoke", "--code"]
COMMANDS = {
    "play": Command(
        module="play",
        summary="play blackjack (the default)",
        options=[*_SEATED, "--key", "--speed", *_PRACTICE],
    ),
    "shift": Command(
        module="shift",
        summary="the night shift: build a pipeline, and get to bed early",
        options=[
            "--level",
            "--deck",
            "--tonight",
            "--date",
            *_PRESENT,
            "--speed",
            "--seed",
            "--json",
        ],
    ),
    "nights": Command(
        module="nights",
        summary="your finished nights, or one night's report",
        options=["N", "--profile", "--json", "--ascii"],
    ),
    "match": Command(
        module="match",
        summary="play the tour, against computer rivals",
        options=["--stop", *_PRESENT, "--speed", "--seed", "--json"],
    ),
    "daily": Command(
        module="daily",
        summary="today's twenty hands, scored on skill",
        options=["--twist", "--date", *_PRESENT, "--speed", "--json"],
    ),
    "join": Command(
        module="play",
        summary="sit at this home's shared table",
        options=[*_PRESENT, "--key", "--speed"],
    ),
    "who": Command(module="career", summary="who is at the shared table", options=["--json"]),
    "status": Command(
        module="status",
        summary="one line for a prompt: the daily, the leaders, and who is playing",
        options=["--profile", "--json"],
    ),
    "host": Command(
        module="host",
        summary="serve this home over SSH",
        options=["--port", "--listen", "--name", "--open", "--new-invitation", "--idle-timeout"],
    ),
    "guests": Command(
        module="guests",
        summary="for a host: list, ban, rename or remove guests",
        options=["--ban", "--unban", "--remove", "--restore", *_REPAIRS, "--json"],
    ),
    "bank": Command(
        module="career",
        summary="show or set the bankroll",
        options=["--set", "--profile", "--json"],
    ),
    "tables": Command(
        module="analysis",
        summary="list the tables, or explain one",
        options=["TABLE", "--table", "--toml", "--json", "--ascii"],
    ),
    "odds": Command(
        module="analysis",
        summary="each move's value for a hand",
        options=["--hand", "--up", "--unseen", "--true-count", *_LAST_HAND, "--table", "--json"],
    ),
    "chart": Command(
        module="analysis",
        summary="a table's strategy chart",
        options=["--indices", "--table", "--json", "--ascii"],
    ),
    "edge": Command(
        module="analysis",
        summary="a table's house edge",
        options=["--table", "--json"],
    ),
    "simulate": Command(
        module="simulation",
        summary="play the chart for many rounds",
        options=["--rounds", "--spread", "--bankroll", "--jobs", "--seed", "--table", "--json"],
    ),
    "stats": Command(
        module="career",
        summary="statistics and a bankroll graph",
        options=["--table", "--profile", "--json", "--ascii"],
    ),
    "history": Command(
        module="history",
        summary="past rounds",
        options=["--last", "--mistakes", "--all", "--profile", "--json", "--csv", "--ascii"],
    ),
    "drill": Command(
        module="play",
        summary="practise strategy or counting",
        options=["KIND", "--pace", "--seed", *_SEATED],
    ),
    "scores": Command(
        module="scores",
        summary="rank the profiles",
        options=["--board", "--date", "--profile", "--json", "--ascii"],
    ),
    "bot": Command(
        module="play",
        summary="the engine as JSON lines",
        options=["--table", *_PRACTICE, "--match", "--stop", *_SHIFT, "--json"],
    ),
}


def _whole(least: int, most: int, example: int = 10) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"-?(\d{1,40}|\d{1,3}([,_]\d{3}){1,12})", text.strip(), re.ASCII):
            cure = f"write one such as {min(most, example)}"
            raise Refusal(f"{quote(text)} is not a whole number; {cure}")
        if not least <= (number := int(text.replace(",", ""))) <= most:
            raise Refusal(f"{quote(text)} is out of range; give {least:,} to {most:,}")
        return number

    return read


def _seconds(text: str) -> float:
    match = re.fullmatch(r"(\d{1,7}(?:\.\d+)?|\.\d+) ?([smh]?)", text.strip().lower(), re.ASCII)
    seconds = float(match[1]) * {"m": 60, "h": 3600}.get(match[2], 1) if match else 0
    if not 0.001 <= seconds <= 720 * 3600:
        raise Refusal(f"{quote(text)} is not a time from 0.001s to 720h; write 0.5, 30m or 2h")
    return seconds


def _true_count(text: str) -> float:
    plain = text.strip().replace("−", "-")
    if (
        not re.fullmatch(r"[-+]?(\d{1,2}\.?|\d{0,2}\.\d{1,9})", plain, re.ASCII)
        or abs(float(plain)) > _FARTHEST_COUNT
    ):
        raise Refusal(
            f"{quote(text)} is not a true count; give -{_FARTHEST_COUNT} to {_FARTHEST_COUNT}"
        )
    return float(plain)


def _unseen(text: str) -> list[int]:
    counts = [_whole(0, 128)(word) for word in text.replace(",", " ").split()]
    if len(counts) != 10:
        raise Refusal(f"there are {len(counts)} counts; give ten, for A, 2 to 9 and ten-values")
    return counts


def _ranks(text: str) -> list[str]:
    return parse_cards(text, need_suits=False)


def _rival(text: str) -> tuple[int, int, list[str]]:
    words = re.split(r",?\s+", text.strip(), maxsplit=2)
    if len(words) < 3 or len(cards := _ranks(words[2])) < 2:
        raise Refusal(f'{quote(text)} is not a stack, a stake and cards; write "1100 500 T 9"')
    return parse_dollars(words[0]), parse_dollars(words[1]), cards


def _fingerprint(text: str) -> str:
    if not re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}|MD5(:[0-9a-f]{2}){16}", text):
        raise Refusal(f"{quote(text)} is not a fingerprint; give one as ssh-keygen -l shows it")
    return text


def _host_name(text: str) -> str:
    """It is printed in a line that guests paste into a shell."""
    if re.fullmatch(r"\w[\w.-]{0,252}", text, re.ASCII):
        return text
    if found := re.fullmatch(r"\[?((?:[0-9A-Fa-f]{0,4}:){2,7}[0-9A-Fa-f.]{1,15})\]?", text):
        return found[1]
    cure = "give one such as cards.example.org, with no user or port"
    raise Refusal(f"{quote(text)} is not a host's name or address; {cure}")


def _choice(*choices: str) -> dict[str, Any]:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise Refusal(f"{quote(text)} is not a choice; choose {', '.join(choices)}")
        return text.lower()

    return {"metavar": "|".join(choices), "type": read}


_FLAG = {"action": "store_true"}
OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "TABLE": ("a table's name, or a table file", {"nargs": "?"}),
    "N": ("the number of a night", {"nargs": "?", "type": _whole(1, 10**9 - 1, example=1)}),
    "KIND": (
        "what to drill (default all)",
        _choice(*KINDS) | {"nargs": "?"},
    ),
    "--table": (
        "a name from termjack tables, or a table file",
        {"metavar": "NAME|FILE"},
    ),
    "--profile": (
        "keep a separate bankroll and history",
        {"metavar": "NAME", "default": "default"},
    ),
    "--key": (
        "for sshd: play this SSH key's profile, or ask for a name",
        {"metavar": "FINGERPRINT", "type": _fingerprint},
    ),
    "--ban": ("end this guest's game, and keep them out", {"metavar": "NAME"}),
    "--unban": ("let them in again", {"metavar": "NAME"}),
    "--remove": ("move this guest's profile aside, and free the name", {"metavar": "NAME"}),
    "--restore": ("undo their removal", {"metavar": "NAME"}),
    "--rename": ("give a guest a new name", {"metavar": ("OLD", "NEW"), "nargs": 2}),
    "--revoke": ("take one key from its guest", {"metavar": "FINGERPRINT", "type": _fingerprint}),
    "--code": ("make a code that adds a key to this guest", {"metavar": "NAME"}),
    "--port": (
        "to listen on (default 2222)",
        {"metavar": "N", "type": _whole(0, 65535, example=2222)},
    ),
    "--listen": ("on only this address", {"metavar": "ADDRESS"}),
    "--name": (
        "that guests reach this machine by, for the ssh lines",
        {"metavar": "HOST", "type": _host_name},
    ),
    "--open": ("admit any key, with no invitation", _FLAG),
    "--new-invitation": ("replace the invitation, print it and exit", _FLAG),
    "--display": ("drawn cards, or a line for each hand", _choice(*get_args(Display))),
    "--ascii": ("no line drawing or suit signs", _FLAG),
    "--plain": ("line mode: sentences and typed words", _FLAG),
    "--speed": ("of the dealing", _choice(*get_args(Speed))),
    "--idle-timeout": (
        "leave after this long with no key, such as 30m",
        {"metavar": "TIME", "type": _seconds},
    ),
    "--seed": (
        "repeatable cards; nothing is saved",
        {"metavar": "N", "type": _whole(-(10**39), 10**39)},
    ),
    "--deal": (
        'put these on top, such as "AS 9H JC 7D"; nothing is saved',
        {"metavar": "CARDS", "type": parse_cards},
    ),
    "--money": (
        "start with this much; nothing is saved",
        {"metavar": "DOLLARS", "type": parse_dollars},
    ),
    "--set": ("make the bankroll this much", {"metavar": "DOLLARS", "type": parse_dollars}),
    "--hand": ('your cards, such as "T 6"', {"metavar": "CARDS", "type": _ranks, "required": True}),
    "--up": ("the dealer's card", {"metavar": "CARD", "type": _ranks, "required": True}),
    "--unseen": (
        "counts of A, 2 to 9 and ten-values, hole card included",
        {"metavar": "COUNTS", "type": _unseen},
    ),
    "--true-count": (
        "for a typical shoe at this Hi-Lo count",
        {"metavar": "N", "type": _true_count},
    ),
    "--chips": (
        "on a match's last hand, your stack before the bet",
        {"metavar": "DOLLARS", "type": parse_dollars},
    ),
    "--bet": ("and your bet", {"metavar": "DOLLARS", "type": parse_dollars}),
    "--rival": (
        'and each rival\'s stack, stake and cards, as in "1100 500 T 9"',
        {"metavar": "RIVAL", "type": _rival, "action": "append"},
    ),
    "--stop": ("of the tour", {"metavar": "N", "type": _whole(1, STOPS)}),
    "--match": ("play matches against the rivals", _FLAG),
    "--level": ("of the night shift", {"metavar": "N", "type": _whole(1, LEVELS)}),
    "--deck": ("to start the night shift with", {"metavar": "NAME"}),
    "--tonight": ("the date's shift, the same for everyone; the first try is ranked", _FLAG),
    "--shift": ("play night shifts", _FLAG),
    "--rounds": (
        "how many (default 100,000)",
        {"metavar": "N", "type": _whole(1, 10**10), "default": 100_000},
    ),
    "--spread": (
        'count cards, and bet so many units from each true count, as in "1:2,2:4,3:6"; 0 sits out',
        {"metavar": "STEPS", "type": parse_spread},
    ),
    "--bankroll": (
        "for a spread's risk of ruin (default 1,000)",
        {"metavar": "UNITS", "type": _whole(1, 10**12)},
    ),
    "--jobs": (
        "processes to use (default 1)",
        {"metavar": "J", "type": _whole(1, 256), "default": 1},
    ),
    "--last": ("only the latest rounds", {"metavar": "N", "type": _whole(0, 10**12)}),
    "--mistakes": ("only the rounds with a poor move", _FLAG),
    "--twist": ("the day's ten more hands, with one odd rule or shoe", _FLAG),
    "--board": ("only this ranking", _choice("shift", "daily", "twist", "week", "friends")),
    "--date": ("a past day, to practise or to rank", {"metavar": "YYYY-MM-DD", "type": parse_date}),
    "--all": ("include rebuys and other adjustments", _FLAG),
    "--pace": (
        f"how long each card shows when counting (default {PACES[USUAL_PACE]}s)",
        {"metavar": "TIME", "type": _seconds},
    ),
    "--json": ("print JSON", _FLAG),
    "--indices": ("add the Hi-Lo counts at which the best move changes", _FLAG),
    "--toml": ("print the table as a commented file to start from", _FLAG),
    "--csv": ("print CSV", _FLAG),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message[:200]}; see {self.prog} --help")


def _naming(name: str, read: Callable[[str], object]) -> Callable[[str], object]:
    def read_option(text: str) -> object:
        try:
            return read(text)
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}") from None

    return read_option


def _take_command(words: list[str]) -> str:
    """Remove the command, which may stand anywhere among its options."""
    for index, word in enumerate(words):
        before = words[index - 1] if index else ""
        if before in OPTIONS:
            is_value = OPTIONS[before][1] is not _FLAG
        else:  # an unknown option is the thing to complain of, not its value
            is_value = before.startswith("-") and word not in COMMANDS
        if word.startswith("-") or is_value:
            continue
        if word in COMMANDS:
            return words.pop(index)
        guess = _OTHER_NAMES.get(word) or nearest(word, COMMANDS, 0.6)
        cure = f"did you mean {guess}?" if guess else "for a table use --table, or see --help"
        raise Refusal(f"{quote(word)} is not a command; {cure}")
    return "play"


def _parser(command: str) -> _Parser:
    parser = _Parser(
        prog=f"termjack {command}",
        description=COMMANDS[command].summary,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
        allow_abbrev=False,
    )
    if command == "play":
        listing = "".join(f"  {name:<10}{entry.summary}\n" for name, entry in COMMANDS.items())
        parser.prog, parser.description = "termjack", "Blackjack in the terminal."
        parser.epilog = f"commands, each with its own --help:\n{listing}\nThe manual: man termjack"
    parser.add_argument("--version", action="version", version=f"termjack {__version__}")
    for name in COMMANDS[command].options:
        text, details = OPTIONS[name]
        if "type" in details:
            details = details | {"type": _naming(name, details["type"])}
        parser.add_argument(name, help=text, **details)
    return parser


def parse(argv: Sequence[str]) -> argparse.Namespace:
    words = [*argv[1:], "--help"] if argv and argv[0] == "help" else list(argv)
    if "--spread" in words[:-1]:  # argparse would take "-1:2" for an option
        at = words.index("--spread")
        words[at : at + 2] = ["=".join(words[at : at + 2])]
    if blank := next((word for word in words if word.endswith("=--")), None):  # argparse drops it
        raise Refusal(f"{quote(blank)} has no value; give one after the equals sign")
    parser = _parser(command := _take_command(words))
    names = [name for name in COMMANDS[command].options if name.startswith("-")]
    try:
        options, unknown = parser.parse_known_args(words, argparse.Namespace(command=command))
    except Refusal:  # perhaps of an unknown option's value, which was taken for something else
        known = (*names, "--", "--help", "--version")
        unknown = [w for w in words if w.startswith("--") and w.partition("=")[0] not in known]
        if not unknown:
            raise
    if unknown and unknown[0].startswith("-"):
        guess = nearest(unknown[0], names)
        hint = f" (is it {guess}?)" if guess else ""
        parser.error(f"{quote(unknown[0])} is not an option here{hint}")
    if unknown:
        likely = "--table" if "--table" in names else names[0]
        cure = f"quote a value that has spaces, or put an option such as {likely} before it"
        raise Refusal(f"{quote(unknown[0])} stands alone; {cure}")
    if getattr(options, "key", None):
        for name in (word.partition("=")[0] for word in words):
            if name in ("--profile", *_PRACTICE):
                raise Refusal(f"--key and {name} cannot go together; choose one")
    return options
