"""What a player can do, and how it is written."""

from dataclasses import dataclass
from enum import StrEnum

from termjack.engine.money import parse_dollars
from termjack.errors import Refusal, quote


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"
    SHUFFLE = "shuffle"
    REBUY = "rebuy"
    STASH = "stash"  # these two are only for a deck of one's own
    POP = "pop"


@dataclass(frozen=True, slots=True)
class Bet:
    """The one move that has an amount."""

    cents: int


PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
ANSWERS = (Move.INSURE, Move.DECLINE)
AT_A_TABLE = (*PLAYS, *ANSWERS, Move.SHUFFLE, Move.REBUY)
MOVE_WORDS = ("bet", *AT_A_TABLE)


def parse_move(line: str) -> Move | Bet:
    """Read a line such as "hit" or "bet $25"."""
    word, _, amount = " ".join(line.lower().split()).partition(" ")
    if word not in MOVE_WORDS:
        raise Refusal(f"{quote(word)} is not a move; the moves are {', '.join(MOVE_WORDS)}")
    if word == "bet":
        if not amount:
            raise Refusal("A bet needs an amount, such as: bet 10")
        return Bet(parse_dollars(amount))
    if amount:
        raise Refusal(f"{word} takes nothing after it; leave out {quote(amount)}")
    return Move(word)
