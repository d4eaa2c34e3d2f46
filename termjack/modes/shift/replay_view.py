"""One moment of a past night, on the game's own screens and in words.

Every card, amount and text is the log's. Today's content gives only colours, faces and totals.
"""

from collections.abc import Sequence
from typing import NamedTuple

from termjack.engine.cards import PIPS
from termjack.engine.changes import NO_CHANGES
from termjack.engine.filters import Stage
from termjack.engine.measures import HAND_MINUTES, Moment
from termjack.engine.money import dollars
from termjack.engine.pipeline import BLACKJACK, WIN
from termjack.engine.seat import Stash
from termjack.engine.view import View
from termjack.game.offers import Offer
from termjack.game.scene import (
    Choice,
    Dashboard,
    Header,
    Item,
    Meter,
    Note,
    Page,
    Poster,
    TableScene,
    Tag,
    TagRow,
)
from termjack.modes.shift import dashboard, log, words
from termjack.modes.shift.build import Build
from termjack.modes.shift.content import SLOTS, content
from termjack.modes.shift.portraits import portrait_named
from termjack.modes.shift.report import best_hand, how_it_ended, purchase
from termjack.modes.shift.snapshots import Snapshot
from termjack.modes.shift.story import Story
from termjack.profile.shifts import HOUR, clock
from termjack.text import narration
from termjack.text import spoken as aloud
from termjack.text.layout import faces, listed, plural


def _tag(name: str, version: int, text: str) -> Tag:
    known = content().filters.get(name)
    tag = dashboard.tag_of(Stage(known, version)) if known else Tag(name, "")
    return tag._replace(text=text or tag.text, version=version)


