"""The twist's rules and hands, which follow from the date alone.

As in `hands`, nothing here may change what a date deals. So the coach is not asked: the hands that
suit each twist were worked out once, and are kept in twist_hands.toml.
"""

from collections import Counter
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from termjack.engine.cards import PIPS, RANKS, Card
from termjack.engine.rules import OWN, Rules
from termjack.engine.shoe import Shoe
from termjack.engine.table import Table
from termjack.modes.daily.hands import PURSE, stacked, take
from termjack.store.tables.loading import stored_rules

HANDS = 10
_CHANGED = (4, 5, 6, 7)  # how many of them may have an unusual answer
# With no insurance the first decision is always a play, and a dealt shoe is never shuffled.
_ALWAYS = {"insurance": "never", "reshuffle": "100%", "theme": "downtown"}


class Twist(NamedTuple):
    name: str
    line: str
    why: str
    rules: Rules
    shoe: tuple[int, ...] = ()  # the aces to tens that are left, if it is nearly dealt


@cache
def read(file: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(Path(__file__).with_name(file).read_text("utf-8"))


def twist_named(name: str) -> Twist:
    entry = read("twists.toml")[name]
    keys = _ALWAYS | entry.get("rules", {}) | {"title": "The twist", "about": entry["line"]}
    rules = stored_rules(f"{OWN}twist", keys)
    return Twist(name.replace("-", " "), entry["line"], entry["why"], rules)


@lru_cache(maxsize=2)
def _on(day: date) -> tuple[Twist, list[str]]:
    """The twist, and each hand as its two ranks and the upcard's."""
    names = list(read("twists.toml"))
    turn, at = divmod(day.toordinal(), len(names))
    versions = read("twist_hands.toml")[names[at]]
    version, random = versions[turn % len(versions)], Random(f"twist/{day.isoformat()}").random
    changed, usual = version["changed"].split(), version["usual"].split()
    count = take(list(_CHANGED), random)
    chosen = [take(changed if n < count else usual, random) for n in range(HANDS)]
    twist = twist_named(names[at])._replace(shoe=tuple(version.get("shoe", ())))
    return twist, [take(chosen, random) for _ in range(HANDS)]


def twist_on(day: date) -> Twist:
    return _on(day)[0]


def table_for(day: date, hand: int) -> Table:
    """A table with this hand's own shoe, ready for the bet."""
    twist, hands = _on(day)
    rules, shoe = twist.rules, Shoe(f"twist/{day.isoformat()}/{hand}")
    first, second, up = (RANKS.index(rank) + 1 for rank in hands[hand])
    shoe.shuffle(rules)
    dealt = _surplus(shoe.cards, twist.shoe) if twist.shoe else []
    return Table.for_one(rules, PURSE, stacked(shoe, rules, (first, up, second), dealt))


def _surplus(cards: list[Card], counts: tuple[int, ...]) -> list[Card]:
    """The cards that must go, to leave so many of each value."""
    seen, surplus = Counter[int](), []
    for card in cards:
        seen[PIPS[card]] += 1
        if seen[PIPS[card]] > counts[PIPS[card] - 1]:
            surplus.append(card)
    return surplus
