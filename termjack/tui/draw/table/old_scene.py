"""The whole table screen, from one value that says all that is on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termjack.engine.cards import HIDDEN
from termjack.game.animation import Keyframe, celebration_level
from termjack.game.scene import Header, Note
from termjack.text import narration
from termjack.text.rulebook import lettering
from termjack.tui.draw.cards.sizes import Tier
from termjack.tui.draw.pixels import Canvas
from termjack.tui.draw.style import Style
from termjack.tui.draw.table import celebration
from termjack.tui.draw.table.as_text import draw_as_text
from termjack.tui.draw.table.betting import draw_betting
from termjack.tui.draw.table.hands import draw_round, labels_go_above
from termjack.tui.draw.table.layout import RIM_ROOM, Layout, layout_for
from termjack.tui.draw.table.status import draw_results, draw_shoe
from termjack.tui.draw.table.unseen import draw_unseen
from termjack.tui.draw.widgets.keys import (
    Controls,
    draw_bar,
    draw_footer,
    draw_prompt,
    draw_quiet_keys,
)
from termjack.tui.draw.widgets.notes import draw_notes, first_row
from termjack.tui.draw.widgets.top_bar import draw_top_bar
from termjack.tui.term.frame import Frame, Rect, Size, Sprite, fitting

_RIM, _FLOOR = 3, 233  # pixels thick; a colour


class Scene(NamedTuple):
    keyframe: Keyframe
    top_bar: Header
    controls: Controls
    messages: Sequence[Note]
    stake: int | None = None  # while betting
    as_text: bool = False
    has_shoe: bool = True
    shows_unseen: bool = False
    hi_lo: bool = False
    results: Sequence[int] = ()  # the last rounds' nets


def draw_table(frame: Frame, style: Style, scene: Scene) -> None:
    window = Size(frame.width, frame.height)
    layout, keyframe = layout_for(window), scene.keyframe
    frame.paste(0, 0, _felt(style, window))
    level = (
        0 if scene.as_text or scene.stake is not None else celebration_level(*keyframe.view.hands)
    )
    if level > 1 or (level and keyframe.celebration < 1):
        felt = layout.table._replace(height=layout.player.bottom - layout.table.y)
        celebration.draw_sparkles(frame, style, felt, level, keyframe.celebration)
    draw_top_bar(frame, style, scene.top_bar)
    draw_controls(frame, style, layout, scene.controls, betting=scene.stake is not None)
    _draw_status(frame, style, layout, scene)
    _draw_play(frame, style, layout, scene)
    if scene.shows_unseen and HIDDEN in keyframe.view.dealer:
        draw_unseen(frame, style, layout, keyframe.view)
    if level and keyframe.celebration < 1 and celebration.has_room(layout):
        celebration.draw_letters(frame, style, layout, keyframe.view, keyframe.celebration)
    else:
        _draw_messages(frame, style, layout, scene)


def _draw_play(frame: Frame, style: Style, layout: Layout, scene: Scene) -> None:
    keyframe, rules = scene.keyframe, scene.keyframe.view.rules
    if scene.stake is None:
        silent = not any(part.text for part in scene.messages)
        if silent and layout.tier > Tier.SMALL:
            _draw_motto(frame, style, layout, scene)
        if scene.as_text or not draw_round(frame, style, layout, keyframe):
            draw_as_text(frame, style, layout, keyframe.view)
    else:
        draw_betting(frame, style, layout, rules, scene.stake)


def _draw_messages(frame: Frame, style: Style, layout: Layout, scene: Scene) -> None:
    area = layout.messages
    if scene.keyframe.view.split and scene.stake is None and labels_go_above(layout):
        area = area._replace(height=area.height - 1)
    if draw_notes(frame, style, area, scene.messages) and layout.tier is Tier.SMALL:
        last_row = Rect(1, frame.height - 1, frame.width - 2, 1)  # the messages cover the rest
        draw_footer(frame, style, last_row, [*scene.controls.prompt, *scene.controls.extras])


def _draw_motto(frame: Frame, style: Style, layout: Layout, scene: Scene) -> None:
    y = first_row(layout.messages)
    if style.theme.two_tone:  # the line between the computer's half and the player's
        frame.put(layout.table.x, y, "─" * layout.table.width, style.lettering)
    elif style.deck != "ascii":  # that deck is for slow links too
        printed = lettering(scene.keyframe.view.rules)
        lengths = ["  ·  ".join(printed[:count]) for count in range(len(printed), 0, -1)]
        frame.centre(y, fitting(layout.messages.width, *lengths), style.lettering)


def draw_controls(
    frame: Frame, style: Style, layout: Layout, controls: Controls, betting: bool
) -> None:
    if layout.status.height:
        # In ASCII the first keys stay put, which saves bytes.
        under_cards = layout.tier >= Tier.FULL and not betting and style.deck == "ascii"
        draw_prompt(
            frame, style, layout.prompt, controls.prompt, x=layout.player.x if under_cards else None
        )
        draw_quiet_keys(frame, style, layout.status, controls.extras)
    elif layout.bar.height:
        draw_prompt(frame, style, layout.prompt, controls.prompt, controls.extras)
    else:
        draw_footer(frame, style, layout.prompt, controls.prompt, controls.extras)
    if layout.bar.height:
        draw_bar(frame, style, layout.bar, controls.slots)
    for area, key in frame.buttons:
        if key in controls.flashing:
            cells = frame.rows[area.y][area.x : area.right]
            inverted = [(char, look._replace(reverse=not look.reverse)) for char, look in cells]
            frame.paste(area.x, area.y, [inverted])


def _draw_status(frame: Frame, style: Style, layout: Layout, scene: Scene) -> None:
    """The shoe, the count, and the last results."""
    view, shoe, status = scene.keyframe.view, layout.shoe, layout.status
    counts = narration.brief_counts(view) if scene.hi_lo else []
    if layout.dealer_tier is Tier.SMALL:
        lines = [f"{1 - view.shoe_used:.0%} left" if scene.has_shoe else "", *counts]
        for y, line in enumerate(lines, shoe.y):
            frame.put_before(shoe.right, y, line, style.quiet)
    else:
        if scene.has_shoe:
            draw_shoe(frame, style, shoe, 1 - view.shoe_used)
        for y, count in enumerate(counts, layout.dealer.bottom - len(counts)):
            frame.put(layout.table.x, y, count, style.quiet)
    if status.height:
        draw_results(frame, style, status.x, status.y, scene.results)
    elif not counts:
        draw_results(frame, style, shoe.right - len(scene.results), shoe.y + 1, scene.results)


@lru_cache(maxsize=2)
def _felt(style: Style, window: Size) -> Sprite:
    """With room to spare, it is a real table: straight on the dealer's side, with a round rim."""
    layout = layout_for(window)
    if not layout.has_rim or not style.pictures or style.theme.two_tone or style.text.paper is None:
        return [[(" ", style.text)] * window.width] * window.height
    canvas = Canvas(window, style.text)
    canvas.fill(0, 0, canvas.width, canvas.height, _FLOOR)
    width = min(layout.table.width + RIM_ROOM.width, window.width - 4)
    depth = 2 * (layout.status.bottom + 1)
    for colour, inset in ((style.theme.rim, 0), (style.theme.felt, _RIM)):
        for y in range(depth + _RIM - inset):
            share = (1 - (y / (depth + _RIM - inset)) ** 7) ** (1 / 3)
            span = 2 * round((width / 2 - inset) * share)
            canvas.fill((window.width - span) // 2, y, span, 1, colour)
    return canvas.sprite()