class ReplayView(NamedTuple):
    story: Story
    now: Snapshot
    tag: str  # whose night it is
    mark: Sequence[Note]  # the coach's, if there is one

    def scene(self) -> TableScene | Choice:
        return self._shelf() if self._is_shopping else self._table()

    @property
    def _is_shopping(self) -> bool:
        return isinstance(self.now.entry, log.Stocked | log.Bought)

    def _header(self, title: str) -> Header:
        now, due = self.now, (self.now.hour + 1) * HOUR
        hands = plural(max(due - now.minute, 0) // HAND_MINUTES, "hand")
        return Header(
            title=f"{clock(now.minute)}  {title}",
            tag=self.tag,
            figure=f"{hands} until {clock(due)}",
            short_title=clock(now.minute),
            short_figure=hands if self._is_shopping else f"need {self._need}",
        )

    @property
    def _need(self) -> str:
        return words.short(max(self.now.quota - self.now.money, 0), most=7)

    def _board(self, tags: TagRow, cards: Sequence[str]) -> Dashboard:
        now = self.now
        return Dashboard(
            portrait=portrait_named(now.daemon, "done" if now.is_done else "rest"),
            name=now.daemon,
            timeline=dashboard.strip(self.story.log[: now.place[0] + 1], now.minute, now.hour),
            tags=tags,
            gauge=dashboard.deck_gauge(cards, cards),
        )

    def _tags(self) -> dict[str, Tag]:
        texts = self.now.texts
        return {
            own.name: _tag(own.name, own.version, texts.get(own.name, ""))
            for own in self.now.pipeline
        }

    # In the repository

    def _what_was_done(self) -> str:
        entry = self.now.entry
        return purchase(entry) if isinstance(entry, log.Bought) else "On the shelf."

    def _shelf(self) -> Choice:
        now, tags = self.now, self._tags()
        item = now.entry.item if isinstance(now.entry, log.Bought) else ""
        row = [tag._replace(state="lit") if name == item else tag for name, tag in tags.items()]
        board = self._board(TagRow(row, max(SLOTS, len(row)), dollars(WIN)), now.deck.split())
        captions = [Note(f"wants {words.short(now.quota)}", "accent"), Note(now.rule)]
        done = Note(self._what_was_done(), "accent")
        return Choice(
            header=self._header("The repository"),
            items=list(map(self._item, now.shelf)),
            at=next((at for at, each in enumerate(now.shelf) if each.name == item), len(now.shelf)),
            notes=[done, *self.mark[1:]],
            brief_notes=[done._replace(shorter=[done.text.partition(", for")[0]])],
            dashboard=board._replace(captions=captions),
            comment=self.mark[0] if self.mark else Note(""),
        )

    def _item(self, ware: log.OnSale) -> Item:
        is_sold, price = (
            ware.name in self.now.sold,
            f"{ware.minutes} min" if ware.minutes else "free",
        )
        tag = _tag(ware.name, ware.version, ware.text) if ware.kind == "filter" else None
        offer = Offer("", " ", ware.name, lambda _: None, about=ware.text)
        return Item(offer, "taken" if is_sold else price, tag=tag)

    # At the table

    def _view(self) -> View:
        """Its rules only add up the cards."""
        now, cards, known = self.now, self.now.cards, content()
        house = next((d.rules for d in known.daemons.values() if d.name == now.daemon), NO_CHANGES)
        stages = (
            Stage(known.filters[own.name]) for own in now.pipeline if own.name in known.filters
        )
        is_open = any(not hand.outcome for hand in cards.hands)
        return View(
            rules=Build((), tuple(stages)).rules(house, Moment()),
            seat=0,
            phase="play" if is_open else "bet",
            bankroll=0,
            stake=WIN,
            dealer=list(cards.dealer),
            hands=list(cards.hands),
            active=cards.active,
            insurance=0,
            insurance_net=0,
            may_bet=False,
            legal=[],
            unseen=[f"{rank}S" for rank in cards.left],
            neighbours=[],
            stash=Stash(cards.stash),
        )

    def _pipe(self, view: View) -> TagRow:
        tags, played = self._tags(), self.now.entry
        if not isinstance(played, log.Played):
            return TagRow(list(tags.values()), max(SLOTS, len(tags)), dollars(WIN))
        paid = [] if view.deciding else [hand for hand in played.hands if hand.flow]
        row = []
        for name in played.filters:
            tag = tags.get(name) or _tag(name, 1, "")
            if name == played.blocked:
                tag = tag._replace(text="is blocked by this daemon", figure="off", state="off")
            row.append(tag._replace(state="live") if any(name in h.flow for h in paid) else tag)
        totals = [
            [words.short(hand.flow[name]) if name in hand.flow else "" for name in played.filters]
            for hand in paid
        ]
        is_last_total = len(paid) == 1 and list(paid[0].flow.values())[-1] == view.net
        result = f"pays {words.short(view.net)}" if paid and not is_last_total else ""
        start = BLACKJACK if any(hand.outcome == "blackjack" for hand in view.hands) else WIN
        return TagRow(row, max(SLOTS, len(row)), dollars(start), totals, result)

    def _the_move(self) -> str:
        played = self.now.entry
        if not isinstance(played, log.Played):
            return f"{self.now.daemon} wants {words.short(self.now.quota)}."
        move, *cards = played.moves[self.now.place[1]].split()
        came = faces([card for card in cards if card in PIPS]) + ", caught" * ("caught" in cards)
        return f"{move.capitalize()}: {came}." if came else f"{move.capitalize()}."

    def _result(self, view: View) -> str:
        if view.deciding or not view.hands:
            return ""
        result = narration.whole_result(view).replace("Dealer", self.now.daemon)
        return result.replace("You win", "It pays").replace("you win", "it pays")

    def _table(self) -> TableScene:
        now, view = self.now, self._view()
        told = " ".join(filter(None, [self._the_move(), self._result(view)]))
        briefly = f"{self._the_move()} {words.short(view.net)}" if self._result(view) else told
        of = f"{words.short(now.money)} of {words.short(now.quota)}"
        board = self._board(self._pipe(view), view.unseen)._replace(
            gauge=dashboard.left_gauge(view),
            meter=Meter(min(now.money / now.quota, 1), [f"{of}: met" if now.is_done else of]),
        )
        return TableScene(
            view=view,
            header=self._header(now.daemon)._replace(notes=[now.rule, ""]),
            question="",
            headline=Note(told, "won" if now.is_done else "text", shorter=[briefly]),
            notes=self.mark,
            aside=now.rule,
            dashboard=board,
        )

    # In line mode

    def lines(self) -> list[str]:
        now = self.now
        if isinstance(now.entry, log.Stocked):
            shelf = listed([f"{ware.name} ({ware.text})" for ware in now.shelf])
            told = [f"{clock(now.minute)}. On the shelf: {shelf}."]
        elif isinstance(now.entry, log.Bought):
            told = [f"{clock(now.entry.minute)}. {purchase(now.entry)}", self._pipeline()]
        elif isinstance(now.entry, log.Came):
            rule = f" {now.rule}." * bool(now.rule)
            told = [f"{clock(now.minute)}. {self._the_move()}{rule}", self._pipeline()]
        else:
            told = self._of_a_move(now.entry)
        return told

    def _pipeline(self) -> str:
        return f"The pipeline: {' | '.join(own.name for own in self.now.pipeline) or 'empty'}."

    def _of_a_move(self, played: log.Played) -> list[str]:
        now, view = self.now, self._view()
        move = played.moves[now.place[1]].split()[0].capitalize()
        hands = [
            f"{aloud.cards(hand.cards)}: {narration.hand_total(view, hand)}" for hand in view.hands
        ]
        his = aloud.cards([card for card in view.dealer if card in PIPS])
        stash = f" Stash: {aloud.cards([now.cards.stash])}." if now.cards.stash else ""
        told = [f"{move}. {'; and '.join(hands).capitalize()}, against {his}.{stash}"]
        if view.deciding:
            return told
        stands = "The quota is met" if now.is_done else f"{self._need} to go"
        return [*told, f"{self._result(view)} {stands}, at {clock(now.minute)}."]


def ending_page(story: Story, tag: str) -> Page:
    ending, last = story.ending, story.snapshots[-1]
    assert ending
    notes = [
        Note(how_it_ended(story), "accent"),
        Note(best_hand(story.log), "quiet", optional=True),
    ]
    poster = Poster(
        sky="grave" if ending.ended_by else "sunrise",
        caption=words.caption(ending),
        figure=clock(ending.minute),
        portrait=portrait_named(last.daemon, "wins"),
        timeline=dashboard.strip(story.log, last.minute, last.hour, is_over=True),
        notes=notes,
        brief_notes=notes,
        line=words.share_lines(ending, story.overtime),
        table=lambda width: [],
    )
    header = Header("The night shift", tag, figure=str(story.day or f"Level {story.level}"))
    return Page(header._replace(short_title="Night"), poster)
