"""python -m tests.twist_hands NAME...

Prints the part of twist_hands.toml for each twist named. It is for new twists: what a released
twist deals must not change, whatever the coach later says.
"""

import sys
import textwrap
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

from termjack.coach.chart import row_of
from termjack.coach.position import has_choice, position
from termjack.coach.values import odds
from termjack.errors import Refusal
from termjack.game.coaching.chart_cache import chart_move, column
from termjack.modes.daily.twists import read, twist_named
from termjack.store.tables.loading import load_table

VALUES = "A23456789T"
MARGIN = 0.021  # a little over $2 in $100
SHOES, MOST_HANDS, MOST_A_ROW = 3, 24, 3
_column = cache(column)


@cache
def usual_move(first, second, up):
    """None where the chart and these very cards disagree, so that "usual" has one meaning."""
    view = position(load_table("vegas"), [first, second], up)
    return best if (best := odds(view).best) is chart_move(view, _column) else None


def candidates(rules, shoe, random):
    """Each hand with a clear best move: its text, its row, its margin, and whether it changed."""
    deals = list(product(combinations_with_replacement(VALUES, 2), VALUES))
    for (first, second), up in random.sample(deals, len(deals)):
        left = [n - (first, second, up).count(v) for v, n in zip(VALUES, shoe, strict=False)]
        if min(left, default=0) < 0 or not has_choice(rules, [f"{first}H", f"{second}H"]):
            continue
        try:
            view = position(rules, [first, second], up, left or None)
        except Refusal:
            continue
        found, usual = odds(view), usual_move(first, second, up)
        best, next_best = sorted(found.values.values(), reverse=True)[:2]
        on_its_chart = shoe or chart_move(view, _column) is found.best
        if usual and found.exact and on_its_chart and best - next_best >= MARGIN:
            row = row_of(rules, view.hand.cards)
            yield first + second + up, row, best - next_best, found.best is not usual


def varied(hands):
    """The first of them, with one for each cell of the chart and only a few from each row."""
    chosen, rows = {}, Counter()
    for text, row, *_ in hands:
        if (row, text[2]) not in chosen and rows[row] < MOST_A_ROW:
            chosen[row, text[2]] = text
            rows[row] += 1
    return sorted(list(chosen.values())[:MOST_HANDS])


def lines_for(name):
    random, rules = Random(name), twist_named(name).rules
    rough = read("twists.toml")[name].get("shoe")
    for _ in range(SHOES if rough else 1):
        shoe = [n and n + random.randint(-1, 1) for n in rough or ()]
        hands, changed = [], []
        for found in candidates(rules, shoe, random):
            hands.append(found)
            changed = varied(hand for hand in hands if hand[3])
            if len(changed) == MOST_HANDS and sum(not hand[3] for hand in hands) >= 3 * MOST_HANDS:
                break
        closest = sorted((hand for hand in hands if not hand[3]), key=lambda hand: hand[2])
        usual = varied(closest)
        assert min(len(changed), len(usual)) >= 10, (name, changed)
        yield from ["", f"[[{name}]]", *[f"shoe = {shoe}"] * bool(shoe)]
        for key, texts in (("changed", changed), ("usual", usual)):
            yield from [f'{key} = """', *textwrap.wrap(" ".join(texts) + '"""', 100)]


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(*lines_for(name), sep="\n", flush=True)
