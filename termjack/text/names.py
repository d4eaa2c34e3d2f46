"""Players' names on a board."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol, TypeVar

from termjack.store.paths import shown_name

TOP = 10  # rows of a long board, apart from the reader's own
WINNER = "♠"


class Placed(Protocol):
    @property
    def profile(self) -> str: ...


P = TypeVar("P", bound=Placed)


class Names(NamedTuple):
    you: str
    winners: Collection[str] = ()  # of last week

    def entrant(self, place: int, name: str, mark: str = "") -> str:
        mark += f" {WINNER}" * (name in self.winners)
        return f"{place}. {shown_name(name)}{mark}{' (you)' if name == self.you else ''}"

    def leading(self, board: Sequence[P]) -> list[P]:
        return [row for at, row in enumerate(board) if at < TOP or row.profile == self.you]
