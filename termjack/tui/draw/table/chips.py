"""Chips in casino colours: singly, in piles, and as a one-row tag."""

from functools import lru_cache
from typing import NamedTuple

from termjack.engine.money import DOLLAR, dollars
from termjack.engine.rules import Rules
from termjack.tui.draw.pixels import Art, Canvas, mirrored
from termjack.tui.draw.style import BLACK, WHITE, Basic, Style
from termjack.tui.term.frame import Frame, Look, Size, Sprite


class _Clay(NamedTuple):
    body: int
    shade: int
    spots: int
    ink: int
    basic: Look  # in 8 colours


_CLAYS = {  # by dollars; any other chip has the colour of the next below it
    1: _Clay(255, 245, 26, BLACK, Look(Basic.BLACK, Basic.WHITE)),
    2: _Clay(227, 142, 236, BLACK, Look(Basic.BLACK, Basic.YELLOW)),
    5: _Clay(160, 88, WHITE, WHITE, Look(Basic.WHITE, Basic.RED)),
    10: _Clay(39, 31, WHITE, BLACK, Look(Basic.WHITE, Basic.BLUE)),
    25: _Clay(35, 29, WHITE, BLACK, Look(Basic.BLACK, Basic.GREEN)),
    50: _Clay(208, 130, WHITE, BLACK, Look(Basic.BLACK, Basic.CYAN)),
    100: _Clay(234, 16, WHITE, WHITE, Look(Basic.WHITE, Basic.BLACK)),
    500: _Clay(92, 54, WHITE, WHITE, Look(Basic.BLACK, Basic.MAGENTA)),
    1000: _Clay(220, 136, 88, BLACK, Look(Basic.BLACK, Basic.YELLOW)),
    5000: _Clay(94, 58, WHITE, WHITE, Look(Basic.WHITE, Basic.RED)),
}
_OFF_FELT = {WHITE: 249, 255: 251, 234: 238}
_HIGH_CHIPS = (500, 1000, 5000)  # for stakes that a table's own chips would pile too high

# b is the body, and s a spot.
SMALL_DISC = mirrored("..bs .bbb sbbb sbbb .bbb ..bs")
DISC = mirrored("..bss bbbbb sbbbb sbbbb bbbbb ..bss")
LARGE_DISC = mirrored("...bss .bbbss .bbbbb bbbbbb ssbbbb ssbbbb bbbbbb .bbbbb .bbbss ...bss")


def piles_for(rules: Rules, cents: int) -> dict[int, int]:
    """How many of each chip make an amount, from the largest. Odd cents are left out."""
    higher = [chip for chip in _HIGH_CHIPS if chip > max(rules.chips)]
    left, piles = cents // DOLLAR, {}
    for chip in sorted({1, *rules.chips, *higher}, reverse=True):
        count, left = divmod(left, chip)
        if count:
            piles[chip] = count
    return piles


def one_pile(rules: Rules, cents: int, most: int) -> tuple[int, ...]:
    """An amount as one pile with its largest chip on top. If cut short, it keeps each colour."""
    piles = piles_for(rules, cents)
    spares = [chip for chip, count in piles.items() for _ in range(min(count - 1, most))]
    return tuple(sorted([*piles, *spares][:most]))


def _clay(style: Style, chip: int) -> _Clay:
    if style.theme.two_tone:  # with no spots, which would break its outline
        dark, light = style.theme.text, style.theme.felt
        return _Clay(body=dark, shade=light, spots=dark, ink=light, basic=style.neutral)
    clay = _CLAYS[max(value for value in _CLAYS if value <= chip)]
    if style.text.paper is None:  # white and black must both stand out from an unknown background
        spots = _OFF_FELT.get(clay.spots, clay.spots)
        return clay._replace(body=_OFF_FELT.get(clay.body, clay.body), spots=spots)
    return clay


def chip_look(style: Style, chip: int) -> Look:
    clay = _clay(style, chip)
    if style.colours == 256:
        return Look(clay.ink, clay.body, bold=True)
    return clay.basic if style.colours == 8 else style.neutral


def value(chip: int) -> str:
    return f"${chip // 1000}K" if chip >= 1000 and chip % 1000 == 0 else f"${chip}"


def pile(style: Style, chips: tuple[int, ...], disc: Art, label: str) -> Sprite:
    """Each chip lies a row above the last, and the top one bears the label if it has room."""
    if len(label) > label_room(style, disc):
        label = ""
    if style.pictures:
        chips = chips[-1:] if style.theme.two_tone else chips  # it has no colours to pile up
        return _pictured(style, chips, tuple(disc), label)
    return _outlined(style, chips, label)


def disc_size(style: Style, disc: Art) -> Size:
    return Size(len(disc[0]), len(disc) // 2) if style.pictures else Size(7, 1)


def label_room(style: Style, disc: Art) -> int:
    return min(disc_size(style, disc).width - 2, 7)


@lru_cache(maxsize=64)
def _pictured(style: Style, chips: tuple[int, ...], disc: tuple[str, ...], label: str) -> Sprite:
    """The top chip's face, over the edges of the others with their spots out of line."""
    width, rows = disc_size(style, disc)
    canvas = Canvas(Size(width, rows + len(chips) - 1), style.text)
    top = _clay(style, chips[-1])
    if len(chips) > 1:
        canvas.fill(0, rows + 1, width, rows - 1, top.shade)
    for level, chip in enumerate(reversed(chips[:-1])):
        clay, y = _clay(style, chip), 2 * (rows + level)
        from_middle = (abs(x - width // 2) + 2 * level for x in range(width))
        edge = "".join("s" if distance % 4 == 2 else "b" for distance in from_middle)
        canvas.paint(0, y, [edge], {"b": clay.body, "s": clay.spots})
        inset = 1 if level == len(chips) - 2 else 0  # the pile's foot is rounded
        canvas.fill(inset, y + 1, width - 2 * inset, 1, clay.shade)
    canvas.paint(0, 0, disc, {"b": top.body, "s": top.spots})
    canvas.write((width - len(label)) // 2, rows // 2, label, chip_look(style, chips[-1]))
    return canvas.sprite()


def _outlined(style: Style, chips: tuple[int, ...], label: str) -> Sprite:
    """Seen from the side, a row for each chip."""
    frame = Frame(7, len(chips))
    for y, chip in enumerate(reversed(chips)):
        frame.put(0, y, f"({label:^5})" if y == 0 else "(=====)", chip_look(style, chip))
    return frame.rows


def tag(style: Style, rules: Rules, cents: int) -> tuple[str, Look]:
    """A stake in the colour of its largest chip."""
    return f" {dollars(cents)} ", chip_look(style, max(piles_for(rules, cents)))
