"""The tour's stops along a road, each in its own felt, above the chosen one's rivals."""

from collections.abc import Sequence

from termjack.game.scene import TROPHY
from termjack.modes.match.rivals import Stop, stops
from termjack.profile.choices import STOPS
from termjack.profile.tour import Tour
from termjack.text import tour as words
from termjack.text.differences import old_what_differs
from termjack.text.layout import fold, listed
from termjack.text.rulebook import main_rules
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.widgets.choices import Choice, draw_choices, width_of
from termjack.tui.draw.widgets.tiles import TILE_ROWS, draw_tile
from termjack.tui.term.frame import Frame, Look, Rect, Size, fitting

_ROAD_NEEDS = Size(74, 19)
_TILE = Size(13, TILE_ROWS)
_ROAD_ROWS = _TILE.height + 2  # and below each tile, its name and its state
_WIDEST_STEP = 22


def draw_map(
    frame: Frame,
    styles: Sequence[Style],
    area: Rect,
    tour: Tour,
    chosen: int,
    open_at: int,
    practice: bool,
) -> None:
    """`styles` are the stops'. `open_at` is the stop with a match in progress, or 0."""
    style, stop = styles[chosen - 1], stops()[chosen - 1]
    states = [words.stop_state(tour, each.number, open_at, practice) for each in stops()]
    last_line = words.to_beat(tour) if tour.trophies == STOPS else ""
    if area.width < _ROAD_NEEDS.width or area.height < _ROAD_NEEDS.height:
        choices = [
            Choice(str(each.number), each.rules.title, state)
            for each, state in zip(stops(), states, strict=True)
        ]
        width = width_of(choices, area.width)
        draw_choices(
            frame, style, Rect(area.centred(width), area.y, width, STOPS), choices, chosen - 1
        )
        about = f"Against {listed([rival.name for rival in stop.rivals])}."
        texts = [about, words.record_at(tour, chosen), last_line]
        lines = [line for text in texts for line in fold(text, area.width)]
        top = area.y + STOPS + (len(lines) < area.height - STOPS)
        for y, line in enumerate(lines[: area.height - STOPS], top):
            frame.centre(y, line, style.quiet)
        return
    below = _about(style, tour, stop, area.width, last_line)
    top = area.y + max(0, area.height - _ROAD_ROWS - len(below)) // 2
    step = min(area.width // STOPS, _WIDEST_STEP)
    left = area.centred(step * (STOPS - 1) + _TILE.width)
    frame.put(left, top + _TILE.height // 2, "─" * step * (STOPS - 1), style.quiet)
    for index, (each, state) in enumerate(zip(stops(), states, strict=True)):
        tile = Rect(left + index * step, top, *_TILE)
        is_chosen = each.number == chosen
        own, sign = styles[index], TROPHY if tour.at(each.number).won else str(each.number)
        is_open = practice or tour.is_open(each.number)
        picture = large_letters(own, sign) if is_open else [[(sign, own.quiet)]]
        draw_tile(frame, own, tile, style.accent if is_chosen else style.quiet, picture)
        frame.button(tile._replace(height=_ROAD_ROWS), "Enter" if is_chosen else str(each.number))
        title = fitting(step - 1, each.rules.title, each.rules.title.split()[0])
        name = fitting(step, f"►{title} ", title) if is_chosen else title
        frame.put_centred(tile, tile.bottom, name, style.marked if is_chosen else style.text)
        frame.put_centred(tile, tile.bottom + 1, state, style.quiet)
    for y, (line, look) in enumerate(below[: area.height - _ROAD_ROWS], top + _ROAD_ROWS):
        frame.centre(y, line, look)


def _about(
    style: Style, tour: Tour, stop: Stop, width: int, last_line: str
) -> list[tuple[str, Look]]:
    """Always as many lines, so that the road does not move."""
    scouted = [f"{who.face} {who.name:8}{what}" for who, what in words.scouting(tour, stop)]
    widest = max(map(len, scouted))
    rivals = [(line.ljust(widest), style.text) for line in scouted]
    rules = old_what_differs(stop.rules, room=136) or f"{main_rules(stop.rules)[0]}."
    most = max(len(each.rivals) for each in stops())
    return [
        ("", style.text),
        *((line, style.quiet) for line in [*fold(rules, min(width, 76)), "", ""][:3]),
        *rivals,
        *[("", style.text)] * (most - len(rivals)),
        (words.record_at(tour, stop.number), style.quiet),
        (last_line or words.GOAL, style.accent),
    ]
