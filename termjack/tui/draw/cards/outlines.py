"""The two decks of outlines: one in box drawing, and one in pure ASCII."""

from termjack.engine.cards import HIDDEN
from termjack.text.layout import SUIT_SIGNS, face, rank
from termjack.tui.draw.cards.faces import PIP_ROWS, PIPS_IN_THREE_ROWS, Face, Tier, is_red, pip_row
from termjack.tui.draw.style import Style
from termjack.tui.term.frame import Frame, Size, Sprite

SIZES = (Size(5, 3), Size(7, 5), Size(9, 7), Size(17, 13))  # by tier
_BORDERS = {"lines": ("┌─┐", "│ │", "└─┘"), "ascii": (".-.", "| |", "'-'")}
_LUCKY_BORDERS = {"lines": ("╔═╗", "║ ║", "╚═╝"), "ascii": ("*=*", "| |", "*=*")}
_ASCII_PIPS = {"S": "^", "H": "v", "D": "o", "C": "&"}

# In all of these, @ stands for the suit's pip.
_ACES = {
    "S": (" /^\\ ", "(_._)", "  I  "),
    "H": ("(`v')", " \\ / ", "  v  "),
    "D": (" /^\\ ", "<   >", " \\v/ "),
    "C": (" (_) ", "(_X_)", "  I  "),
}
_COURTS = {
    "K": ("\\WWW/", "(o o)", "{\\@/}"),
    "Q": (".vVv.", "(o o)", ")\\@/("),
    "J": (" __/~", "(o o)", "/\\@/\\"),
}
_LARGE_ACES = {
    "S": ("@", "@@@@@", "@@@@@@@@@", "@@@@@@@@@@@", "@@@ @ @@@", "@@@"),
    "H": ("@@@   @@@", "@@@@@ @@@@@", "@@@@@@@@@@@", "@@@@@@@", "@@@", "@"),
    "D": ("@", "@@@@@", "@@@@@@@@@", "@@@@@@@@@", "@@@@@", "@"),
    "C": ("@@@", "@@@@@", "@@ @@@ @@", "@@@@@@@@@@@", "@@  @  @@", "@@@"),
}
_LARGE_COURTS = {
    "K": (r"|\/\/\/|", "|__@@__|", "( o  o )", "(  ..  )", r" \(==)/ ", "/ \\\\// \\", r"|@ \/ @|"),
    "Q": (r" .\/\/. ", r"(/_@@_\)", ") o  o (", "(  ..  )", r" )\<>/( ", r"(/ '' \)", "/ @  @ \\"),
    "J": ("  ____//", " /____/ ", "( o  o )", "(  ..  )", r" \ -- / ", "/\\/\\/\\/\\", "|  @@  |"),
}


def outline(style: Style, shown: Face) -> Sprite:
    width, height = SIZES[shown.tier]
    frame = Frame(width, height)
    lucky = shown.tint == "lucky"
    edge = style.accent if lucky else style.quiet if shown.tint == "idle" else style.text
    top, side, bottom = (_LUCKY_BORDERS if lucky else _BORDERS)[style.deck]
    for y, (left, middle, right) in enumerate(map(tuple, [top, *[side] * (height - 2), bottom])):
        frame.put(0, y, left + middle * (width - 2) + right, edge)
    if shown.card == HIDDEN:
        _draw_back(frame, style)
        return frame.rows

    card = shown.card
    suit = style.red_suit if is_red(card) else style.text
    suit = suit._replace(ink=style.own_ink(card[1], on_card=False) or suit.ink)
    # Red is too dark for text on some backgrounds, so there it colours only the suit.
    index = suit if style.text.paper is not None else style.text
    if shown.covered and shown.tier is not Tier.SMALL:
        frame.put(1, 1, rank(card), index)
        frame.put(1, 2, SUIT_SIGNS[card[1]], suit)
        return frame.rows
    corners = [(1, 1), (width - 1 - len(face(card)), height - 2)]
    for x, y in corners[:1] if shown.tier is Tier.SMALL else corners:
        frame.put(frame.put(x, y, rank(card), index), y, SUIT_SIGNS[card[1]], suit)
    pip = (_ASCII_PIPS if style.deck == "ascii" else SUIT_SIGNS)[card[1]]
    rows = _middle(shown)
    for y, row in enumerate(rows, (height - len(rows)) // 2):
        frame.centre(y, row.replace("@", pip), suit)
    return frame.rows


def _middle(shown: Face) -> list[str]:
    kind, suit = shown.card[0], shown.card[1]
    if shown.tier is Tier.SMALL:
        return []
    if shown.tier is Tier.MEDIUM:
        return [_COURTS[kind][0].strip() if kind in _COURTS else "@"]
    if shown.tier is Tier.FULL:
        return list(_ACES[suit] if kind == "A" else (_COURTS | PIPS_IN_THREE_ROWS)[kind])
    if kind not in PIP_ROWS:
        return list(_LARGE_ACES[suit] if kind == "A" else _LARGE_COURTS[kind])
    spread = [" ".join(pip_row(count, "@")) for count in PIP_ROWS[kind]]
    return [row for pips in spread for row in (pips, "")][:-1]


def _draw_back(frame: Frame, style: Style) -> None:
    weave = "▒▒" if style.deck == "lines" else "/\\"
    for y in range(1, frame.height - 1):
        row = "".join(weave[(x + y) % 2] for x in range(frame.width - 2))
        frame.put(1, y, row, style.card_back)
    frame.centre(frame.height // 2, "?" if frame.height == 3 else " ? ", style.text)
