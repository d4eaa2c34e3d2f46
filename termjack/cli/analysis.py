"""The commands about a table: tables, odds, chart and edge."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from termjack.cli.output import progress_bar, report, warn, width, write_utf8
from termjack.coach.chart import SECTIONS, UPCARDS, Chart, sizes
from termjack.coach.dealer import ShoeTooShort
from termjack.coach.indices import Index, Indices
from termjack.coach.match.last_hand import Finished, last_hand_chances
from termjack.coach.match.moves import MoveChances
from termjack.coach.position import position
from termjack.coach.typical import odds_at
from termjack.coach.values import Odds, exact_odds
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.coaching.chart_cache import all_indices, full_chart
from termjack.game.coaching.charts import chart_lines, index_lines
from termjack.store.tables.keys import keys_of
from termjack.store.tables.loading import BUILT_IN, home_tables, load_table
from termjack.text.advice import CHANCES
from termjack.text.layout import fold, labelled, signed
from termjack.text.rulebook import about, edge_sentence, rulebook
from termjack.text.table_file import table_file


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
    kept = home_tables()
    every = [*map(load_table, BUILT_IN), *kept.tables]
    lines = labelled([(rules.name, f"{rules.title}. {about(rules)}") for rules in every], width())
    report(options, [{"name": rules.name} | keys_of(rules) for rules in every], lines)
    for fault in kept.faults.values():
        warn(fault)


def odds(options: Namespace) -> None:
    if len(options.up) != 1:
        raise Refusal("--up takes the dealer's one face-up card, such as T")
    count = options.true_count
    if count is not None and options.unseen:
        raise Refusal("--true-count and --unseen each describe the shoe; give one")
    rules = load_table(options.table)
    others = [card for _, _, cards in options.rival or () for card in cards]
    view = position(rules, options.hand, options.up[0], options.unseen, others)
    in_a_match = _last_hand(options, view)
    worth = _odds_for(view, count)
    data: dict[str, object] = {"ev": worth.values, "best": worth.best, "chances": worth.chances}
    at = "" if count is None else f" at a true count of {signed(count)}"
    early = Move.SURRENDER in view.legal and view.dealer[0] in rules.surrender_is_asked
    lines = [f"Expected profit{at}{', before the peek' if early else ''}, as a share of the stake:"]
    for move, value in sorted(worth.values.items(), key=lambda item: -item[1]):
        lines.append(
            f"  {move:<10}{value:+9.2%}{'  best' if move == worth.best and not in_a_match else ''}"
        )
    lines += [f"Chance that {CHANCES[name]}: {odds:.1%}" for name, odds in worth.chances.items()]
    cards = view.hand.cards
    if len(cards) == 2 and rules.offers_insurance(view.dealer[0], rules.natural(cards)):
        insurance = _odds_for(view._replace(phase="insurance"), count).values[Move.INSURE]
        data["insurance_ev"] = insurance
        lines.append(f"Insurance: {insurance:+.2%}")
    if in_a_match:
        data["win_chance"] = in_a_match.chances
        lines.append("Chance of winning the match:")
        for move, chance in sorted(in_a_match.chances.items(), key=lambda item: -item[1]):
            figure = f"{chance:.2%}" if move in in_a_match.exact else f"about {chance:.0%}"
            lines.append(f"  {move:<10}{figure:>9}{'  best' if move == in_a_match.best else ''}")
    report(options, data, lines)


def _last_hand(options: Namespace, view: View) -> MoveChances | None:
    given = [value is not None for value in (options.chips, options.bet, options.rival)]
    if not any(given):
        return None
    if not all(given):
        raise Refusal("a last hand needs --chips, --bet and a --rival; give all three")
    if options.true_count is not None:
        raise Refusal("a last hand needs the real cards; use --unseen in place of --true-count")
    rivals = [Finished(*rival) for rival in options.rival]
    with _enough_cards():
        return last_hand_chances(view, options.chips, options.bet, rivals)


def _odds_for(view: View, true_count: float | None) -> Odds:
    with _enough_cards():
        return exact_odds(view) if true_count is None else odds_at(view, true_count)


@contextmanager
def _enough_cards() -> Iterator[None]:
    try:
        yield
    except ShoeTooShort:
        raise Refusal("those unseen cards could run out in this round; give more") from None


def chart(options: Namespace) -> None:
    rules = load_table(options.table)
    indices = indices_for(rules) if options.indices else None
    found = indices.chart if indices else chart_for(rules)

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
    data = codes(2) | ({"by_cards": longer} if longer else {})
    if indices:
        data["indices"] = [_index_row(index) for index in indices.by_worth]
        lines += ["", *index_lines(indices, width())]
    report(options, data, [found.rules.title, *lines])


def _index_row(index: Index) -> dict[str, object]:
    return {
        "hand": index.hand,
        "up": index.up,
        "move": index.move,
        "index": index.index,
        "below": index.below,
        "units_per_100_rounds": index.worth,
    }


def edge(options: Namespace) -> None:
    found = chart_for(load_table(options.table))
    data = {"table": found.rules.name, "house_edge_percent": found.house_edge}
    report(options, data, [f"{found.rules.title}: {edge_sentence(found.house_edge)}"])


def chart_for(rules: Rules) -> Chart:
    with progress_bar("Working out") as progress:
        return full_chart(rules, lambda chart: progress(chart.progress))


def indices_for(rules: Rules) -> Indices:
    with progress_bar("Working out") as progress:
        return all_indices(rules, progress)
