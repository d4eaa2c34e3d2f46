"""A table: for one player, or with a place for each of several."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termjack.engine.cards import HIDDEN
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.animation import Keyframe, celebration_level
from termjack.game.scene import Dashboard, Note, TableScene
from termjack.text import narration
from termjack.text.rulebook import lettering
from termjack.tui.draw.cards.faces import Tier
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
_ROOM_FOR_A_LABEL = 58  # columns, for the last results beside the keys


class Shown(NamedTuple):
    """A scene at one moment, with what the screen adds to it."""

    scene: TableScene
    keyframe: Keyframe
    controls: Controls
    notes: Sequence[Note]
    stake: int | None  # while one is put together
    as_text: bool


def draw_table(frame: Frame, style: Style, shown: Shown) -> list[Note]:
    """Returns the notes that there was room for."""
    if shown.scene.dashboard:
        return _draw_with_dashboard(frame, style, shown, shown.scene.dashboard)
    return (_draw_in_company if shown.scene.places else _draw_alone)(frame, style, shown)


def _draw_with_dashboard(frame: Frame, style: Style, shown: Shown, board: Dashboard) -> list[Note]:
    from termjack.tui.draw.table import with_dashboard
    from termjack.tui.draw.table.dashboard_layout import bands_for
    from termjack.tui.draw.widgets.pipe import boxes_fit

    scene, window, controls = shown.scene, Size(frame.width, frame.height), shown.controls
    bands, notes = bands_for(window, boxes_fit(board.tags, frame.width)), list(shown.notes)
    layout, under_keys = bands.layout, bands.outlooks.height
    frame.fill(Rect(0, 0, *window), style.text)
    header = scene.header
    if not bands.meter.height:  # the short title says what that would
        header = header._replace(title=header.short_title or header.title)
    draw_top_bar(frame, style, header)
    if board.figure:  # which takes the keys' first row
        layout = layout._replace(prompt=layout.prompt._replace(y=layout.prompt.y + under_keys))
    keys = list(controls.prompt)
    has_row = under_keys and layout.status.height and board.outlooks
    if has_row and with_dashboard.draw_keys(frame, style, layout.prompt, keys, board):
        controls = controls._replace(prompt=[])
    elif board.outlooks:
        may_fold = sum(bool(note.text) for note in notes) + 2 <= layout.messages.height
        outlooks = with_dashboard.outlooks_note(keys, board, layout.messages.width, may_fold)
        notes.insert(1 if notes[0].optional else len(notes), outlooks)  # it matters more than a tip
    _draw_controls(frame, style, layout, controls, under_cards=False)
    area = with_dashboard.draw_dashboard(frame, style, bands, board, shown.keyframe, shown.as_text)
    if not board.figure:
        area = with_dashboard.room_for(frame, style, bands, notes)
    if scene.aside not in "".join(char for char, _ in frame.rows[0]):  # the top row had no room
        notes.append(Note(scene.aside, "quiet", optional=True))
    return _draw_notes(
        frame, style, area, notes, shown.controls if layout.messages.y > bands.gauge.y else None
    )


def _draw_in_company(frame: Frame, style: Style, shown: Shown) -> list[Note]:
    from termjack.tui.draw.table import company
    from termjack.tui.draw.table.company_layout import in_columns, in_rows

    scene, window, notes = shown.scene, Size(frame.width, frame.height), list(shown.notes)
    columns = None if shown.as_text else in_columns(window, len(scene.places))
    layout = columns or in_rows(window, len(scene.places))
    frame.fill(Rect(0, 0, *window), style.text)
    if columns and scene.confetti:
        felt = Rect(0, 1, frame.width, layout.messages.bottom - 1)
        celebration.draw_sparkles(frame, style, felt, 2, shown.keyframe.celebration)
    draw_top_bar(frame, style, scene.header)
    _draw_controls(frame, style, layout, shown.controls, under_cards=False)
    if shown.stake and scene.view.rules.takes(shown.stake) and shown.stake <= scene.view.most_stake:
        staked = [
            place._replace(bet=shown.stake, hands=[], net=None, waiting="")
            if place.is_you
            else place
            for place in scene.places
        ]
        scene = scene._replace(places=staked)
    (company.draw_in_columns if columns else company.draw_in_rows)(
        frame, style, layout, scene, shown.keyframe
    )
    if not columns:
        notes += [Note(line, "quiet", optional=True) for line in scene.feed[-1:]]
    return _draw_notes(frame, style, layout.messages, notes, None if columns else shown.controls)


def _draw_alone(frame: Frame, style: Style, shown: Shown) -> list[Note]:
    window, scene, keyframe = Size(frame.width, frame.height), shown.scene, shown.keyframe
    layout, view = layout_for(window), keyframe.view
    is_betting = shown.stake is not None or not view.hands
    frame.paste(0, 0, _felt(style, window))
    level = 0 if shown.as_text or is_betting else celebration_level(*view.hands)
    if level > 1 or (level and keyframe.celebration < 1):
        felt = layout.table._replace(height=layout.player.bottom - layout.table.y)
        celebration.draw_sparkles(frame, style, felt, level, keyframe.celebration)
    draw_top_bar(frame, style, scene.header)
    # In ASCII the first keys stay put, which saves bytes.
    under_cards = layout.tier >= Tier.FULL and not is_betting and style.deck == "ascii"
    _draw_controls(frame, style, layout, shown.controls, under_cards)
    _draw_status(frame, style, layout, scene, view)

    notes = [*shown.notes, *(Note(line, "quiet", optional=True) for line in scene.feed[-1:])]
    if is_betting:
        draw_betting(frame, style, layout, view.rules, shown.stake or 0)
    else:
        if layout.tier > Tier.SMALL and not any(note.text for note in notes):
            _draw_motto(frame, style, layout, view.rules)
        if shown.as_text or not draw_round(frame, style, layout, keyframe):
            draw_as_text(frame, style, layout, view)
    if scene.shows_unseen and HIDDEN in view.dealer and not shown.as_text:
        draw_unseen(frame, style, layout, view)

    area = layout.messages
    if view.split and not is_betting and labels_go_above(layout):
        area = area._replace(height=area.height - 1)
    if level and keyframe.celebration < 1 and celebration.has_room(layout):
        celebration.draw_letters(frame, style, layout, view, keyframe.celebration)
        return []
    below = shown.controls if layout.tier is Tier.SMALL else None
    return _draw_notes(frame, style, area, notes, below)


def _draw_notes(
    frame: Frame, style: Style, area: Rect, notes: Sequence[Note], below: Controls | None
) -> list[Note]:
    """Where they spill over the keys `below`, those go on the last row."""
    drawn = draw_notes(frame, style, area, notes)
    if drawn.spills and below:
        last_row = Rect(1, frame.height - 1, frame.width - 2, 1)
        draw_footer(frame, style, last_row, [*below.prompt, *below.extras])
    return drawn.notes


def _draw_motto(frame: Frame, style: Style, layout: Layout, rules: Rules) -> None:
    y = first_row(layout.messages)
    if style.theme.two_tone:  # the line between the computer's half and the player's
        frame.put(layout.table.x, y, "─" * layout.table.width, style.lettering)
    elif style.deck != "ascii":  # that deck is for slow links too
        printed = lettering(rules)
        lengths = ["  ·  ".join(printed[:count]) for count in range(len(printed), 0, -1)]
        frame.centre(y, fitting(layout.messages.width, *lengths), style.lettering)


def _draw_controls(
    frame: Frame, style: Style, layout: Layout, controls: Controls, under_cards: bool
) -> None:
    if layout.status.height:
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


def _draw_status(frame: Frame, style: Style, layout: Layout, scene: TableScene, view: View) -> None:
    """The shoe, the count, and the last results."""
    shoe, status, nets = layout.shoe, layout.status, scene.results.nets
    counts = narration.brief_counts(view) if scene.shows_count else []
    if layout.dealer_tier is Tier.SMALL:
        lines = [f"{1 - view.shoe_used:.0%} left" if scene.shows_shoe else "", *counts]
        for y, line in enumerate(lines, shoe.y):
            frame.put_before(shoe.right, y, line, style.quiet)
    else:
        if scene.shows_shoe:
            draw_shoe(frame, style, shoe, 1 - view.shoe_used)
        for y, count in enumerate(counts, layout.dealer.bottom - len(counts)):
            frame.put(layout.table.x, y, count, style.quiet)
    if status.height:
        label = "Last hands " if nets and status.width >= _ROOM_FOR_A_LABEL else ""
        x = frame.put(status.x, status.y, label, style.quiet)
        draw_results(frame, style, x, status.y, nets)
    elif not counts:
        draw_results(frame, style, shoe.right - len(nets), shoe.y + 1, nets)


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
