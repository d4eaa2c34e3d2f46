"""The repository: looking at the shelf, choosing how to take something, and reordering."""

from collections.abc import Callable, Sequence
from functools import partial

from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.browsing import Chooser, step_offer
from termjack.game.game import Game
from termjack.game.offers import BACK, Offer, Rank
from termjack.game.scene import Choice, Item, Note
from termjack.game.updates import Update, spoken
from termjack.modes.shift import shelf_view
from termjack.modes.shift.colleagues import Colleagues
from termjack.modes.shift.commands import Command, Install, MoveFilter, Step, parse
from termjack.modes.shift.estimates import Estimates
from termjack.modes.shift.repository import TOO_FEW, UPGRADE, Ware
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import Hint, OnShift, session_for
from termjack.modes.shift.shelf_view import Browsing, BuyingHint, Moving, ShelfView, State, Taking


def _once_a_press(offer: Offer) -> Offer:
    """One key can choose a thing and then take it, so quick taps count, and repeats do not."""
    return offer._replace(deals=True, takes_a_second_tap=True)


class Shopping(OnShift, Chooser):
    """No key that plays or deals a hand leaves it, or buys anything that cannot be undone."""

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game, run)
        self._hint = Hint[BuyingHint](game)
        self._colleagues = Colleagues.of(game, run.day)
        self._state: State = Browsing()
        self._estimates = Estimates(game, run.night)
        self._shown_at: float | None = None  # by the game's clock
        self._has_changed = False  # and line mode has yet to hear what that has done
        self._verdict: BuyingHint | None = None
        self._take_stock()

    def _take_stock(self) -> None:
        """After any change."""
        self._wares, self._verdict = self._night.repository.items(), None
        self._hint.forget()

    @property
    def rules(self) -> Rules:
        return self._night.table.rules

    def news(self) -> list[Update]:
        news, time = super().news(), self.game.clock()
        self._shown_at = time if self._shown_at is None else self._shown_at
        self._estimates.has_begun |= time > self._shown_at
        if verdict := self._hint.take():
            self._verdict = verdict
            news.append(spoken(*verdict.lines()))
        if self._has_changed and (now := self._estimates.preview(self._night.build)):
            self._has_changed = False
            news.append(spoken(*shelf_view.preview_lines(now, self._night)))
        return news

    def timeout(self) -> float | None:
        return None if self._estimates.has_begun else 0

    def await_coach(self, seconds: float) -> None:
        self._hint.wait(seconds)
        if self._has_changed:
            self._await_estimates(seconds)

    def _await_estimates(self, seconds: float | None = None) -> None:
        self._estimates.has_begun = True
        self._view()  # which asks for them
        self._estimates.wait(seconds)

    # What it offers

    def items(self) -> list[Item]:
        view = self._view()
        return [view.item(at, partial(self._take, ware)) for at, ware in enumerate(self._wares)]

    def offers(self) -> list[Offer]:
        if self._giving_up.is_asking:
            return self._giving_up.answers()
        match self._state:
            case Taking(ware):
                return self._stepping(shelf_view.names_of_ways(ware), "Take", self._confirm)
            case Moving():
                places = [str(at + 1) for at in range(len(self._night.build.pipeline))]
                return self._stepping(places, "Done", self._browse)
        return self._browsing()

    def _browsing(self) -> list[Offer]:
        night, repository = self._night, self._night.repository
        marked, *others, _ = super().offers() if self._wares else [None, None]
        leave = self._step_offer(Step.LEAVE, "g", "Go to work")._replace(other_words=["go", "work"])
        refresh = self._step_offer(Step.REFRESH, "r", f"Refresh, {repository.refresh_minutes} min")
        undo = self._step_offer(Step.UNDO, "u", "Undo")
        too_few = None if len(night.build.pipeline) > 1 else TOO_FEW
        return [
            *([_once_a_press(marked._replace(label="Take"))] if marked else []),
            *filter(None, others),
            leave._replace(key="") if repository.shelf.picks_left else leave,
            refresh._replace(refusal=repository.why_not_refresh(), deals=True),
            undo._replace(refusal=None if night.undoable else "There is no purchase to undo"),
            Offer("move", "m", "Move", self._move, too_few, about="reorder, as in: move wc to 1"),
            Offer("hint", "i", "Hint", self._ask_hint, self.run.why_no_hints, Rank.MINOR, "F6"),
            *(Offer(word, "", "", partial(self._do_typed, word)) for word in ("take", "order")),
            self._giving_up.offer(None, Rank.UNLISTED),
            *self.run.audience.offers(),
            self.way_back(other_keys=["Esc"])._replace(rank=Rank.UNLISTED),
        ]

    def _step_offer(self, step: Step, key: str, label: str) -> Offer:
        return Offer(step, key, label, lambda _: self._do(step))

    def _stepping(
        self, names: Sequence[str], label: str, done: Callable[[str], list[Update]]
    ) -> list[Offer]:
        """Among a few places, each of which also goes by its name."""
        arrows = step_offer([], lambda: None)._replace(key="Left Right", label="Choose")
        cancel = Offer(BACK, "Tab", "Back", self._browse, rank=Rank.WAY_OUT)
        return [
            _once_a_press(Offer("done", "Enter", label, done, goes_on=not names[1:])),
            *([arrows._replace(rank=Rank.MAIN)] if names[1:] else []),
            *(
                step_offer(keys, partial(self._step, step))._replace(word=keys[0].lower())
                for keys, step in ((["Left", "h", "k"], -1), (["Right", "l", "j"], 1))
            ),
            *(
                Offer(name, "", "", partial(self._pick, at), rank=Rank.HIDDEN)
                for at, name in enumerate(names)
            ),
            *(step_offer([name[0]], partial(self._mark_way, at)) for at, name in enumerate(names)),
            cancel._replace(other_keys=["Esc", "Backspace"]),
        ]

    # What the player does

    def _take(self, ware: Ware, text: str) -> list[Update]:
        if text:
            return self._do_typed(UPGRADE if ware.kind == "upgrade" else f"take {ware.name}", text)
        commands, at = [way.command for way in ware.ways], self._night.repository.usual_way(ware)
        if self._verdict and self._verdict.best.command in commands:
            self._state = Taking(ware, commands.index(self._verdict.best.command))
        else:
            replaces = any(isinstance(each, Install) and each.instead_of for each in commands)
            self._state = Taking(ware, at, is_chosen=not replaces)
        return []

    def _move(self, text: str) -> list[Update]:
        if text:
            return self._do_typed("move", text)
        self._state = Moving(0)
        return []

    def _step(self, step: int) -> None:
        names = self._night.build.names
        match self._state:
            case Taking(ware, at):
                self._state = Taking(ware, min(max(at + step, 0), len(ware.ways) - 1))
            case Moving(at) if 0 <= at + step < len(names):
                self._do(MoveFilter(names[at], at + step))
                self._state = Moving(at + step)

    def _mark_way(self, at: int) -> None:
        """A digit buys nothing, since it may be meant for the next thing on the shelf."""
        self._state = (
            Taking(self._state.ware, at) if isinstance(self._state, Taking) else Moving(at)
        )

    def _pick(self, at: int, _: str) -> list[Update]:
        """By its word."""
        self._mark_way(at)
        return self._confirm("") if isinstance(self._state, Taking) else []

    def _confirm(self, _: str) -> list[Update]:
        assert isinstance(self._state, Taking)
        if not self._state.is_chosen:
            last = len(self._state.ware.ways)
            raise Refusal(f"First choose the filter to replace, with 1 to {last} or the arrows")
        return self._do(self._state.way.command)

    def _browse(self, _: str) -> list[Update]:
        self._state = Browsing()
        return []

    def _ask_hint(self, _: str) -> list[Update]:
        from termjack.modes.shift.coach.buying import Buyer

        return self._hint.ask(partial(BuyingHint.of, Buyer(self._night)))

    def _do_typed(self, word: str, text: str) -> list[Update]:
        return self._do(parse(f"{word} {text}"))

    def _do(self, command: Command) -> list[Update]:
        night, filters = self._night, self._night.repository.shelf.filters
        self.run.do(command)
        if night.shelf and night.shelf.picks_left == 0:  # there is nothing more to do
            self.run.do(Step.LEAVE)
        if not night.shelf or night.shelf.filters != filters:
            self.game.replace(self, session_for(self.game, self.run))
            return []
        self._state, self._has_changed = Browsing(), True
        self._take_stock()
        return [spoken(shelf_view.after_a_change(night))]

    # What it shows

    def _view(self) -> ShelfView:
        build = self._state.way.build if isinstance(self._state, Taking) else self._night.build
        return ShelfView(
            run=self.run,
            wares=self._wares,
            state=self._state,
            build=build,
            fits=self._estimates.fits(self._wares),
            now=self._estimates.preview(self._night.build),
            then=self._estimates.preview(build),
            verdict=self._verdict,
            others=self._colleagues.now,
        )

    def scene(self) -> Choice:
        scene = self._view().scene(self.items(), self.at)._replace(spoken=self._spoken)
        if self._giving_up.is_asking:
            return scene._replace(comment=self._giving_up.note, question=self._giving_up.question)
        if self._hint.is_awaited:
            return scene._replace(comment=Note("Working out the odds...", "quiet"))
        return scene

    def _spoken(self, width: int) -> list[str]:
        self._await_estimates()
        return self._view().lines()
