"""The tables on offer. No file can be named from inside a game, which hosting relies on."""

from contextlib import suppress

from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.profile.save import Player, Save, StoredRules
from termjack.store.tables.keys import keys_of
from termjack.store.tables.loading import BUILT_IN, TableList, home_tables, load_table, stored_rules


def on_offer(save: Save) -> TableList:
    """The built-in tables, the home's, and any other that the player has brought or is at."""
    kept = home_tables()
    tables = [*map(load_table, BUILT_IN), *kept.tables]
    for other in (_brought(save.player), save.table.rules):
        if other and other.name not in [rules.name for rules in tables]:
            tables.append(other)
    return TableList(tables, kept.faults)


def remember(player: Player, rules: Rules) -> None:
    """A table from a file elsewhere stays on offer until the player brings another."""
    if not rules.built_in and rules.name not in [kept.name for kept in home_tables().tables]:
        player.own_table = StoredRules(rules.name, keys_of(rules))


def as_it_now_is(rules: Rules) -> Rules:
    """With any change to its file in the home."""
    if rules.built_in:
        return rules
    return next((kept for kept in home_tables().tables if kept.name == rules.name), rules)


def _brought(player: Player) -> Rules | None:
    if player.own_table:
        with suppress(Refusal):
            return stored_rules(player.own_table.name, player.own_table.keys)
    return None
