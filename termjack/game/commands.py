"""What a front end can ask of a table."""

from enum import Enum, auto
from typing import NamedTuple

from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules


class Ask(Enum):
    AGAIN = auto()  # bet the last stake
    ALL_IN = auto()
    HINT = auto()
    TAKE_BACK = auto()  # a bet that waits for the deal
    NEXT = auto()  # hand, where the stakes are set


class Sit(NamedTuple):
    rules: Rules


class Say(NamedTuple):
    remark: str


class Count(NamedTuple):
    """An answer to the count check."""

    typed: str


Command = Move | Bet | Ask | Sit | Say | Count
