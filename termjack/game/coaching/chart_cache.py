"""Strategy charts and Hi-Lo indices, kept in the cache once they have been worked out."""

from collections.abc import Callable

from termjack import __version__
from termjack.coach.chart import UPCARDS, Chart, Column, heading, study
from termjack.coach.indices import Index, Indices
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.store import cache
from termjack.store.codec import as_dict, build
from termjack.store.tables.keys import keys_of
from termjack.store.tables.loading import LOOKS

_NO_BEARING = (*LOOKS, "reshuffle", "min_bet", "max_bet")  # on the odds from a full shoe


def cache_key(rules: Rules, *more: object) -> list[object]:
    playing = {key: value for key, value in keys_of(rules).items() if key not in _NO_BEARING}
    return [__version__, playing, *more]


def column(rules: Rules, upcard: str) -> Column:
    if kept := cache.fetch(key := cache_key(rules, upcard)):
        return build(Column, kept)
    found = study(rules, upcard)
    cache.keep(key, as_dict(found))
    return found


def full_chart(
    rules: Rules,
    progress: Callable[[Chart], None] = lambda chart: None,
    wanted: Callable[[], str] = lambda: "",
) -> Chart:
    """Before each column, `progress` gets the chart so far, and `wanted` may name the next."""
    chart = Chart(rules, {})
    while missing := [upcard for upcard in UPCARDS if upcard not in chart.columns]:
        progress(chart)
        upcard = wanted() if wanted() in missing else missing[0]
        chart = Chart(rules, {**chart.columns, upcard: column(rules, upcard)})
    return chart


def chart_move(view: View, column_of: Callable[[Rules, str], Column] = column) -> Move:
    """The chart's answer, which takes only this upcard's column."""
    up = heading(view.dealer[0])
    columns = {up: column_of(view.rules, up)} if view.on_the_chart else {}
    return Chart(view.rules, columns).move(view.hand.cards, view.dealer[0], view.legal)


def all_indices(rules: Rules, progress: Callable[[float], None] = lambda share: None) -> Indices:
    columns: dict[str, Column] = {}
    found: list[Index] = []
    for upcard in UPCARDS:
        progress(len(columns) / len(UPCARDS))
        columns[upcard] = column(rules, upcard)
        found += _against(Chart(rules, columns), upcard)
    return Indices(Chart(rules, columns), found)


def _against(chart: Chart, upcard: str) -> list[Index]:
    key = cache_key(chart.rules, upcard, "indices", chart.rules.cut)
    if (kept := cache.fetch(key)) is not None:
        return build(list[Index], kept)
    from termjack.coach.index_search import find_indices

    found = find_indices(chart, upcard)
    cache.keep(key, [as_dict(index) for index in found])
    return found
