"""Before a night: the level, the deck, tonight's shift, and all that has been met."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial

from termjack.engine.filters import Stage
from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.browsing import Chooser, TextPage
from termjack.game.company import names
from termjack.game.game import Game
from termjack.game.offers import Offer
from termjack.game.scene import Choice, Header, Item, Note, Portrait
from termjack.game.settings import WATCHERS, setting_item
from termjack.game.updates import Update
from termjack.modes.shift import words
from termjack.modes.shift.build import base_rules
from termjack.modes.shift.content import content
from termjack.modes.shift.portraits import portrait_of
from termjack.modes.shift.progress import state_of, tonight_comes_first, who_leads
from termjack.modes.shift.unlocks import deck_named, why_deck_closed
from termjack.profile import dates
from termjack.profile.shifts import Ending, ShiftRecord, clock
from termjack.profile.tries import SHIFT
from termjack.store import on_shift
from termjack.text.layout import Heading, fold, labelled, plural

_MOST_PORTRAITS = 5
_TONIGHT = 1  # its place in the list


def start(game: Game, _: str) -> None:
    """A newcomer goes straight to the first pick, and so does anyone with a shift open."""
    game.open(lobby := Lobby(game))
    record = game.profile.player.shifts
    is_tonight = not record.has_begun and tonight_comes_first(game.profile)
    lobby.at = _TONIGHT * is_tonight
    if record.open or not record.played:
        try:
            game.go("shift", "tonight" * (is_tonight and not record.played))
        except Refusal:
            game.close(lobby)
            raise


def met_lines(record: ShiftRecord, width: int) -> list[str]:
    filters, daemons = content().filters, content().daemons
    own = [
        (f"{name}{'*' * (name in record.won_with)}", f"{Stage(each).text}.")
        for name, each in sorted(filters.items())
        if name in record.filters_met
    ]
    theirs = [
        (f"{each.face} {each.name}", f"{words.rule_of(each)}.")
        for each in daemons.values()
        if each.name in record.daemons_met
    ]
    names = {each.name for each in daemons.values()}
    return [
        Heading(f"Filters: {len(own)} of {len(filters)}"),
        *(labelled(own, width) if own else []),
        *fold("* was in a pipeline that won a night." * bool(record.won_with), width),
        "",
        Heading(f"Daemons: {len(names & {*record.daemons_met})} of {len(names)}"),
        *(labelled(theirs, width) if theirs else []),
    ]


def met_page(game: Game, _: str) -> TextPage:
    return TextPage(game, "Met so far", partial(met_lines, game.profile.player.shifts))


def _tried(ending: Ending) -> str:
    return f"{words.caption(ending).lower()} {clock(ending.minute)}"


def _records(record: ShiftRecord) -> str:
    told = [f"You have won {record.won} of {plural(record.played, 'night')}."]
    told += [f"Earliest to bed: {clock(record.best_minute)}."] * bool(record.best_minute)
    told += [f"Most overtime: {plural(record.best_overtime, 'quota')}."] * bool(
        record.best_overtime
    )
    return " ".join(told)


class Lobby(Chooser):
    is_away, guide = True, words.GUIDE

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._record = self.profile.player.shifts
        self._who_leads: Future[str] | None = None

    def news(self) -> list[Update]:
        """The others are read each time that it comes into view."""
        if self.game.sessions[-1] is not self:
            self._who_leads = None
        elif not (self._who_leads or self.profile.practice):
            self._who_leads = self.game.worker.for_page(partial(who_leads, self.profile.name))
        return super().news()

    @property
    def _race(self) -> str:
        leads = self._who_leads.result() if self._who_leads and self._who_leads.done() else ""
        return f" So far {leads}." if leads else ""

    @property
    def rules(self) -> Rules:
        return base_rules()

    def _decks(self) -> list[str]:
        decks = content().decks.values()
        return [
            d.name for d in decks if self.profile.practice or not why_deck_closed(self._record, d)
        ]

    def _levels(self) -> list[str]:
        levels = list(content().levels)
        return levels if self.profile.practice else levels[: self._record.level_open]

    @property
    def _deck(self) -> str:
        return self._record.deck if self._record.deck in self._decks() else deck_named("").name

    def items(self) -> list[Item]:
        game, record, today = self.game, self._record, dates.today()
        begun, playing = record.has_begun, self._on_shift
        wish = "" if begun else f"{record.level} {self._deck}"
        play = Offer(
            "", "s", "Go on" if begun else "Start a shift", lambda _: game.go("shift", wish)
        )
        tonight = Offer("", "t", "Tonight's shift", lambda _: game.go("shift", "tonight"))
        tried = None if self.profile.practice else self.profile.results(SHIFT).on(today)
        return [
            Item(play),
            Item(tonight, _tried(tried.ending) if tried and tried.is_done else "still to play"),
            Item(Offer("", "l", "Level", self._next_level), str(record.level), self._levels()),
            Item(Offer("", "d", "Deck", self._next_deck), self._deck, self._decks()),
            Item(game.offer("filters", "f")),
            Item(Offer("", "r", "Ranking", lambda _: game.go("scores", "shift"))),
            Item(game.offer("reports", "p")._replace(label="Past nights")),
            setting_item(self.profile, WATCHERS, "o"),
            *([Item(game.offer("spectate", "w"), names(playing))] if playing else []),
        ]

    @property
    def _on_shift(self) -> list[str]:
        others = on_shift.players().keys() - {self.profile.name}
        return [] if self.profile.practice else sorted(others)

    def _next_level(self, _: str) -> None:
        with self.profile.changing():
            self._record.level = self._record.level % len(self._levels()) + 1

    def _next_deck(self, _: str) -> None:
        decks = self._decks()
        with self.profile.changing():
            self._record.deck = decks[(decks.index(self._deck) + 1) % len(decks)]

    def _about(self) -> list[str]:
        """For each item."""
        record, decks, levels = self._record, content().decks, content().levels
        conditions = [level.text for level in list(levels.values())[1 : record.level]]
        closed = next(filter(None, (why_deck_closed(record, deck) for deck in decks.values())), "")
        return [
            _records(record) if record.played else "Meet eight quotas, and get to bed early.",
            f"The same night for everyone. The first try is ranked.{self._race}",
            f"{'. '.join(conditions) or levels['1'].text}. A win opens the next level.",
            f"{decks[self._deck].text}. {closed}{'.' * bool(closed)}",
            "The filters and daemons that you have met.",
            "Who was first to bed, tonight and this week.",
            "Each night that you have finished, with its report and its replay.",
            "Whether others may watch your nights. You are always told who is there.",
            "Watch a night as it is played.",
        ]

    def scene(self) -> Choice:
        header = Header("The night shift", figure=state_of(self._record))
        about = [Note(self._about()[self.at])]
        return Choice(
            header, self.items(), self.at, about, about, portraits=self._met(), spoken=self._spoken
        )

    def _met(self) -> list[Portrait]:
        """The daemons so far, from the last to come."""
        by_name = {daemon.name: daemon for daemon in content().daemons.values()}
        met = [each for name, each in by_name.items() if name in self._record.daemons_met]
        return [portrait_of(daemon) for daemon in met[::-1][:_MOST_PORTRAITS]]

    def _spoken(self, width: int) -> Iterator[str]:
        decks, levels = content().decks, content().levels
        yield self._about()[0]
        yield from (f"Level {name}: {levels[name].text}." for name in self._levels())
        for name, deck in decks.items():
            yield f"{why_deck_closed(self._record, deck) or f'Deck {name}: {deck.text}'}."
        if playing := self._on_shift:
            yield f"On shift now: {names(playing)}. Type watch, and a name."
        yield "Type shift, and add a level or a deck if you like; or type shift tonight."
