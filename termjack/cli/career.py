"""The commands about a player: bank, stats, history and who."""

import csv
import sys
from argparse import Namespace
from collections.abc import Iterable

from termjack.cli.output import rebuilding, report, show, warn, width
from termjack.engine.money import dollars
from termjack.engine.rules import SHARED
from termjack.errors import Refusal
from termjack.game.coaching.review import Mark, Review
from termjack.modes.records import reports
from termjack.modes.shared import players, settlement
from termjack.modes.shared.status import roll
from termjack.profile import ledger, writer
from termjack.profile.career import coached_at
from termjack.profile.ledger import Adjustment, Entry
from termjack.profile.open_profile import RECENT_ROUNDS
from termjack.profile.save import Save
from termjack.store.codec import as_dict, encode
from termjack.store.paths import profile, profiles
from termjack.store.tables.loading import load_table
from termjack.text.rulebook import title_of

COLUMNS = (
    *("n", "type", "time", "table", "stake_cents", "hands", "dealer", "moves", "outcomes"),
    *("wagered_cents", "insurance_cents", "net_cents", "amount_cents", "bankroll_cents"),
)


def read_save(options: Namespace) -> Save:
    chosen = profile(options.profile)
    with rebuilding() as progress:
        save, notice = writer.inspect(chosen, progress)
    unknown = f"there is no profile {chosen.name} yet; playing makes it"
    warn(notice if chosen in profiles() else unknown)
    settlement.peek(save, chosen.name)
    return save


def bank(options: Namespace) -> None:
    chosen = profile(options.profile)
    if options.set is None:
        save = read_save(options)
    else:
        with rebuilding() as progress:
            save, notice = settlement.set_bankroll(chosen, options.set, progress)
        warn(notice)
    taken, shared_stake = settlement.peek(save, chosen.name)
    bankroll = save.seat.bankroll - taken
    staked = save.seat.round.at_stake + shared_stake
    line = f"Bankroll {dollars(bankroll)}"
    if staked:
        line += f", and {dollars(staked)} on the table"
    report(options, {"bankroll_cents": bankroll, "on_table_cents": staked}, [f"{line}."])


def stats(options: Namespace) -> None:
    save = read_save(options)
    career, coached, table = save.player.career, save.player.coached, options.table
    if table not in (None, SHARED, *career.tables):
        table = load_table(table).name

    def figures(table: str | None) -> dict[str, object]:
        coach = coached_at(coached, table)
        return as_dict(reports.tally_at(career, table)) | {
            "coach": {
                "decisions": coach.decisions,
                "mistakes": coach.mistakes,
                "accuracy_percent": coach.accuracy_percent,
                "cost_cents": round(coach.cost_cents),
                "luck_cents": coach.luck_cents,
                "commonest": dict(sorted(coach.habits.items(), key=lambda item: -item[1])),
            }
        }

    data = figures(table)
    if table is None:
        data["adjustments_cents"] = career.adjustments_cents
        data["bankroll_cents"] = save.seat.bankroll
        data["tables"] = {name: figures(name) for name in career.tables}
    report(options, data, [] if options.json else _statistics(options, save, table))


def _statistics(options: Namespace, save: Save, table: str | None) -> list[str]:
    review, chosen, player = Review(save.table.rules), profile(options.profile), save.player
    judged = review.accuracy(ledger.entries(chosen, player.recent, RECENT_ROUNDS), chosen.name)
    periods = {title_of(table) if table else "All time": (player.career, player.coached)}
    return [
        *reports.accuracy(judged.get(table), width()),
        *reports.statistics(periods, table, width(), review.better_moves(player.coached)),
    ]


def history(options: Namespace) -> None:
    if options.json and options.csv:
        raise Refusal("--json and --csv cannot go together; choose one")
    save = read_save(options)
    chosen = profile(options.profile)
    every = ledger.entries(chosen, save.player.recent, options.last)
    entries = (entry for entry in every if options.all or entry.type == "round")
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


def who(options: Namespace) -> None:
    from termjack.modes.friends.inbox import in_the_match

    everyone = players.who()
    data = [{"profile": player.name, "state": player.state} for player in everyone]
    report(options, data, roll(everyone, in_the_match()))
