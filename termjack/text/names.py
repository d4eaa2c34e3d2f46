"""Players' names on a board."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol, TypeVar

from termjack.store.paths import shown_name

TOP = 10
WINNER = "▲"


class Placed(Protocol):
    @property
    def profile(self) -> str: ...


P = TypeVar("P", bound=Placed)


class Names(NamedTuple):
    you: str
    winners: Collection[str] = ()  # of last week
    top: int | None = TOP  # rows of a long board, apart from the reader's own

    def entrant(self, place: int, name: str, mark: str = "") -> str:
        mark += f" {WINNER}" * (name in self.winners)
        return f"{place}. {shown_name(name)}{mark}{' (you)' if name == self.you else ''}"

    def leading(self, board: Sequence[P]) -> list[P]:
        top = self.top or len(board)
        return [row for at, row in enumerate(board) if at < top or row.profile == self.you]

    def legend(self, lines: Sequence[str]) -> list[str]:
        """For under these lines."""
        return [f"{WINNER} won last week."] if any(f" {WINNER}" in line for line in lines) else []
