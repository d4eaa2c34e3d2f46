"""The table between rounds: its lettering, the stake in piles, and the rack of chips."""

from termjack.engine.money import DOLLAR, dollars
from termjack.engine.rules import Rules
from termjack.text.rulebook import lettering
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.pixels import Art, Canvas, mirrored
from termjack.tui.draw.style import Style
from termjack.tui.draw.table import chips
from termjack.tui.draw.table.layout import Layout
from termjack.tui.draw.widgets.keys import chips_by_key
from termjack.tui.term.frame import Frame, Rect, Size, fitting

_SPOT = (" .-------. ", "(         )", " '-------' ")
_RING = mirrored("...xxxx .xx.... x...... x...... .xx.... ...xxxx")
_DISCS = (chips.SMALL_DISC, chips.SMALL_DISC, chips.DISC, chips.LARGE_DISC)  # by tier
_LINES = {Tier.SMALL: 0, Tier.MEDIUM: 1, Tier.FULL: 2, Tier.LARGE: 4}  # rows of lettering
_TALLEST_PILE = 5


def draw_betting(frame: Frame, style: Style, layout: Layout, rules: Rules, cents: int) -> None:
    top = _draw_lettering(frame, style, layout, rules, most=_LINES[layout.tier])
    top += 1 if layout.tier >= Tier.FULL else 0
    room = _clear_of_the_shoe(frame, layout)
    felt = Rect((frame.width - room) // 2, top, room, layout.dealer.bottom - top)
    _draw_stake(frame, style, felt, rules, cents, _DISCS[layout.tier])
    _draw_rack(frame, style, layout, rules)


def _draw_lettering(frame: Frame, style: Style, layout: Layout, rules: Rules, most: int) -> int:
    """Print the rules where the dealer's cards go, in `most` rows. Returns the next row."""
    y, room = layout.dealer.y, _clear_of_the_shoe(frame, layout)
    spacing = 2 if layout.tier is Tier.LARGE else 1
    for line in lettering(rules)[: most // spacing]:
        frame.centre(y, fitting(room, line, ""), style.lettering)
        y += spacing
    return y


def _clear_of_the_shoe(frame: Frame, layout: Layout) -> int:
    """The width of the middle of the felt."""
    return 2 * (layout.shoe.x - 1 - frame.width // 2)


def _draw_stake(
    frame: Frame, style: Style, area: Rect, rules: Rules, cents: int, disc: Art
) -> None:
    """A pile for each chip or, where they will not fit, one of them all."""
    if cents < DOLLAR:
        _draw_spot(frame, style, area)
        return
    width, rows = chips.disc_size(style, disc)
    tallest = min(area.height - rows + 1, _TALLEST_PILE)
    piles = [
        ((chip,) * min(count, tallest), dollars(chip * count * DOLLAR))
        for chip, count in chips.piles_for(rules, cents).items()
    ]
    if len(piles) * (width + 1) - 1 > area.width:
        piles = [(chips.one_pile(rules, cents, tallest), dollars(cents))]
    x = area.centred(len(piles) * (width + 1) - 1)
    for pile, label in piles:
        sprite = chips.pile(style, pile, disc, label)
        frame.paste(x, area.bottom - len(sprite), sprite)
        x += width + 1


def _draw_spot(frame: Frame, style: Style, area: Rect) -> None:
    """Where the stake will go."""
    if style.pictures:
        canvas = Canvas(Size(len(_RING[0]), len(_RING) // 2), style.text)
        canvas.paint(0, 0, _RING, {"x": style.lettering.ink})
        frame.paste(area.centred(canvas.width), area.bottom - len(_RING) // 2, canvas.sprite())
    else:
        for y, row in enumerate(_SPOT, area.bottom - len(_SPOT)):
            frame.centre(y, row, style.lettering)


def _draw_rack(frame: Frame, style: Style, layout: Layout, rules: Rules) -> None:
    """Each chip above its key, as large as there is room for."""
    area = layout.player._replace(x=layout.table.x, width=layout.table.width)
    rack = {key: cents // DOLLAR for key, cents in chips_by_key(rules).items()}
    for disc in (_DISCS[layout.tier], chips.SMALL_DISC):
        width, rows = chips.disc_size(style, disc)
        step = min(area.width // len(rack), width + 4)
        if step > width and rows < area.height:
            x, y = area.centred(step * (len(rack) - 1) + width), area.y + (area.height - rows) // 2
            for key, chip in rack.items():
                frame.paste(x, y, chips.pile(style, (chip,), disc, chips.value(chip)))
                frame.put(x + (width - 1) // 2, y + rows, key, style.quiet)
                frame.button(Rect(x, y, width, rows + 1), key)
                x += step
            return
    step = min(area.width // len(rack), 9)
    x, y = area.centred(step * len(rack) - 1), area.y + (area.height - 1) // 2
    for key, chip in rack.items():
        frame.put(x, y, chips.value(chip).center(step - 1), chips.chip_look(style, chip))
        frame.put(x, y + 1, key.center(step - 1), style.quiet)
        frame.button(Rect(x, y, step - 1, 2), key)
        x += step
