"""Several players round one dealer: side by side, or a line each."""

from collections.abc import Sequence

from termjack import cells
from termjack.engine.view import View
from termjack.game.animation import Keyframe
from termjack.game.scene import TableScene
from termjack.text import narration
from termjack.text.layout import face
from termjack.text.rulebook import lettering
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import large_letters
from termjack.tui.draw.table.hands import card_look, draw_dealer
from termjack.tui.draw.table.layout import Layout
from termjack.tui.draw.table.places import draw_column, draw_line, line_parts
from termjack.tui.draw.table.status import result_strip
from termjack.tui.term.frame import Frame, Rect, fitting

_LETTER_ROWS = 4
_MARGIN = 18  # columns of a place, for each one that is kept clear at its sides
_CLEAR_OF_THE_DEALER = 10  # columns, for his total


def draw_in_columns(
    frame: Frame, style: Style, layout: Layout, scene: TableScene, keyframe: Keyframe
) -> None:
    _draw_status(frame, style, layout.status, scene)
    _draw_feed(frame, style, layout.dealer, scene.feed)
    _draw_dealer(frame, style, layout, scene, keyframe)
    area = layout.player
    width = area.width // len(scene.places)
    margin = width // _MARGIN
    for index, place in enumerate(scene.places):
        column = area._replace(x=area.x + index * width + margin, width=width - 1 - 2 * margin)
        draw_column(frame, style, column, layout.tier, keyframe.view, place)


def draw_in_rows(
    frame: Frame, style: Style, layout: Layout, scene: TableScene, keyframe: Keyframe
) -> None:
    _draw_status(frame, style, layout.status, scene)
    _draw_dealers_line(frame, style, layout.dealer, scene, keyframe.view)
    area = layout.player
    for index, place in enumerate(scene.places):
        y = area.y + index * (area.height - 1) // max(len(scene.places) - 1, 1)
        draw_line(frame, style, area._replace(y=y, height=1), keyframe.view, place)


def _draw_status(frame: Frame, style: Style, area: Rect, scene: TableScene) -> None:
    """A clock that is running out, or else the player's results."""
    clock, x = f" {scene.clock.text} " if scene.clock.is_low else "", area.x
    if not area.height:
        frame.put_before(frame.width, 0, clock, style.lost)
        return
    for text, look in [(clock, style.lost)] if clock else result_strip(style, scene.results):
        x = frame.put(x, area.y, text, look)


def _draw_feed(frame: Frame, style: Style, dealer: Rect, feed: Sequence[str]) -> None:
    """Beside the dealer. The newest is the brightest."""
    shown, width = feed[-min(dealer.height, 6) :], dealer.x - _CLEAR_OF_THE_DEALER
    for y, line in enumerate(shown):
        look = style.text if y == len(shown) - 1 else style.quiet
        frame.put(1, dealer.y + y, cells.clip(line, width - 1), look)


def _draw_dealer(
    frame: Frame, style: Style, layout: Layout, scene: TableScene, keyframe: Keyframe
) -> None:
    """Until the deal, his place has any banner or the table's rules."""
    area = layout.dealer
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
    counts = narration.brief_counts(keyframe.view) if scene.shows_count else []
    shoe = [f"{1 - keyframe.view.shoe_used:.0%} left"] if scene.shows_shoe else []
    for y, line in enumerate([*shoe, *counts], area.y):
        frame.put_before(frame.width - 1, y, line, style.quiet)


def _draw_dealers_line(
    frame: Frame, style: Style, line: Rect, scene: TableScene, view: View
) -> None:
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
    if scene.shows_count:
        count = fitting(line_parts(line)[2] - line.x - 9, narration.brief_counts(view)[0], "")
        frame.put(line.x + 8, line.y, count if len(view.dealer) < 5 else "", style.quiet)
