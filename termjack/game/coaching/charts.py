"""A strategy chart as rows of cells, for the screen to colour or a command to print."""

from itertools import product

from termjack.coach.chart import CODES, SECTIONS, UPCARDS, Chart, Row
from termjack.coach.indices import INSURANCE, WORTH_LEARNING, Index, Indices, card_for, hand_name
from termjack.engine.moves import Move
from termjack.game.chart_progress import MASTERED, MISSED, ChartProgress
from termjack.text.layout import Heading, fold, grid, rank, signed
from termjack.text.rulebook import futility

LABEL, CELL = 5, 3  # columns
BLOCK = LABEL + CELL * len(UPCARDS)
_SIGNS = dict.fromkeys(MISSED, "!") | {MASTERED: "+"}


def header(section: str) -> str:
    return section.capitalize().ljust(LABEL) + "".join(rank(up).rjust(2) + " " for up in UPCARDS)


def row_label(row: Row) -> str:
    return (f"{row.label},{row.label}" if row.section == "pairs" else row.label).rjust(4) + " "


def cell(chart: Chart, row: Row, upcard: str, marks: ChartProgress | None) -> str:
    """A code after the drill's mark: "!" for missed and "+" for mastered."""
    if upcard not in chart.columns:
        return " · "
    mark = marks.of(row, upcard) if marks else " "
    return _SIGNS.get(mark, " ") + chart.code(row, upcard).ljust(2)


def legend(chart: Chart, size: int, marks: ChartProgress | None) -> str:
    rows = [row for section in SECTIONS for row in chart.rows(section, size)]
    used = {move for row in rows for up in chart.columns for move in CODES[chart.code(row, up)]}
    letters = {code[0]: moves[0] for code, moves in CODES.items() if moves[0] in used}
    parts = [f"{letter}\xa0{chart.rules.word(move)}" for letter, move in letters.items()]
    text = ", ".join(parts) + "." if parts else ""
    if used & {Move.DOUBLE, Move.SURRENDER}:
        text += " If not allowed, the small letter."
    if marks and marks.begun:
        text += " !\xa0missed, +\xa0mastered."
    return text


def chart_lines(
    chart: Chart, size: int, width: int, marks: ChartProgress | None = None
) -> list[str]:
    lines: list[str] = [Heading(f"With {size} cards")] if chart.rules.charlie_pays else []
    for section in SECTIONS:
        if rows := chart.rows(section, size):
            lines.append(Heading(header(section).rstrip()))
            for row in rows:
                cells = "".join(cell(chart, row, up, marks) for up in UPCARDS)
                lines.append((row_label(row) + cells).rstrip())
            lines.append("")
    return lines + fold(legend(chart, size, marks), width)


def index_spot(index: Index) -> str:
    if index.hand == INSURANCE:
        return index.hand
    section, _, label = index.hand.partition(" ")
    return f"{f'{label},{label}' if section == 'pairs' else index.hand} v {rank(index.up)}"


INDEX_LEGEND = "S4: stand from a true count of +4 up. Any second index is in the list below."


def index_cells(indices: Indices) -> dict[tuple[str, str], Index]:
    """The most valuable index of each cell, by its row and upcard."""
    cells = {(index.hand, index.up): index for index in indices.by_worth[:WORTH_LEARNING][::-1]}
    if (rules := indices.chart.rules).split_hands == 1:  # then a pair has its total's indices
        for row, up in product(indices.chart.rows("pairs", 2), UPCARDS):
            if index := cells.get((hand_name(rules, [card_for(row.label)] * 2, ()), up)):
                cells[str(row), up] = index
    return cells


def index_cell(index: Index) -> str:
    letter = next(code[0] for code, moves in CODES.items() if moves[0] is index.move)
    return f"{letter}{index.index}".rjust(CELL)


def index_list(indices: Indices, width: int) -> list[str]:
    """Briefly, from the most valuable."""
    word, lines = indices.chart.rules.spelt_out, fold(futility(indices.chart.rules), width)
    for index in indices.by_worth[:WORTH_LEARNING]:
        move, count = word(index.move).lower(), signed(index.index)
        lines += fold(f"{index_spot(index)}: {move} from {count}", width)
    return lines


def index_lines(indices: Indices, width: int) -> list[str]:
    word, rest = indices.chart.rules.word, indices.by_worth[WORTH_LEARNING:]
    rows = [
        [index_spot(i), signed(i.index), word(i.move), word(i.below), f"{i.worth:.4f}"]
        for i in indices.by_worth[:WORTH_LEARNING]
    ]
    notes = [
        "Make the move from that Hi-Lo true count up, with the count rounded down.",
        "Settle any surrender first, and then a split, a double and a stand.",
        "Worth is the gain on the chart in units per 100 rounds, betting a unit for each point.",
    ]
    if rest:
        worth = sum(index.worth for index in rest)
        notes.append(f"--json has {len(rest)} more, worth {worth:.4f} in all.")
    notes.append(futility(indices.chart.rules))
    heads = ["Hand", "From", "Move", "Below", "Worth"]
    return [*grid([heads, *rows], width), "", *fold(" ".join(notes), width)]
