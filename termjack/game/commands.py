"""What a front end can ask of a session."""

from typing import NamedTuple

from termjack.engine.moves import Bet, Move
from termjack.game.table import Ask, Say


class Count(NamedTuple):
    """An answer to the count check."""

    typed: str


Command = Move | Bet | Ask | Say | Count
