"""Laying out plain text, with or without Unicode."""

from collections.abc import Sequence

from termjack import cells
from termjack.engine.cards import HIDDEN, Card
from termjack.engine.money import dollars

SUIT_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
NUMBERS = {5: "five", 6: "six", 7: "seven"}
# Everything is written in Unicode, and each sign has one ASCII character to stand in for it.
ASCII = str.maketrans("♠♥♦♣┌┐└┘─│┤░▒█▄▀·►▲▼═▌■²³†", "SHDC++++-||-##_-|>^v=|#23+")


class Heading(str):
    """A line that a screen may set off from the rest."""


class Gain(str):
    """Likewise, for money won."""


class Loss(str):
    """And for money lost."""


def rank(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def face(card: Card) -> str:
    return card if card == HIDDEN else rank(card) + SUIT_SIGNS[card[1]]


def faces(cards: Sequence[Card]) -> str:
    return " ".join(map(face, cards))


def plural(count: float, noun: str, nouns: str = "") -> str:
    nouns = nouns or noun + ("es" if noun.endswith("x") else "s")
    return f"{count:,} {noun if count == 1 else nouns}"


def signed(count: float) -> str:
    return f"{count:+g}" if count else "0"


def gained(cents: int) -> str:
    return f"{'won' if cents > 0 else 'lost'} {dollars(abs(cents))}" if cents else "broke even"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def meter(share: float, width: int) -> str:
    full = round(share * width)
    return "█" * full + "░" * (width - full)


def working(progress: float) -> str:
    return f"Working out the odds {meter(progress, 10)}"


def fold(text: str, width: int, label: str = "") -> list[str]:
    """Wrapped lines, hanging from a label. A no-break space holds its words together."""
    lines = cells.wrap(text, width, label, " " * cells.width(label))
    return [line.replace("\xa0", " ") for line in lines]


def labelled(items: Sequence[tuple[str, str]], width: int) -> list[str]:
    indent = max(cells.width(label) for label, _ in items) + 2
    if width - indent < 40:
        return [line for label, text in items for line in fold(f"{label}: {text}", width)]
    return [line for label, text in items for line in fold(text, width, cells.ljust(label, indent))]


def grid(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """A table under its first row of headings, or phrases where that would be too wide."""
    widths = [max(map(cells.width, column)) for column in zip(*rows, strict=True)]
    gap = min(4, (width - sum(widths)) // (len(widths) - 1))
    if gap < 1:
        lines: list[str] = []
        for name, *figures in rows[1:]:
            pairs = zip(rows[0][1:], figures, strict=True)
            parts = (f"{head.lower()}\xa0{cell}" for head, cell in pairs if cell)
            lines += fold(f"{name}: {', '.join(parts)}", width)
        return lines
    top, *rest = (
        cells.ljust(row[0], widths[0])
        + "".join(cells.rjust(row[i], widths[i] + gap) for i in range(1, len(row)))
        for row in rows
    )
    return [Heading(top), *rest]
