"""What a front end can ask of a session."""

from enum import Enum, auto
from typing import NamedTuple

from termjack.engine.moves import Bet, Move


class Ask(Enum):
    BET = auto()  # only ever on offer: the command is a Bet, with its amount
    AGAIN = auto()  # bet the last stake
    ALL_IN = auto()
    HINT = auto()
    CHART = auto()  # only ever on offer: the front end shows the chart itself
    TAKE_BACK = auto()  # a bet that waits for the deal
    NEXT = auto()  # hand, where no bet brings it
    GIVE_UP = auto()  # a match
    PAUSE = auto()  # step away to the daily, a drill or the lesson
    LEAVE = auto()  # for another table


class Say(NamedTuple):
    remark: str


class Count(NamedTuple):
    """An answer to the count check."""

    typed: str


Command = Move | Bet | Ask | Say | Count
