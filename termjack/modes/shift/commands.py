"""All that can be done in a night, and how each is written. Text is read here and nowhere else."""

from dataclasses import dataclass
from enum import StrEnum

from termjack.engine.moves import Move
from termjack.engine.own_deck import MOVES
from termjack.errors import Refusal, quote

VALUE_NAMES = ["a", *map(str, range(2, 11))]
_VALUES = {name: value for value, name in enumerate(VALUE_NAMES, 1)}
_VALUES |= {"ace": 1, "1": 1, **dict.fromkeys(("t", "j", "q", "k", "ten"), 10)}


class Step(StrEnum):
    DEAL = "deal"  # or move on, after a daemon's last hand
    LEAVE = "skip"  # the repository
    REFRESH = "refresh"
    UNDO = "undo"
    OVERTIME = "overtime"


@dataclass(frozen=True)
class Install:
    """A filter from the shelf. One that is owned already comes as its next version."""

    name: str
    at: int | None = None  # from 0; with neither this nor the next, it goes in its usual place
    instead_of: str = ""

    def __str__(self) -> str:
        where = f" for {self.instead_of}" if self.instead_of else ""
        return f"take {self.name}{where if self.at is None else f' at {self.at + 1}'}"


@dataclass(frozen=True)
class EditDeck:
    name: str
    value: int

    def __str__(self) -> str:
        return f"take {self.name} {VALUE_NAMES[self.value - 1]}"


@dataclass(frozen=True)
class Upgrade:
    name: str

    def __str__(self) -> str:
        return f"upgrade {self.name}"


@dataclass(frozen=True)
class MoveFilter:
    name: str
    to: int  # from 0

    def __str__(self) -> str:
        return f"move {self.name} to {self.to + 1}"


@dataclass(frozen=True)
class Order:
    names: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(("order", *self.names))


Purchase = Install | EditDeck | Upgrade
Command = Move | Step | Purchase | MoveFilter | Order

_HOW = {
    "take": "take wc, take wc at 2, take wc for nice, or take rm 7",
    "upgrade": "upgrade wc",
    "move": "move wc to 1",
    "order": "order wc nice top",
}


def parse(line: str) -> Command:
    """Whether it can be done now is for the night to say."""
    words = line.lower().replace("|", " ").split()
    match words:
        case [word] if word in MOVES:
            return Move(word)
        case [word] if word in list(Step):
            return Step(word)
        case ["take", name]:
            return Install(name)
        case ["take", name, "at", place] if _is_place(place):
            return Install(name, at=int(place) - 1)
        case ["take", name, "for", old]:
            return Install(name, instead_of=old)
        case ["take", name, value] if value.removesuffix("s") in _VALUES:
            return EditDeck(name, _VALUES[value.removesuffix("s")])
        case ["upgrade", name]:
            return Upgrade(name)
        case ["move", name, "to", place] if _is_place(place):
            return MoveFilter(name, int(place) - 1)
        case ["order", *names] if names:
            return Order(tuple(names))
        case [word, *_] if word in _HOW:
            raise Refusal(f"Write that as in: {_HOW[word]}")
    moves = ", ".join([Step.DEAL, *MOVES])
    raise Refusal(f"{quote(' '.join(words))} is not a move; the moves are {moves}")


def _is_place(word: str) -> bool:
    return len(word) == 1 and "1" <= word <= "9"
