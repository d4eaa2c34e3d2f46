"""Large letters and sparkles, for the title and for a hand worth celebrating."""

from random import Random

from termjack.engine.view import View
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.font import lettered
from termjack.tui.draw.pixels import Canvas, enlarged
from termjack.tui.draw.style import WHITE, Style
from termjack.tui.draw.table.layout import Layout
from termjack.tui.term.frame import Frame, Look, Rect, Size, Sprite

_WORDS = {"true-blackjack": "BLACKJACK", "blackjack": "BLACKJACK", "charlie": "CHARLIE"}
_GOLDS = (229, 228, 227, 220, 220, 214, 214)  # down a letter
_SPARSENESS = 30  # cells to a sparkle
_LETTER_ROWS = 4
_SHINE = 4  # pixels across
_CONFETTI = (220, 231, 203, 45, 120, 213)
_HALVES = {  # by a cell's upper and lower pixel
    "lines": {"..": " ", "x.": "▀", ".x": "▄", "xx": "█"},
    "ascii": {"..": " ", "x.": '"', ".x": "o", "xx": "8"},
}


def large_letters(style: Style, text: str, times: int = 1, shine: float | None = None) -> Sprite:
    """`shine` is how far across a gleam has come."""
    picture = enlarged(lettered(text, bold=True), times)
    size = Size(len(picture[0]), (len(picture) + 1) // 2)
    if not style.pictures or style.text.paper is None:
        signs = _HALVES["ascii" if style.deck == "ascii" else "lines"]
        solid = (" ", style.accent._replace(reverse=True))  # a font's block may leave stripes
        cells = {
            pair: solid if sign == "█" else (sign, style.accent) for pair, sign in signs.items()
        }
        rows = [*picture, "." * size.width]
        return [
            [cells[upper + lower] for upper, lower in zip(*pair, strict=True)]
            for pair in zip(rows[::2], rows[1::2], strict=False)
        ]
    canvas = Canvas(size, style.text)
    for y, row in enumerate(picture):
        gold = style.theme.text if style.theme.two_tone else _GOLDS[y // times]
        canvas.paint(0, y, [row], {"x": gold})
        if shine is not None and not style.theme.two_tone:
            x = max(0, round(shine * (size.width + len(picture))) - y)
            canvas.paint(x, y, [row[x : x + _SHINE * times]], {"x": WHITE})
    return canvas.sprite()


def has_room(layout: Layout) -> bool:
    return layout.tier >= Tier.FULL and layout.messages.height >= _LETTER_ROWS


def draw_letters(frame: Frame, style: Style, layout: Layout, view: View, share: float) -> None:
    """The hand's name in place of the messages."""
    outcomes = [hand.outcome for hand in view.hands]
    outcome = next(outcome for outcome in _WORDS if outcome in outcomes)
    sprite = large_letters(style, _WORDS[outcome], shine=share * 2 % 1)
    y = layout.messages.y + (layout.messages.height - len(sprite)) // 2
    frame.paste(layout.messages.centred(len(sprite[0])), y, sprite)
    if outcome == "true-blackjack":
        sprite = large_letters(style, "TRUE", shine=share * 2 % 1)
        area = layout.dealer._replace(x=layout.table.x, width=layout.shoe.x - layout.table.x)
        frame.fill(area, style.text)
        frame.paste(layout.messages.centred(len(sprite[0])), area.bottom - len(sprite), sprite)


def draw_sparkles(frame: Frame, style: Style, area: Rect, level: int, share: float) -> None:
    """They fall as `share` goes to 1, and stay where they land."""
    random = Random(level)
    confetti = level > 1 and style.colours == 256
    signs = "*+♦♠" if confetti and style.deck != "ascii" else "*+"
    for _ in range(level * area.width * area.height // _SPARSENESS):
        x, start = random.randrange(area.x, area.right), random.randrange(area.height)
        fallen = round(share * random.choice([1, 2]) * area.height)
        look = Look(random.choice(_CONFETTI), style.text.paper) if confetti else style.accent
        frame.put(x, area.y + (start + fallen) % area.height, random.choice(signs), look)
