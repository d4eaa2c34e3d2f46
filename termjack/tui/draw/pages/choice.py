"""A choice: as tiles where it has pictures and there is room for them, and otherwise as a list."""

from collections.abc import Sequence

from termjack.engine.rules import Rules
from termjack.game.scene import Choice, Note
from termjack.profile.settings import Deck
from termjack.text import rulebook
from termjack.text.layout import fold
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.cards.fans import card_size
from termjack.tui.draw.pages import tiles
from termjack.tui.draw.pages.cards import draw_cards
from termjack.tui.draw.style import Style
from termjack.tui.draw.widgets.items import draw_items, width_of
from termjack.tui.draw.widgets.notes import draw_notes
from termjack.tui.draw.widgets.page import draw_sample
from termjack.tui.draw.widgets.portrait import draw_portraits
from termjack.tui.term.frame import Frame, Rect, fitting

_LIST_WIDTH = 28
_ROOM_FOR_A_TABLE = 60  # columns
_ROOM_FOR_BOTH = 15  # rows, for a sample and the whole list


def key_rows(choice: Choice, width: int) -> int:
    return 2 if (choice.is_of_tables or choice.dashboard) and width < _ROOM_FOR_A_TABLE else 1


def draw_choice(
    frame: Frame,
    style: Style,
    style_of: tiles.StyleOf,
    area: Rect,
    choice: Choice,
    rules: Rules,
    chosen_deck: Deck,
) -> None:
    if choice.dashboard:
        draw_cards(frame, style, area, choice, choice.dashboard)
    elif choice.is_of_tables:
        _draw_tables(frame, style, area, choice, rules)
    elif choice.sample and (
        area.height >= _ROOM_FOR_BOTH or choice.items[choice.at].shows_in_sample
    ):
        rows = len(choice.items) + 1 if area.height >= _ROOM_FOR_BOTH else 5
        y = draw_sample(frame, style, area, rules, rows, choice.sample)
        if style.deck != chosen_deck:
            needs = "256 colours" if style.deck == "lines" else "UTF-8"
            frame.centre(y, f"Those cards need {needs}.", style.quiet)
        _draw_list(frame, style, area._replace(y=y + 1, height=rows - 1), choice)
    elif choice.portraits:
        rows = len(choice.items) + 4  # with a gap and the notes
        below = draw_portraits(frame, style, area, choice.portraits, rows)
        _draw_list(frame, style, area._replace(y=below, height=area.bottom - below), choice)
    elif not tiles.draw_tiles(frame, style, style_of, area, choice):
        _draw_list(frame, style, area, choice)


def _folded(notes: Sequence[Note], width: int) -> list[str]:
    return [line for note in notes for line in fold(note.text, width)]


def _draw_list(frame: Frame, style: Style, area: Rect, choice: Choice) -> None:
    lines, width = _folded(choice.brief_notes, area.width), width_of(choice.items, area.width)
    rows = len(choice.items) if lines else area.height
    draw_items(
        frame, style, Rect(area.centred(width), area.y, width, rows), choice.items, choice.at
    )
    room = area.height - rows
    for y, line in enumerate(lines[:room], area.y + rows + (len(lines) < room)):
        frame.centre(y, line, style.quiet)


def _draw_tables(frame: Frame, style: Style, area: Rect, choice: Choice, rules: Rules) -> None:
    """The marked one's cards and rules lie beside the list, unless there is a warning instead."""
    items, has_warning = choice.items, any(note.tone == "accent" for note in choice.notes)
    if frame.width < _ROOM_FOR_A_TABLE or area.height < 16:
        about = _folded(choice.notes, area.width)[: 4 if has_warning else 3]
        rows = min(area.height - max(len(about), 3), 2 * len(items) + 1)
        listed = Rect(area.centred(_LIST_WIDTH - 4), area.y, _LIST_WIDTH, rows)
        draw_items(frame, style, listed, items, choice.at)
        for y, line in enumerate(about, listed.bottom):
            frame.centre(y, line, style.quiet)
        return

    width = min(area.width - 2, 4 * card_size(style, Tier.FULL).width + 64)
    x = area.centred(width)
    draw_items(frame, style, area._replace(x=x, width=_LIST_WIDTH), items, choice.at)
    area = area._replace(x=x + _LIST_WIDTH, width=width - _LIST_WIDTH)
    if has_warning:
        draw_notes(frame, style, area._replace(x=area.x + 2, width=area.width - 4), choice.notes)
        return
    y = draw_sample(frame, style, area, rules, rows_below=5)
    about = _folded(choice.notes, area.width - 8)[:3]
    for row, line in enumerate(about, y + 1):
        frame.put_centred(area, row, line, style.text)
    main = fitting(area.width - 4, *rulebook.main_rules(rules))
    frame.put_centred(area, y + 1 + len(about), main, style.quiet)
