"""Statistics, history and scores as lines of text, at any width."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise, zip_longest

from termjack import cells
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.game.coaching.review import Accuracy, Mark
from termjack.profile.career import Career, Coached, Tally, coached_at
from termjack.profile.ledger import Adjustment, Entry, Played
from termjack.profile.open_profile import OpenProfile
from termjack.store.tables.loading import BUILT_IN, load_table
from termjack.text.advice import cell_name, price
from termjack.text.layout import Gain, Heading, Loss, faces, fold, grid, plural
from termjack.text.rulebook import title_of

NO_ROUNDS = "No rounds have been played yet."
Periods = Mapping[str, tuple[Career, dict[str, Coached]]]  # the longest comes last

_WIDE = 60  # columns
_HALF_BLOCKS = (" ▄", "▀█")  # by whether the upper half is drawn, and then the lower


def _signed(cents: int) -> str:
    return dollars(cents, signed=True)


FIGURES: dict[str, Callable[[Tally], str]] = {
    "Rounds": lambda t: f"{t.rounds:,}",
    "Won": lambda t: f"{t.won:,}",
    "Lost": lambda t: f"{t.lost:,}",
    "Pushed": lambda t: f"{t.pushed:,}",
    "Net": lambda t: _signed(t.net_cents),
    "Wagered": lambda t: dollars(t.wagered_cents),
    "Biggest win": lambda t: dollars(t.biggest_win_cents),
    "Peak bankroll": lambda t: dollars(t.peak_bankroll_cents) if t.peak_bankroll_cents else "-",
    "Blackjacks": lambda t: f"{t.blackjacks:,}",
    "True blackjacks": lambda t: f"{t.true_blackjacks:,}",
    "Charlies": lambda t: f"{t.charlies:,}",
    "Streak now": lambda t: (
        f"{abs(t.streak)} {'won' if t.streak > 0 else 'lost'}" if t.streak else "0"
    ),
    "Longest win run": lambda t: f"{t.best_streak:,}",
    "Longest bad run": lambda t: f"{t.worst_streak:,}",
    "Rebuys": lambda t: f"{t.rebuys:,}",
}
_COACHFIGURES: dict[str, Callable[[Coached], str]] = {
    "Coached moves": lambda c: f"{c.decisions:,}",
    "Coached accuracy": lambda c: (
        "-" if c.accuracy_percent is None else f"{c.accuracy_percent:.1f}%"
    ),
    "Mistakes cost": lambda c: dollars(round(c.cost_cents)),
    "Luck": lambda c: _signed(c.luck_cents),
}


def periods(profile: OpenProfile) -> Periods:
    return {
        "Sitting": (profile.since_start.career, profile.since_start.coached),
        "All time": (profile.player.career, profile.player.coached),
    }


def tally_at(career: Career, table: str | None) -> Tally:
    return career.overall if table is None else career.tables.get(table, Tally())


def statistics(
    spans: Periods, table: str | None, width: int, better: Mapping[str, Move]
) -> list[str]:
    """The figures for one table, or for all of them with a graph and a line for each."""
    tallies = [tally_at(career, table) for career, _ in spans.values()]
    coached = [coached_at(tables, table) for _, tables in spans.values()]
    career = list(spans.values())[-1][0]
    hidden = _impossible(list(career.tables) if table is None else [table], tallies[-1])
    rows = [["", *spans]]
    rows += [[name, *map(show, tallies)] for name, show in FIGURES.items() if name not in hidden]
    if table is None:
        rows.append(["Adjustments", *(_signed(c.adjustments_cents) for c, _ in spans.values())])
    if coached[-1].decisions:
        rows += [[name, *map(show, coached)] for name, show in _COACHFIGURES.items()]
    lines = grid(rows, min(width, 60))
    if table is None and career.tables:
        left = max(map(cells.width, lines)) + 3
        room = width - left if width - left >= 34 else width
        each = [
            [title_of(name), f"{t.rounds:,}", _signed(t.net_cents)]
            for name, t in career.tables.items()
        ]
        more = [*graph(career, room), "", *grid([["Table", "Rounds", "Net"], *each], room)]
        lines = _beside(lines, more, left) if room < width else [*lines, "", *more]
    if habits := Counter(coached[-1].habits).most_common(3):
        lines += ["", Heading("Commonest mistakes")]
        for habit, times in habits:
            right = f"; {better[habit]} is right" if habit in better else ""
            lines += fold(f"{habit[:1].upper()}{habit[1:]} ({plural(times, 'time')}){right}", width)
    return lines


def accuracy(found: Accuracy | None, width: int) -> list[str]:
    """From the latest rounds of the history, with the coach on or off."""
    if not found or not found.decisions:
        return []
    rounds = plural(found.rounds, "round").removeprefix("1 ")
    heading = f"Accuracy {1 - found.mistakes / found.decisions:.1%} in the last {rounds}"
    cost = f", which cost {dollars(round(found.cost))} on average" if found.mistakes else ""
    detail = f"Poor moves: {found.mistakes:,} of {found.decisions:,}{cost}."
    return [*map(Heading, fold(heading, width)), *fold(detail, width), ""]


def _impossible(tables: list[str], tally: Tally) -> list[str]:
    """The rows that cannot occur at these tables. For a table file, go by its figures."""
    known = [load_table(name) for name in tables if name in BUILT_IN]
    possible = {
        "True blackjacks": tally.true_blackjacks or any(r.true_blackjack_pays for r in known),
        "Charlies": tally.charlies or any(rules.charlie_pays for rules in known),
        "Pushed": tally.pushed or len(known) < len(tables) or any(r.ties == "push" for r in known),
    }
    return [name for name, can in possible.items() if not can]


def _beside(left: Sequence[str], right: Sequence[str], at: int) -> list[str]:
    pairs = zip_longest(left, right, fillvalue="")
    top, *rest = ((cells.ljust(one, at) + other).rstrip() for one, other in pairs)
    return [Heading(top), *rest]


def graph(career: Career, width: int, height: int = 8) -> list[str]:
    """The bankroll over time, as a line of half blocks."""
    points = [career.start_cents, *career.graph]
    if points[-1] != career.balance:
        points.append(career.balance)
    low, high = min(points), max(points)
    labels = {height - 1: dollars(high), 0: dollars(low)}
    margin = max(map(len, labels.values()))
    columns = max(2, min(width - margin - 2, 100))
    picked = (points[round(x * (len(points) - 1) / (columns - 1))] for x in range(columns))
    halves = [round((point - low) / (high - low or 1) * (2 * height - 1)) for point in picked]
    lines = []
    for row in reversed(range(height)):
        line = f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}"
        for last, half in pairwise([halves[0], *halves]):
            stroke = range(min(last + 1, half), max(last - 1, half) + 1)
            line += _HALF_BLOCKS[2 * row + 1 in stroke][2 * row in stroke]
        lines.append(line.rstrip())
    return [Heading(f"Bankroll over {plural(career.overall.rounds, 'round')}"), *lines]


def entry_lines(entry: Entry, width: int, mistakes: Sequence[Mark] = ()) -> list[str]:
    when, wide = entry.time, width >= _WIDE
    form = "%Y-%m-%d %H:%M" if wide else "%m-%d %H:%M"
    with suppress(ValueError, OverflowError):
        when = datetime.fromisoformat(when).astimezone().strftime(form)
    if isinstance(entry, Adjustment):
        cause = {"rebuy": "rebuy", "set": "bankroll set", "edit": "save changed"}[entry.type]
        return fold(f"{when}  {cause}  {_signed(entry.amount_cents)}", width)
    left = f"  bankroll\xa0{dollars(entry.bankroll_cents)}" if wide else ""
    top = f"{when}  {title_of(entry.table)}  {_signed(entry.net_cents)}{left}"
    parts = [
        f"{faces(hand.cards)} for {dollars(hand.stake_cents)}: {hand.outcome}".replace("-", " ")
        for hand in entry.hands
    ]
    parts.append(f"dealer {faces(entry.dealer)}")
    if entry.insurance_cents:
        parts.append(f"insurance {_signed(entry.insurance_net_cents)}")
    if entry.moves:
        parts.append(", ".join(_move_names(entry)))
    if entry.timed_out:
        parts.append("time ran out")
    marks = [Heading(line) for mark in mistakes for line in fold(_better_move(mark), width, "  ")]
    kind = Gain if entry.net_cents > 0 else Loss if entry.net_cents < 0 else str
    return [*map(kind, fold(top, width)), *fold("; ".join(parts), width, "  "), *marks]


def _move_names(entry: Played) -> list[str]:
    """A decline names what was declined: insurance first, and then early surrender."""
    keys, first = entry.rules or {}, entry.hands[0]
    spare = entry.bankroll_cents - entry.net_cents - entry.stake_cents
    covers = keys.get("insurance", "any") == "any" or str(first.outcome).startswith("blackjack")
    insurable = entry.dealer[0][0] == "A" and covers and 2 * spare >= entry.stake_cents
    surrender_at = int(insurable) if keys.get("surrender") in ("early", "early-ten") else None
    return [
        f"no {'surrender' if at == surrender_at else 'insurance'}" if move is Move.DECLINE else move
        for at, move in enumerate(entry.moves)
    ]


def _better_move(mark: Mark) -> str:
    where = cell_name(mark.row, mark.upcard) if mark.row else "an ace"
    names = {Move.DECLINE: "playing on" if mark.row else "no insurance", Move.INSURE: "insurance"}
    best, made = (names.get(move, move) for move in (mark.best, mark.move))
    return f"! {best} was better than {made} on {where}, by {price(mark.cost)}"
