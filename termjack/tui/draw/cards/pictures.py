"""The picture deck, and the calculator's, both in half blocks."""

from termjack.engine.cards import HIDDEN, Card
from termjack.text.layout import SUIT_SIGNS, face, rank
from termjack.tui.draw.cards import art
from termjack.tui.draw.cards.faces import (
    CARDS,
    PIP_ROWS,
    PIPS_IN_THREE_ROWS,
    Face,
    Tier,
    is_red,
    pip_row,
)
from termjack.tui.draw.font import lettered
from termjack.tui.draw.pixels import Canvas, enlarged
from termjack.tui.draw.style import BLACK, WHITE, Style
from termjack.tui.term.frame import Look, Sprite

_STOCK = {"plain": WHITE, "idle": 252, "lucky": 229}
_STOCK_OFF_FELT = 253  # the terminal's own background may be white
_RED, _DEEP_RED, _SHADOW, _PANEL = 160, 124, 244, 230
_PORTRAIT = {
    "g": 178,  # gold
    "y": 220,  # its shine
    "o": 136,  # and its shadow
    "s": 223,  # skin
    "n": 180,  # its shadow
    "p": 217,  # a blush
    "m": 167,  # a mouth
    "e": WHITE,  # eyes and ermine
    "k": BLACK,
    "w": 248,  # a beard or a ruff
}
_COSTUMES = {  # a robe, its folds, and hair
    "S": {"r": 25, "d": 18, "h": 236},
    "H": {"r": 160, "d": 88, "h": 130},
    "D": {"r": 166, "d": 124, "h": 94},
    "C": {"r": 29, "d": 23, "h": 52},
}
# A large card's pips, in pixels: the rows of the pairs at the sides, and of those in the middle.
_LARGE_PIPS = {
    "2": ((), (3, 20)),
    "3": ((), (3, 11, 20)),
    "4": ((3, 20), ()),
    "5": ((3, 20), (11,)),
    "6": ((3, 11, 20), ()),
    "7": ((3, 11, 20), (7,)),
    "8": ((3, 11, 20), (7, 16)),
    "9": ((2, 8, 15, 21), (11,)),
    "T": ((2, 8, 15, 21), (5, 18)),
}
_LEFT_PIP, _MIDDLE_PIP, _RIGHT_PIP = 4, 10, 16  # their middle columns


def picture(style: Style, shown: Face) -> Sprite:
    if style.theme.two_tone:
        return _calculator_card(style, shown)
    stock = _STOCK[shown.tint]
    if shown.tint == "plain" and style.text.paper is None:
        stock = _STOCK_OFF_FELT
    canvas = _blank(style, shown, stock)
    if shown.card == HIDDEN:
        _draw_back(canvas, style, shown.tier)
        return canvas.sprite()

    red = _RED if stock in (WHITE, _STOCK["lucky"]) else _DEEP_RED
    ink = style.own_ink(shown.card[1], on_card=True) or (red if is_red(shown.card) else BLACK)
    look = Look(ink, stock, bold=True)
    if shown.overlaps:
        inset = 1 if shown.tier is Tier.SMALL else 0
        canvas.fill(0, inset, 1, canvas.height - 2 * inset, _SHADOW)
    if not shown.covered and shown.tier is not Tier.SMALL:
        _draw_middle(canvas, shown, look)
    _write_corners(canvas, shown, look)
    return canvas.sprite()


def _blank(style: Style, shown: Face, stock: int) -> Canvas:
    canvas = Canvas(CARDS[shown.tier], style.text)
    inset = 1 if shown.tier is Tier.SMALL else 0  # half a row is left clear above and below
    canvas.fill(0, inset, canvas.width, canvas.height - 2 * inset, stock)
    return canvas


