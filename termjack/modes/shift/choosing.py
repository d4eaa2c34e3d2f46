"""Between hours: a filter, an edit, and the order of the pipeline."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from termjack.engine.cards import Card
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.pipeline import NO_CHANGES, Filter
from termjack.engine.rules import Rules, ThemeName
from termjack.game.browsing import Chooser, step_offer
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Choice, Dashboard, Item, Note, TagRow, Tile
from termjack.game.session import Guide
from termjack.game.updates import Update, spoken
from termjack.modes.shift import dashboard, words
from termjack.modes.shift.advice import Offers
from termjack.modes.shift.boards import Colleagues
from termjack.modes.shift.build import MOVE, ORDER, SKIP, TAKE, Option, Piece
from termjack.modes.shift.night import TOO_FEW
from termjack.modes.shift.plan import FIRST_PICKS
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import Hint, giving_up, header, session_for
from termjack.text.layout import listed


class _Priced(NamedTuple):
    best: Option
    cents: dict[str, float]  # by piece, and for SKIP: the best way to take each


def _price(offers: Offers) -> _Priced:
    cents = {}
    for name in dict.fromkeys(option.piece or SKIP for option in offers.moving_on):
        ways = [option for option in offers.moving_on if (option.piece or SKIP) == name]
        cents[name] = offers.price(offers.best_of(ways).build)
    return _Priced(offers.best(), cents)


def _filter_tile(own: Filter) -> Tile:
    """Each kind has a felt of its own."""
    sign = f"+{own.add}" if own.add else f"X{own.times}" if own.times > 1 else "!"
    if own.repeats:
        return Tile("european", "<<")
    if own.rules != NO_CHANGES:
        return Tile("amiga", sign)
    if own.grows is not None or own.minds_its_place:
        return Tile("european", sign)
    return Tile("vegas" if own.add else "downtown", sign)


def _edit_tile(piece: Piece, deck: Sequence[Card]) -> Tile:
    """A card for each choice: green where it comes in, and red where it only goes."""
    sizes = {len(after) - len(deck) for _, after in piece.edits.values()}
    cards = [
        f"{value.upper().replace('10', 'T')}{suit}"
        for value, suit in zip(piece.edits, cycle("SHC"))
    ]
    theme: ThemeName = (
        "european" if sizes == {0} else "vegas" if max(sizes, default=0) > 0 else "downtown"
    )
    return Tile(theme, cards=cards) if cards else Tile(theme, "-", is_dim=True)


class Choosing(Chooser):
    """A filter that has been chosen waits for its place, and an edit for its value."""

    is_away, comes_back_by = True, "shift"

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game)
        self.run, self._night = run, run.night
        self._giving_up, self._hint = giving_up(self, run), Hint[_Priced](game)
        self._colleagues = Colleagues.of(game)
        self._pieces = self._night.pieces()
        self._priced: _Priced | None = None
        self._ways: list[Option] = []  # to take the chosen filter
        self._is_moving = False
        self._place = 0  # among those ways, or of the filter that is being moved

    @property
    def rules(self) -> Rules:
        return self._night.table.rules

    @property
    def guide(self) -> Guide:  # type: ignore[override]
        return words.guide(self._night)

    def news(self) -> list[Update]:
        if not (priced := self._hint.take()):
            return super().news()
        self._priced = priced
        figures = [f"{name} {words.average(cents)}" for name, cents in priced.cents.items()]
        said = spoken(
            f"Best: {priced.best.line}.", f"For a hand, on average: {', '.join(figures)}."
        )
        return [*super().news(), said]

    def await_coach(self, seconds: float) -> None:
        self._hint.wait(seconds)

    # What it offers

    def items(self) -> list[Item]:
        items, deck = [], self._night.build.deck
        for at, piece in enumerate(self._pieces):
            offer = Offer(piece.name, str(at + 1), piece.name, partial(self._take, piece))
            offer = offer._replace(refusal=piece.refusal, about=piece.text)
            tile = _filter_tile(piece.filter) if piece.filter else _edit_tile(piece, deck)
            cents = self._priced.cents.get(piece.name) if self._priced else None
            price = "" if cents is None else f"{words.average(cents)} a hand"
            items.append(Item(offer, price, tile=tile))
        return items

    def offers(self) -> list[Offer]:
        if self._giving_up.is_asking:
            return self._giving_up.answers()
        if self._ways or self._is_moving:
            return self._placing_offers()
        *chosen, _ = super().offers()
        too_few = None if len(self._night.build.pipeline) > 1 else TOO_FEW
        return [
            *(offer._replace(label="Take") for offer in chosen[:1]),
            *chosen[1:],
            Offer(SKIP, "s", "Skip", lambda _: self._do(SKIP)),
            Offer(MOVE, "m", "Move", self._move, too_few, about="reorder, as in: move wc to 1"),
            Offer("hint", "i", "Hint", self._ask_hint, self.run.why_no_hints, Rank.MINOR, "F6"),
            Offer(TAKE, "", "Take", lambda text: self._do(f"{TAKE} {text}")),
            Offer(ORDER, "", "Order", lambda text: self._do(f"{ORDER} {text}")),
            self._giving_up.offer(None, Rank.UNLISTED),
            self.way_back(other_keys=["Esc"])._replace(rank=Rank.UNLISTED),
        ]

    def _placing_offers(self) -> list[Offer]:
        names = [str(at + 1) for at in range(len(self._ways or self._night.build.pipeline))]
        if self._ways and self._night.choosing == "edit":  # each goes by its own value
            names = [way.line.split()[-1] for way in self._ways]
        done = Offer("done", "Enter", "Done" if self._is_moving else "Take", self._confirm)
        cancel = Offer("back", "Tab", "Back", self._stop_placing, rank=Rank.WAY_OUT)
        return [
            done._replace(other_keys=["Space"]),
            step_offer([], lambda: None)._replace(key="Left Right", label="Choose", rank=Rank.MAIN),
            *(
                step_offer(keys, partial(self._step, step))._replace(word=keys[0].lower())
                for keys, step in ((["Left", "h", "k"], -1), (["Right", "l", "j"], 1))
            ),
            *(
                Offer(name, name[0], "", partial(self._pick_place, at), rank=Rank.HIDDEN)
                for at, name in enumerate(names)
            ),
            cancel._replace(other_keys=["Esc", "Backspace"]),
        ]

    def _take(self, piece: Piece, _: str) -> None:
        ways = self._night.ways(piece)
        if len(ways) == 1 and not (piece.filter and self._night.build.pipeline):
            self._do(ways[0].line)
            return
        advised = [self._priced and self._priced.best.line == way.line for way in ways]
        self._ways = ways
        usual = self._night.usual_place(piece.filter) if piece.filter else 0
        self._place = advised.index(True) if any(advised) else usual

    def _move(self, text: str) -> list[Update]:
        if text:
            return self._do(f"{MOVE} {text}")
        self._is_moving, self._place = True, 0
        return []

    def _step(self, step: int) -> None:
        names = self._night.build.names
        to = (self._place + step) % len(self._ways or names)
        if self._is_moving:
            self._do(f"{MOVE} {names[self._place]} to {to + 1}")
        self._place = to

    def _pick_place(self, at: int, _: str) -> None:
        self._place = at
        if self._ways:
            self._confirm("")

    def _confirm(self, _: str) -> None:
        if self._ways:
            self._do(self._ways[self._place].line)
        self._stop_placing("")

    def _stop_placing(self, _: str) -> None:
        self._ways, self._is_moving = [], False

    def _ask_hint(self, _: str) -> list[Update]:
        return self._hint.ask(partial(_price, Offers.of(self._night)))

    def _do(self, line: str) -> list[Update]:
        self.run.do(line)
        self._hint.forget()
        self._priced = None
        if line.partition(" ")[0] in (TAKE, SKIP):
            self.game.replace(self, session_for(self.game, self.run))
            return []
        return [spoken(f"Your pipeline: {' | '.join(self._night.build.names)}.")]

    # What it shows

    def scene(self) -> Choice:
        night, daemon = self._night, self._night.daemon
        build, lit = night.build, self._place if self._ways or self._is_moving else -1
        if self._ways:
            build = self._ways[self._place].build
        if self._ways and night.choosing == "edit":
            lit = -1
        row = TagRow(dashboard.tags(build.pipeline, night.house, lit=lit), night.plan.level.slots)
        gauge = dashboard.deck_gauge(build.deck, night.build.deck)
        comment, question = self._comment()
        coming = f"{daemon.face} Next is {daemon.title}. {words.rule_of(daemon)}."
        return Choice(
            header=header(self.run, night.money)._replace(notes=[""]),
            items=self.items(),
            at=self.at,
            notes=[
                Note(self._task(), "marked"),
                Note(coming, "accent" if daemon.text else "text"),
                Note(self._graves() or self._paid(), "quiet", optional=True),
            ],
            brief_notes=[
                Note(
                    f"Next: {daemon.text}" if daemon.text else self._task(),
                    "accent",
                    shorter=[daemon.text],
                ),
                Note(self._graves() or self._paid(), "quiet"),
            ],
            dashboard=Dashboard(daemon.face, daemon.title, row, gauge),
            comment=comment,
            question=question,
            spoken=self._spoken,
        )

    def _task(self) -> str:
        night = self._night
        if night.choosing == "edit":
            return "Edit your deck"
        return "Pick a filter" if night.hour else f"Pick filter {night.picks + 1} of {FIRST_PICKS}"

    def _paid(self) -> str:
        night = self._night
        if not night.hour:
            return "Each win's $10 will flow through your filters."
        quota = dollars(DOLLAR * night.plan.level.quotas[night.hour - 1])
        return f"You paid {quota}. The next quota is {dollars(night.quota)}."

    def _graves(self) -> str:
        fallen = self._colleagues.graves(self.run.date).get(self._night.hour, [])
        return f"RIP {listed(fallen[:3])}, who fell in this hour." if fallen else ""

    def _comment(self) -> tuple[Note, str]:
        """For the screen, and line mode's question."""
        night, names = self._night, self._night.build.names
        if self._giving_up.is_asking:
            return self._giving_up.note, self._giving_up.question
        if self._is_moving:
            name = names[self._place]
            how = f"Moving {name}; 1-{len(names)} picks another."
            return Note(how, "accent"), f"{how} Type left, right, or done."
        if self._ways and night.choosing == "edit":
            values = [way.line.split()[-1].upper() for way in self._ways]
            marked = [f"[{v}]" if at == self._place else v for at, v in enumerate(values)]
            question = f"Which cards? Type {listed(values, 'or')}; or back."
            return Note(
                f"Which cards for {self._ways[0].piece}?  {'  '.join(marked)}", "accent"
            ), question
        if self._ways:
            new, is_full = self._ways[0].piece, len(names) >= night.plan.level.slots
            ways = [f"{at + 1} {' | '.join(way.build.names)}" for at, way in enumerate(self._ways)]
            question = f"Where does {new} go? Type a number, or back: {'; '.join(ways)}."
            if not is_full:
                return Note(f"Where does {new} go? Order matters.", "accent"), question
            old = night.build.pipeline[self._place].filter
            swap = f"{new} replaces {old.name}"
            return Note(f"{swap}: {old.text}.", "accent", shorter=[f"{swap}."]), question
        question = f"Type {listed([*(piece.name for piece in self._pieces), SKIP], 'or')}."
        if self._hint.is_awaited:
            return Note("Working out the odds...", "quiet"), question
        if self._priced:
            best, now = self._priced.best.line, words.average(self._priced.cents[SKIP])
            text = f"Best: {best}. As you are, a hand makes {now}."
            return Note(text, "accent", shorter=[f"Best: {best}."]), question
        return Note(""), question

    def _spoken(self, width: int) -> list[str]:
        night, daemon = self._night, self._night.daemon
        is_first = night.choosing == "filter" and (night.hour or not night.picks)
        coming = f"At {words.clock(night.hour)} comes {daemon.title}. {words.rule_of(daemon)}."
        held = [f"{stage.filter.name} ({stage.filter.text})" for stage in night.build.pipeline]
        lines = [
            words.HOW if not night.picks else "",
            f"{self._paid()} You have {dollars(night.money)}." if is_first and night.hour else "",
            f"{coming} {self._graves()}".strip() if is_first else "",
            f"Your pipeline: {' | '.join(held)}." if held else "",
            f"Your deck: {words.deck_text(night.build.deck)}.",
            f"{self._task()}:",
            *(f"{at + 1}. {piece.name}: {piece.text}." for at, piece in enumerate(self._pieces)),
        ]
        return list(filter(None, lines))
