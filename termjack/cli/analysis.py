"""The commands about a table: tables, odds, chart and edge."""

from argparse import Namespace

from termjack.cli.output import progress_bar, report, warn, width, write_utf8
from termjack.coach.chart import SECTIONS, UPCARDS, Chart, sizes
from termjack.coach.dealer import ShoeTooShort
from termjack.coach.position import position
from termjack.coach.values import exact_odds
from termjack.engine.moves import Move
from termjack.errors import Refusal
from termjack.game.charts import full_chart
from termjack.store.rule_keys import keys_of
from termjack.store.tables import BUILT_IN, kept_tables, load_table
from termjack.words.advice import CHANCES
from termjack.words.charts import chart_lines
from termjack.words.rulebook import edge_sentence, rulebook
from termjack.words.table_file import table_file
from termjack.words.text import fold, labelled


def chart_for(options: Namespace) -> Chart:
    rules = load_table(options.table)
    with progress_bar("Working out") as progress:
        return full_chart(rules, lambda chart: progress(chart.progress))


def tables(options: Namespace) -> None:
    choice = options.TABLE or options.table
    if options.toml and (choice is None or options.json):
        raise Refusal("--toml takes one table, and no --json, as in: termjack tables vegas --toml")
    if choice is None:
        _list_tables(options)
    elif options.toml:
        write_utf8(table_file(load_table(choice)))
    else:
        rules = load_table(choice)
        lines = [rules.title, *fold(rules.about, width()), *rulebook(rules, width())]
        report(options, {"name": rules.name} | keys_of(rules), lines)


def _list_tables(options: Namespace) -> None:
    kept = kept_tables()
    every = [*map(load_table, BUILT_IN), *kept.tables]
    lines = labelled([(rules.name, f"{rules.title}. {rules.about}") for rules in every], width())
    report(options, [{"name": rules.name} | keys_of(rules) for rules in every], lines)
    for fault in kept.faults.values():
        warn(fault)


def odds(options: Namespace) -> None:
    if len(options.up) != 1:
        raise Refusal("--up takes the dealer's one face-up card, such as T")
    rules = load_table(options.table)
    view = position(rules, options.hand, options.up[0], options.unseen)
    try:
        worth = exact_odds(view)
    except ShoeTooShort:
        raise Refusal("those unseen cards could run out in this round; give more") from None
    data: dict[str, object] = {"ev": worth.values, "best": worth.best, "chances": worth.chances}
    lines = ["Expected profit, as a share of the stake:"]
    for move, value in sorted(worth.values.items(), key=lambda item: -item[1]):
        lines.append(f"  {move:<10}{value:+9.2%}{'  best' if move == worth.best else ''}")
    lines += [f"Chance that {CHANCES[name]}: {odds:.1%}" for name, odds in worth.chances.items()]
    cards = view.hand.cards
    if len(cards) == 2 and rules.offers_insurance(view.dealer[0], rules.natural(cards)):
        data["insurance_ev"] = value = exact_odds(view._replace(phase="insurance")).values[
            Move.INSURE
        ]
        lines.append(f"Insurance: {value:+.2%}")
    report(options, data, lines)


def chart(options: Namespace) -> None:
    found = chart_for(options)

    def codes(size: int) -> dict[str, object]:
        return {
            section: {row.label: " ".join(found.code(row, up) for up in UPCARDS) for row in rows}
            for section in SECTIONS
            if (rows := found.rows(section, size))
        }

    longer = {str(size): codes(size) for size in sizes(found.rules)[1:]}
    lines = [
        line for size in sizes(found.rules) for line in ["", *chart_lines(found, size, width())]
    ]
    report(
        options, codes(2) | ({"by_cards": longer} if longer else {}), [found.rules.title, *lines]
    )


def edge(options: Namespace) -> None:
    found = chart_for(options)
    data = {"table": found.rules.name, "house_edge_percent": found.house_edge}
    report(options, data, [f"{found.rules.title}: {edge_sentence(found.house_edge)}"])
