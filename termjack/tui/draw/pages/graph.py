"""A graph with a line for each stack and its name where it ends, under what came of it all."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from termjack.engine.money import dollars
from termjack.game.scene import Graph
from termjack.text.layout import fold
from termjack.tui.draw.pages.sheet import Sheet
from termjack.tui.draw.pixels import Canvas
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.celebration import draw_sparkles, large_letters
from termjack.tui.term.frame import Frame, Look, Rect, Size

_COLOURS = (220, 45, 213, 120, 252)  # from the player's seat round
_GROUND = 234
_LARGEST, _LEAST_ROWS = Size(100, 20), 7


def graph_sheet(style: Style, room: Size, graph: Graph, share: float) -> Sheet:
    """`share` is how far the confetti has fallen. The large letters go where room is short."""
    width = room.width
    above, below = (
        [
            (line, getattr(style, note.tone))
            for note in notes
            for line in fold(note.text, min(width - 2, 76))
        ]
        for notes in (graph.above, graph.below)
    )
    spare = room.height - len(above) - len(below) - 1 - bool(below)
    letters = (
        large_letters(style, graph.banner, shine=share * 2 % 1 or None) if graph.banner else []
    )
    if letters and (len(letters[0]) > width or spare - len(letters) < _LEAST_ROWS):
        letters = []
    rows = max(_LEAST_ROWS, min(spare - len(letters) - 1, _LARGEST.height))
    length = len(letters) + len(above) + rows + len(below) + 1 + bool(below)

    sheet = Frame(width, max(length, room.height))
    sheet.fill(Rect(0, 0, width, sheet.height), style.text)
    y = (sheet.height - length + 1) // 2
    if letters:
        sky = Rect(0, 0, width, sheet.height if graph.is_grand else y + len(letters))
        draw_sparkles(sheet, style, sky, 2, share)
        sheet.paste((width - len(letters[0])) // 2, y, letters)
    y += len(letters)
    plot_width = min(width - 2, _LARGEST.width)
    plot = Rect((width - plot_width) // 2, y + len(above) + 1, plot_width, rows)
    sheet.fill(Rect(plot.x, y, plot.width, length - len(letters)), style.text)
    if any(len(stack) > 1 for stack in graph.stacks):
        names = [name[: max(width // 6, 6)] for name in graph.names]
        _draw_plot(sheet, style, plot, names, graph.stacks, graph.you)
    for row, (line, look) in [*enumerate(above, y), *enumerate(below, plot.bottom + 1)]:
        sheet.centre(row, line, look)

    def draw(frame: Frame, area: Rect, first: int) -> None:
        frame.paste(0, area.y, sheet.rows[first : first + area.height])

    return Sheet(length, draw)


def _draw_plot(
    frame: Frame,
    style: Style,
    area: Rect,
    names: Sequence[str],
    stacks: Sequence[Sequence[int]],
    you: int,
) -> None:
    """`stacks` are by seat, from the start. The last row numbers the hands."""
    hands = max(max(map(len, stacks)) - 1, 1)
    labels = [
        f"{name} {dollars(each[-1])}{' out' if 1 < len(each) <= hands else ''}"
        for name, each in zip(names, stacks, strict=True)
    ]
    size = Size(area.width - max(map(len, labels)) - 1, area.height - 1)
    least, most = min(map(min, stacks)), max(map(max, stacks))

    def point(hand: int, chips: int) -> tuple[int, int]:
        """In pixels, of which a cell has two."""
        height = (most - chips) / (most - least) if most > least else 0.5
        return round(hand * (size.width - 1) / hands), round(height * (2 * size.height - 1))

    colours = [_COLOURS[(seat - you) % len(stacks)] for seat in range(len(stacks))]
    coloured = style.pictures and not style.theme.two_tone
    ground = Look(_COLOURS[0], _GROUND) if coloured else style.text
    canvas = Canvas(size, ground)
    for seat in sorted(range(len(stacks)), key=lambda seat: seat == you):  # yours is on top
        points = [point(hand, chips) for hand, chips in enumerate(stacks[seat])]
        for x, y in _joined(points):
            if coloured:
                canvas.fill(x, y, 1, 1, colours[seat])
            else:
                canvas.write(x, y // 2, "*" if seat == you else "·", style.text)
        for x, y in [] if coloured else points[1:]:
            canvas.write(x, y // 2, names[seat][0], style.marked if seat == you else style.strong)
    frame.fill(area._replace(height=size.height), ground)
    frame.paste(area.x, area.y, canvas.sprite())

    y = -1
    ranked = sorted(range(len(stacks)), key=lambda seat: -stacks[seat][-1])
    for below, seat in zip(reversed(range(len(ranked))), ranked, strict=True):
        y = min(max(y + 1, point(0, stacks[seat][-1])[1] // 2), size.height - 1 - below)
        look = style.accent if seat == you else style.text
        look = Look(colours[seat], _GROUND, bold=seat == you) if coloured else look
        frame.put(area.x + size.width + 1, area.y + y, labels[seat], look)
    step = 2 if hands < 9 else 3
    for hand in range(step, hands + 1, step):
        frame.put_before(area.x + point(hand, 0)[0] + 1, area.bottom - 1, str(hand), style.quiet)
    frame.put(area.x, area.bottom - 1, "Hand" if hands < size.width * 3 // 7 else "", style.quiet)


def _joined(points: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    for (x, y), (to_x, to_y) in pairwise(points):
        count = max(abs(to_x - x), abs(to_y - y), 1)
        for step in range(count + 1):
            yield x + round(step * (to_x - x) / count), y + round(step * (to_y - y) / count)
