"""A strip of time across the window, under a sky that lightens towards its end."""

from termjack import cells
from termjack.game.scene import Timeline
from termjack.tui.draw.style import BLACK, WHITE, Basic, Style
from termjack.tui.term.frame import Frame, Look, Rect

_SKY = (17, 17, 18, 18, 54, 54, 90, 132, 174, 216)
_LIGHT_SKY = (174, 216)  # that need dark ink
_PINK_SKY = 132  # on which the deadline's own ink is lost
_SIGNS = {"worked": "═", "spent": "─", "price": "+", "in hand": ".", "now": "■", "due": "▌"}
_GRAVE = "†"
_FIRM = ("now", "due", "rival")  # which nothing covers
_INKS = {"worked": 220, "spent": 81, "price": 51, "in hand": 250, "due": 210, "rival": 120}
_BASIC_INKS = {
    "worked": Basic.YELLOW,
    "spent": Basic.CYAN,
    "price": Basic.CYAN,
    "rival": Basic.GREEN,
}


def _look(style: Style, part: str, share: float) -> Look:
    is_bold = part in ("price", "now", "due", "label", "rival")
    if style.colours == 8:
        return Look(_BASIC_INKS.get(part, Basic.WHITE), Basic.BLUE, bold=is_bold)
    if style.colours != 256:
        return Look(bold=is_bold)
    sky = _SKY[min(int(share * len(_SKY)), len(_SKY) - 1)]
    ink = WHITE if (part, sky) == ("due", _PINK_SKY) else _INKS.get(part, WHITE)
    return Look(BLACK if sky in _LIGHT_SKY else ink, sky, bold=is_bold)


def draw_timeline(frame: Frame, style: Style, area: Rect, line: Timeline) -> None:
    """A second row, if there is one, has the hours, the rivals and the graves."""
    width = area.width

    def column(minute: int) -> int:
        return min(minute * width // line.length, width - 1)

    row = [(" ", "sky")] * width
    now, due = column(line.now), column(line.due[0]) if line.due else None
    for x in range(now, due or 0):
        row[x] = (_SIGNS["in hand"], "in hand")
    for start, end, kind in line.spans:
        for x in range(column(start), max(column(end), column(start) + 1) + (kind == "price")):
            row[min(x, width - 1)] = (_SIGNS[kind], kind)
    row[now] = (_SIGNS["now"], "now")
    below = [(" ", "sky")] * width if area.height > 1 else row
    if line.due and due is not None:
        row[due] = (_SIGNS["due"], "due")
        _label(row, due + 1, line.due[1], "due")
    _mark_rivals(below, [(column(minute), name) for minute, name in line.rivals])
    for minute, name in line.graves:
        at = column(minute)
        if not _label(below, at, _GRAVE + name, "label") and below[at][1] not in _FIRM:
            below[at] = (_GRAVE, "label")
    _label(row, width - 2 - len(line.goal), f" {line.goal}" if line.goal else "", "label")
    for hour in range(0, line.length, 60) if below is not row else ():
        _label(below, column(hour), f"{hour // 60:02}", "in hand")
    for y, each in enumerate([row, below][: area.height], area.y):
        frame.paste(
            area.x, y, [[(c, _look(style, part, x / width)) for x, (c, part) in enumerate(each)]]
        )


def _mark_rivals(row: list[tuple[str, str]], rivals: list[tuple[int, str]]) -> None:
    """An initial each, moved on where its place is taken, and then the names that have room."""
    placed = []
    for x, name in rivals:
        if free := [at for at in range(x, len(row)) if row[at][1] not in _FIRM]:
            row[free[0]] = (name[0], "rival")
            placed.append((free[0], name))
    for x, name in placed:
        beside = row[x - 1 : x] + row[x + len(name) : x + len(name) + 1]
        if all(part != "rival" for _, part in beside):  # or they would read as one word
            _label(row, x + 1, name[1:], "rival")


def _label(row: list[tuple[str, str]], x: int, text: str, part: str) -> bool:
    """Where it has a free run of sky."""
    room = row[x : x + len(text)]
    is_free = len(room) == len(text) and all(was in ("sky", "in hand") for _, was in room)
    if fits := is_free and cells.is_narrow(text.removeprefix(_GRAVE)):
        row[x : x + len(text)] = [(char, part) for char in text]
    return fits
