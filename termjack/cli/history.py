"""The history command."""

import csv
import sys
from argparse import Namespace
from collections.abc import Iterable
from concurrent.futures import wait
from functools import partial

from termjack.cli.career import read_save
from termjack.cli.output import show, width
from termjack.errors import Refusal
from termjack.game.coaching.review import Mark, Review
from termjack.game.coaching.worker import Worker
from termjack.modes.records import reports
from termjack.profile import ledger
from termjack.profile.ledger import Adjustment, Entry
from termjack.profile.open_profile import RECENT_ROUNDS
from termjack.store.codec import as_dict, encode
from termjack.store.paths import profile
from termjack.text.layout import fold

COLUMNS = (
    *("n", "type", "time", "table", "stake_cents", "hands", "dealer", "moves", "outcomes"),
    *("wagered_cents", "insurance_cents", "net_cents", "amount_cents", "bankroll_cents"),
)
_LATEST = 30  # rounds, that a terminal is shown of a long history
_COACH_SECONDS = 0.4  # that they wait for their marks


def history(options: Namespace) -> None:
    if options.json and options.csv:
        raise Refusal("--json and --csv cannot go together; choose one")
    save = read_save(options)
    chosen = profile(options.profile)
    rounds = save.player.career.overall.rounds
    is_cut = _is_for_a_glance(options) and rounds > RECENT_ROUNDS
    every = ledger.entries(chosen, save.player.recent, _LATEST if is_cut else options.last)
    entries = (entry for entry in every if options.all or entry.type == "round")
    if is_cut:
        _write_latest(options, list(entries), Review(save.table.rules), chosen.name)
        cut = f"Those are the latest {_LATEST} of {rounds:,} rounds."
        more = "For more, add --last N, or pipe it to less."
        show(options, ["", *fold(f"{cut} {more}", width())])
        return
    if not options.mistakes and (options.csv or options.json):  # an export waits for no coach
        judged: Iterable[tuple[Entry, list[Mark]]] = ((entry, []) for entry in entries)
    else:
        judged = Review(save.table.rules).marked(entries, chosen.name)
    if options.mistakes:
        judged = ((entry, mistakes) for entry, mistakes in judged if mistakes)
    if options.csv:
        _write_csv(entry for entry, _ in judged)
    elif options.json:
        show(options, (encode(_with_mistakes(entry, mistakes)) for entry, mistakes in judged))
    else:
        _write_text(options, judged)


def _is_for_a_glance(options: Namespace) -> bool:
    """As text on a terminal, with no choice of rounds."""
    has_chosen = options.last is not None or options.mistakes
    return sys.stdout.isatty() and not (options.csv or options.json or has_chosen)


def _with_mistakes(entry: Entry, mistakes: list[Mark]) -> dict[str, object]:
    marks = [
        {"cards": m.cards, "move": m.move, "better": m.best, "cost_cents": round(m.cost)}
        for m in mistakes
    ]
    return as_dict(entry) | ({"mistakes": marks} if marks else {})


def _write_text(options: Namespace, judged: Iterable[tuple[Entry, list[Mark]]]) -> None:
    columns, empty = width(), True
    for entry, mistakes in judged:
        show(options, reports.entry_lines(entry, columns, mistakes))
        empty = False
    if empty and options.last != 0:
        show(options, ["No round had a poor move." if options.mistakes else reports.NO_ROUNDS])


def _write_latest(options: Namespace, entries: list[Entry], review: Review, name: str) -> None:
    """A first chart takes seconds, so a round that waits for one is shown again with its marks."""
    judged, worker = review.marked(entries, name), Worker()
    jobs = [worker.soon(partial(next, judged)) for _ in entries]
    ready = wait(jobs, _COACH_SECONDS).done
    for entry, job in zip(entries, jobs, strict=True):
        show(options, reports.entry_lines(entry, width(), job.result()[1] if job in ready else []))
    sys.stdout.flush()
    if late := [job.result() for job in jobs if job not in ready and job.result()[1]]:
        show(options, ["", "These had poor moves too:"])
        _write_text(options, late)
    judged.close()  # which caches the marks


def _write_csv(entries: Iterable[Entry]) -> None:
    writer = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for entry in entries:
        row = as_dict(entry)
        if not isinstance(entry, Adjustment):
            row["hands"] = " | ".join(" ".join(hand.cards) for hand in entry.hands)
            row["outcomes"] = " | ".join(str(hand.outcome) for hand in entry.hands)
            row["dealer"], row["moves"] = " ".join(entry.dealer), " ".join(entry.moves)
            row["wagered_cents"] = entry.wagered_cents
        writer.writerow({name: _inert(cell) for name, cell in row.items()})


def _inert(cell: object) -> object:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in tuple("=+-@") else cell
