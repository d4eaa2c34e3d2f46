"""A screen with several players, from one value that says all that is on it."""

from collections.abc import Sequence
from typing import NamedTuple

from termjack import cells
from termjack.game.animation import Keyframe
from termjack.game.scene import Header, Note, Place
from termjack.text import narration
from termjack.text.layout import face
from termjack.text.rulebook import lettering
from termjack.tui.draw.cards.sizes import Tier
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import draw_sparkles, large_letters
from termjack.tui.draw.table.company_layout import in_columns, in_rows
from termjack.tui.draw.table.hands import card_look, draw_dealer
from termjack.tui.draw.table.layout import Layout
from termjack.tui.draw.table.old_scene import draw_controls
from termjack.tui.draw.table.places import draw_column, draw_line, line_parts
from termjack.tui.draw.widgets.keys import Controls, draw_footer
from termjack.tui.draw.widgets.notes import draw_notes
from termjack.tui.draw.widgets.top_bar import draw_top_bar
from termjack.tui.term.frame import Frame, Look, Rect, Size, fitting

_LETTER_ROWS = 4
_MARGIN = 18  # columns of a place, for each one that is kept clear at its sides
_CLEAR_OF_THE_DEALER = 10  # columns, for his total


class SeatedScene(NamedTuple):
    keyframe: Keyframe
    top_bar: Header
    controls: Controls
    messages: Sequence[Note]
    places: Sequence[Place]
    banner: str = ""  # until the deal
    aside: str = ""  # likewise, in a small window that has no banner
    strip: Sequence[tuple[str, Look]] = ()  # at the bottom left
    feed: Sequence[str] = ()  # oldest first
    clock: str = ""
    confetti: bool = False
    has_shoe: bool = False
    as_text: bool = False
    hi_lo: bool = False


def draw_seated(frame: Frame, style: Style, scene: SeatedScene) -> None:
    window, players = Size(frame.width, frame.height), len(scene.places)
    keyframe, view, messages = scene.keyframe, scene.keyframe.view, scene.messages
    columns = None if scene.as_text else in_columns(window, players)
    layout = columns or in_rows(window, players)
    frame.fill(Rect(0, 0, *window), style.text)
    if columns and scene.confetti:
        felt = Rect(0, 1, frame.width, layout.messages.bottom - 1)
        draw_sparkles(frame, style, felt, 2, keyframe.celebration)
    draw_top_bar(frame, style, scene.top_bar)
    draw_controls(frame, style, layout, scene.controls, betting=True)
    _draw_status(frame, style, layout.status, scene)
    if columns:
        _draw_feed(frame, style, layout.dealer, scene.feed)
    else:
        messages = [*messages, *(Note(line, "quiet", optional=True) for line in scene.feed[-1:])]
    (_draw_dealer if columns else _draw_dealers_line)(frame, style, layout, scene)
    area = layout.player
    for index, place in enumerate(scene.places):
        if columns:
            width = area.width // players
            margin = width // _MARGIN
            column = area._replace(x=area.x + index * width + margin, width=width - 1 - 2 * margin)
            draw_column(frame, style, column, layout.tier, view, place)
        else:
            y = area.y + index * (area.height - 1) // max(players - 1, 1)
            draw_line(frame, style, area._replace(y=y, height=1), view, place)
    if draw_notes(frame, style, layout.messages, messages) and not columns:
        last_row = Rect(1, frame.height - 1, frame.width - 2, 1)  # the messages cover the rest
        draw_footer(frame, style, last_row, [*scene.controls.prompt, *scene.controls.extras])


def _draw_status(frame: Frame, style: Style, area: Rect, scene: SeatedScene) -> None:
    clock, x = f" {scene.clock} " if scene.clock else "", area.x
    if not area.height:
        frame.put_before(frame.width, 0, clock, style.lost)
        return
    for text, look in [(clock, style.lost)] if clock else scene.strip:
        x = frame.put(x, area.y, text, look)


def _draw_feed(frame: Frame, style: Style, dealer: Rect, feed: Sequence[str]) -> None:
    """Beside the dealer. The newest is the brightest."""
    shown, width = feed[-min(dealer.height, 6) :], dealer.x - _CLEAR_OF_THE_DEALER
    for y, line in enumerate(shown):
        look = style.text if y == len(shown) - 1 else style.quiet
        frame.put(1, dealer.y + y, cells.clip(line, width - 1), look)


def _draw_dealer(frame: Frame, style: Style, layout: Layout, scene: SeatedScene) -> None:
    """Until the deal, his place has any banner or the table's rules."""
    keyframe, area = scene.keyframe, layout.dealer
    if keyframe.view.dealer:
        draw_dealer(frame, style, layout, keyframe)
    elif (banner := scene.banner) and area.height >= _LETTER_ROWS:
        shine = keyframe.celebration if keyframe.celebration < 1 else None
        letters = large_letters(style, banner, 2 if layout.dealer_tier is Tier.LARGE else 1, shine)
        if len(letters[0]) > frame.width:
            letters = large_letters(style, banner, 1, shine)
        y = area.y + (area.height - len(letters) + 1) // 2
        frame.paste((frame.width - len(letters[0])) // 2, y, letters)
        return
    else:
        room = frame.width - (2 * (area.x - _CLEAR_OF_THE_DEALER) if scene.feed else 0)
        printed = [line for line in lettering(keyframe.view.rules) if len(line) <= room]
        lines = [banner] if banner else printed[: area.height - 1]
        for y, line in enumerate(lines, area.y + (area.height - len(lines) + 1) // 2):
            frame.centre(y, line, style.accent if banner else style.lettering)
    counts = narration.brief_counts(keyframe.view) if scene.hi_lo else []
    shoe = [f"{1 - keyframe.view.shoe_used:.0%} left"] if scene.has_shoe else []
    for y, line in enumerate([*shoe, *counts], area.y):
        frame.put_before(frame.width - 1, y, line, style.quiet)


def _draw_dealers_line(frame: Frame, style: Style, layout: Layout, scene: SeatedScene) -> None:
    view, line = scene.keyframe.view, layout.dealer
    if not view.dealer:
        banner = scene.banner
        text = f" {' '.join(banner)} " if banner else scene.aside
        frame.centre(line.y, text, style.marked if banner else style.quiet)
        return
    frame.put(line.x + 1, line.y, "Dealer", style.quiet)
    total = narration.dealer_points(view)
    needed = sum(len(face(card)) + 1 for card in view.dealer) + len(total)
    x = max(line.x + len(" Dealer "), min(line_parts(line)[2], line.right - needed))
    gap = 1 if x + needed <= line.right else 0
    for card in view.dealer:
        x = frame.put(x, line.y, face(card), card_look(style, card)) + gap
    frame.put(x + 1 - gap, line.y, total, style.strong)
    if scene.hi_lo:
        count = fitting(line_parts(line)[2] - line.x - 9, narration.brief_counts(view)[0], "")
        frame.put(line.x + 8, line.y, count if len(view.dealer) < 5 else "", style.quiet)