def _write_corners(canvas: Canvas, shown: Face, look: Look) -> None:
    card = shown.card
    if shown.tier is Tier.SMALL:
        canvas.write(1, 1, face(card), look)
    elif shown.covered:
        canvas.write(1, 0, rank(card), look)
        canvas.write(1, 1, SUIT_SIGNS[card[1]], look)
    else:
        canvas.write(1, 0, face(card), look)
        canvas.write(canvas.width - 1 - len(face(card)), canvas.height // 2 - 1, face(card), look)


def _draw_middle(canvas: Canvas, shown: Face, look: Look) -> None:
    kind, suit, tier = shown.card[0], shown.card[1], shown.tier
    if kind in art.COURTS[tier]:
        _draw_court(canvas, shown.card, tier)
    elif kind == "A":
        canvas.paint_centred(art.ACES[tier][suit], {"x": look.ink})
    elif tier is Tier.MEDIUM:
        for row, pips in enumerate(PIPS_IN_THREE_ROWS[kind], 1):
            canvas.write(1, row, pips.replace("@", SUIT_SIGNS[suit]).center(5), look)
    elif tier is Tier.FULL:
        for row, count in enumerate(PIP_ROWS[kind], 1):
            canvas.write(3, row, pip_row(count, SUIT_SIGNS[suit]), look)
    else:
        sides, middles = _LARGE_PIPS[kind]
        places = [(x, y) for y in sides for x in (_LEFT_PIP, _RIGHT_PIP)]
        for x, y in places + [(_MIDDLE_PIP, y) for y in middles]:
            canvas.paint(x - len(art.PIPS[suit][0]) // 2, y, art.PIPS[suit], {"x": look.ink})


def _draw_court(canvas: Canvas, card: Card, tier: Tier) -> None:
    portrait = art.COURTS[tier][card[0]]
    if card[1] in "DC":  # they face the other way
        portrait = [row[::-1] for row in portrait]
    if tier is Tier.LARGE:
        canvas.fill(2, 2, canvas.width - 4, canvas.height - 4, _PANEL)
    canvas.paint_centred(portrait, _PORTRAIT | _COSTUMES[card[1]])


def _draw_back(canvas: Canvas, style: Style, tier: Tier) -> None:
    theme, rows = style.theme, canvas.height // 2
    margin = 0 if tier is Tier.SMALL else 1
    canvas.fill(margin, 1, canvas.width - 2 * margin, canvas.height - 2, theme.back)
    if tier is Tier.LARGE:
        lattice = [
            "".join("x" if (x + y) % 6 == 0 or (x - y) % 6 == 0 else "." for x in range(-8, 9))
            for y in range(-12, 12)
        ]
        canvas.paint_centred(lattice, {"x": theme.back_pattern})
    elif tier is not Tier.SMALL:
        for row in range(1, rows - 1):
            pattern = "".join(" ♦"[(row + x) % 2] for x in range(2, canvas.width - 2))
            canvas.write(2, row, pattern, Look(theme.back_pattern, theme.back))
    mark = "  ?  " if tier is Tier.LARGE else " ? "
    x = (canvas.width - len(mark)) // 2
    canvas.write(x, rows // 2, mark, Look(BLACK, WHITE, bold=True))


def _calculator_card(style: Style, shown: Face) -> Sprite:
    """A box with a numeral in it. The hole card is a black box."""
    dark, light = style.theme.text, style.theme.felt
    canvas = _blank(style, shown, dark)
    width, rows = canvas.width, canvas.height // 2
    if shown.card == HIDDEN:
        canvas.write(width // 2, rows // 2, "?", Look(light, dark, bold=True))
        return canvas.sprite()
    look, card = Look(dark, light, bold=True), shown.card
    if shown.tier is Tier.SMALL:
        canvas.write(0, 1, f"▌{face(card):3}▐", look)
        return canvas.sprite()
    canvas.fill(1, 1, width - 2, canvas.height - 2, light)
    if shown.covered:
        canvas.write(1, 1, rank(card), look)
        canvas.write(1, 2, SUIT_SIGNS[card[1]], look)
    elif shown.tier is Tier.MEDIUM:
        canvas.write((width - len(face(card)) + 1) // 2, rows // 2, face(card), look)
    else:
        numeral = enlarged(lettered(rank(card)), 2 if shown.tier is Tier.LARGE else 1)
        x, y = (width - len(numeral[0])) // 2, (canvas.height - len(numeral) + 2) // 2
        canvas.paint(x, y, numeral, {"x": dark})
        canvas.write(2, 1, face(card), look)
    return canvas.sprite()
