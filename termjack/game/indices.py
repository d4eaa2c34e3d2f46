"""A table's Hi-Lo indices, kept in the cache once they have been worked out."""

from collections.abc import Callable

from termjack.coach.chart import UPCARDS, Chart, Column
from termjack.coach.index_search import find_indices
from termjack.coach.indices import Index, Indices
from termjack.engine.rules import Rules
from termjack.game.charts import cache_key, column
from termjack.store import cache
from termjack.store.codec import as_dict, build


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
    found = find_indices(chart, upcard)
    cache.keep(key, [as_dict(index) for index in found])
    return found
