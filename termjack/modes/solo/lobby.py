"""Choosing a table, and how it is displayed."""

from functools import partial
from typing import NamedTuple

from termjack.engine.rules import OWN, SHARED, Rules
from termjack.errors import Refusal, quote
from termjack.game.browsing import Chooser, list_key
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import SPADE, Choice, Header, Item, Note, Tile
from termjack.modes.solo.session import sit_alone
from termjack.modes.solo.table_list import on_offer
from termjack.profile.settings import Display
from termjack.text import rulebook
from termjack.text.narration import bad_table


def start(game: Game, choice: str) -> "TableChooser | None":
    """With a table's name or title, the player sits there at once."""
    if not choice:
        return TableChooser(game)
    offered, faults = on_offer(game.profile.save)
    tables = {rules.name.lower(): rules for rules in offered}
    by_title = {rules.title.lower(): rules for rules in reversed(offered)}
    if choice == SHARED:
        game.go("join")
    elif chosen := tables.get(choice) or tables.get(OWN + choice) or by_title.get(choice):
        sit_alone(game, chosen)
    elif fault := {name.lower(): fault for name, fault in faults.items()}.get(f"{choice}.toml"):
        raise Refusal(bad_table(fault).removesuffix("."))
    else:
        raise Refusal(f"There is no table {quote(choice)}; choose {', '.join(tables)}")
    return None


def tile(game: Game) -> tuple[str, Tile]:
    rules = game.profile.save.table.rules
    return rules.title, Tile(rules.theme, SPADE)


class _Row(NamedTuple):
    item: Item
    rules: Rules | None  # that give it its look; a bad file has none
    about: str


class TableChooser(Chooser):
    """It has the colours of whichever table is marked."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._tables, self._faults = on_offer(self.profile.save)
        bad = Offer("", "!", "", lambda _: None, "That file must be mended first")
        self._rows = [
            _Row(Item(self._seat_at(at, rules), waits=True), rules, rulebook.about(rules))
            for at, rules in enumerate(self._tables)
        ]
        self._rows += [
            _Row(Item(bad._replace(label=name), waits=True), None, bad_table(fault))
            for name, fault in self._faults.items()
        ]
        self.at = [rules.name for rules in self._tables].index(self.profile.save.table.rules.name)

    @property
    def rules(self) -> Rules:
        return self._rows[self.at].rules or super().rules

    def _seat_at(self, at: int, rules: Rules) -> Offer:
        """A file that still has the title it was copied with goes by its own name."""
        copied = [other.title for other in self._tables].count(rules.title) > 1
        label = rules.name.removeprefix(OWN) if copied and not rules.built_in else rules.title
        return Offer("", list_key(at), label, lambda _: sit_alone(self.game, rules))

    def items(self) -> list[Item]:
        return [row.item for row in self._rows]

    def offers(self) -> list[Offer]:
        marked, *others = super().offers()
        cards = Offer("", "c", "With cards", partial(self._sit_with, "cards", marked))
        text = Offer("", "x", "With text", partial(self._sit_with, "text", marked))
        return [
            marked._replace(label="Sit down"),
            cards._replace(rank=Rank.MINOR, fkey="F1"),
            # Held down, F5 would go on to leave the calculator's table.
            text._replace(rank=Rank.MINOR, fkey="F5", deals=True),
            *others,
        ]

    def _sit_with(self, display: Display, marked: Offer, _: str) -> None:
        marked.take()
        self.profile.change(display=display)

    def scene(self) -> Choice:
        row = self._rows[self.at]
        about = Note(row.about, "text" if row.rules else "accent")
        choice = Choice(Header("Choose a table"), self.items(), self.at, [about])
        return choice._replace(is_of_tables=True, spoken=self._spoken)

    def _spoken(self, width: int) -> list[str]:
        return [
            *(f"{r.name.lower()}: {r.title}. {rulebook.about(r)}".rstrip() for r in self._tables),
            *map(bad_table, self._faults.values()),
            "Type table and a name to sit at one, or join for the shared table.",
        ]
