"""A daemon's hands."""

from functools import partial

from termjack.engine.events import Event
from termjack.engine.filters import Stage
from termjack.engine.money import dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import MOVES, rules_of, settlements
from termjack.engine.pipeline import BLACKJACK, WIN
from termjack.engine.steps import Moved, steps
from termjack.engine.view import View
from termjack.game.animation import Keyframe, gleam, keyframes
from termjack.game.game import Game
from termjack.game.offers import AGAIN, NEXT, Offer, Rank, onward
from termjack.game.scene import Dashboard, Header, Note, TableScene, TagRow, Timeline
from termjack.game.table import KEYS, Ask, Command, TableSession
from termjack.game.updates import Advice, Update, spoken
from termjack.modes.shift import dashboard, prospects, telling, tips, words
from termjack.modes.shift.colleagues import NOBODY, Colleagues
from termjack.modes.shift.commands import Step
from termjack.modes.shift.flowing import Light, lights
from termjack.modes.shift.portraits import portrait_of
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import Hint, OnShift, header, session_for
from termjack.profile.shifts import clock
from termjack.text import narration
from termjack.text.layout import rank

_LIGHT_SECONDS = 0.4  # for each filter that fires


class Playing(OnShift, TableSession):
    has_coach = False  # its hints are its own, and no chart would be right
    moves = MOVES

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game, run)
        self._hint = Hint[Advice](game)
        self._tips_told: set[str] = set()
        self._view = self._night.view()
        self._happened: list[Event] = []  # at the last move
        self._colleagues = Colleagues.of(game, run.day, afresh=True)
        self._at_rest: Dashboard | None = None  # until the next move
        self._race_told = ""
        self.post(spoken(*telling.arrival(self._night, self._view)))

    def view(self) -> View:
        return self._view

    def why_not(self, command: Command) -> str | None:
        if command is Ask.HINT:
            return self.run.why_no_hints or (None if self._view.deciding else "No hand is in play")
        if command is Ask.NEXT:
            return self._night.why_not(Step.DEAL)
        return (
            self._night.why_not(command) if isinstance(command, Move) else "Nothing is staked here"
        )

    def _obey(self, command: Command) -> list[Update]:
        before, night = self._view, self._night
        if command is Ask.HINT:
            return self._ask_hint()
        self._hint.forget()
        happened = self.run.do(command if isinstance(command, Move) else Step.DEAL)
        if night.phase in ("choose", "over"):
            self.game.replace(self, session_for(self.game, self.run))
            return []
        self._view = view = night.view()
        self._happened = happened
        self._at_rest, opening = None, list[Update]()
        if not isinstance(command, Move):
            before = before._replace(rules=view.rules, dealer=[], hands=[], stash=view.stash)
            opening = [spoken(*telling.hand_begun(night))]
        move = command if isinstance(command, Move) else Bet(view.stake)
        return [
            *opening,
            Moved(move, before, steps(before, happened), view),
            spoken(*telling.outlook(night, view), self._new_tip()),
            *(Note(feat, "accent") for feat in self.run.take_feats()),
        ]

    def _ask_hint(self) -> list[Update]:
        from termjack.modes.shift.advice import advice
        from termjack.modes.shift.coach.playing import Position

        return self._hint.ask(partial(advice, Position.of(self._night)))

    def keyframes(self, moved: Moved) -> list[Keyframe]:
        """After the cards, each filter that fires lights up in turn, and a quota's hand gleams."""
        cards = [each for each in keyframes(moved) if not each.told]
        view, count = moved.view, len(lights(moved.view)[:-1])
        result = narration.result(view, view.hand) if count and not view.split else ""
        how = telling.named(self._night.daemon, result.partition(" You ")[0])  # but not how much
        held = Keyframe(view, _LIGHT_SECONDS, told=False, words=how)
        done = gleam(Keyframe(view)) if self._night.is_done else []
        return [*cards, *(held._replace(step=at) for at in range(count)), *done]

    def news(self) -> list[Update]:
        news = [*super().news(), *filter(None, [self._hint.take()])]
        if (race := self._race()) not in ("", self._race_told):
            self._race_told = race
            news.append(spoken(race))
        return news

    def await_coach(self, seconds: float) -> None:
        self._hint.wait(seconds)
        if self._colleagues.now is NOBODY and self.run.day:
            self._colleagues.wait(seconds)

    def offers(self) -> list[Offer]:
        if self._giving_up.is_asking:
            return self._giving_up.answers()
        night, card = self._night, self._view.stash.card
        label = "Go on" if night.has_ended else "Repository" if night.is_done else "Deal"
        deal = onward(Step.DEAL, label, partial(self.do, Ask.NEXT), self.why_not(Ask.NEXT))
        hint = Offer("hint", "i", "Hint", lambda _: self.do(Ask.HINT), self.why_not(Ask.HINT))
        chart = Offer("chart", "g", "Chart", lambda _: None, "No chart knows your filters")
        back, unused = self.way_back(other_keys=["Esc"]), Move.STASH if card else Move.POP
        # The two share a key, which belongs to the one that the stash is ready for.
        moves = [o._replace(key="", fkey="") if o.word == unused else o for o in super().offers()]
        moves = [
            o._replace(label=f"Pop {rank(card)}") if o.word == Move.POP and card else o
            for o in moves
        ]
        return [
            *moves,
            deal._replace(other_words=[NEXT, AGAIN], takes_a_second_tap=True),
            hint._replace(fkey="F6"),
            chart._replace(rank=Rank.HIDDEN),
            Offer("", "1-5", "Read a filter", lambda _: None, rank=Rank.UNLISTED),
            *(
                Offer("", str(place), "", partial(_read, stage), rank=Rank.HIDDEN)
                for place, stage in enumerate(night.table.rules.pipeline.stages, 1)
            ),
            self._giving_up.offer("The shift is over" if night.has_ended else None, Rank.UNLISTED),
            *self.run.audience.offers(),
            back._replace(act=deal.act) if night.has_ended else back,
        ]

    # What it shows

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        night, view, daemon = self._night, self._view, self._night.daemon
        is_untold = keyframe is not None and not keyframe.told
        is_unpaid = is_untold and not view.deciding
        money = night.money - (view.net if is_unpaid else 0)
        minute = night.log[-1].minute if is_unpaid else night.minute
        headline, *notes = telling.notes(night, view, self._happened, self._tip())
        notes.insert(0, Note(self._race(), "accent", optional=True))
        question = narration.typed_question(view) if view.deciding else ""
        if self._giving_up.is_asking:
            headline, notes, question = self._giving_up.note, [], self._giving_up.question
        self._at_rest = self._at_rest or self._dashboard()
        board = self._at_rest._replace(timeline=self._timeline(night.minute))
        if keyframe and is_untold:
            board = self._in_motion(board, keyframe, money, minute)
        need = words.short(max(night.quota - money, 0), most=7)
        top = header(self.run, words.title_of(daemon), minute, f"need {need}")
        if night.is_done and not is_untold:
            top = self._when_done(top)
        return TableScene(
            view=view,
            header=top._replace(notes=[daemon.text, ""]),
            question=question,
            headline=headline,
            notes=notes,
            aside=daemon.text,
            dashboard=board,
            spoken=lambda width: telling.whole_table(night, view),
        )

    def _race(self) -> str:
        """As he comes, and once he is done."""
        night = self._night
        if night.hand and not night.is_done:
            return ""
        return self._colleagues.now.race(night.hour, night.minute if night.is_done else None)

    def _when_done(self, top: Header) -> Header:
        spare = self._night.due - self._night.minute
        return top._replace(
            title=f"{top.title} is done",
            short_title=f"{clock(self._night.minute)} Quota met",
            figure=f"{words.minutes(spare)} early" if spare else "just in time",
            short_figure="done",
        )

    def _timeline(self, minute: int) -> Timeline:
        return dashboard.timeline(self._night, minute, self._colleagues.now)

    def _row(self, light: Light, is_blackjack: bool) -> TagRow:
        tags = dashboard.tags(rules_of(self._view).pipeline.stages, light.effects, light.lit)
        start = BLACKJACK if is_blackjack else WIN
        return TagRow(
            tags, max(self._night.slots, len(tags)), dollars(start), light.totals, light.result
        )

    def _dashboard(self) -> Dashboard:
        view, night = self._view, self._night
        has_lost = night.has_fallen or (
            not view.net and any(r in ("loss", "bust") for r, _, _ in settlements(view))
        )
        board = Dashboard(
            portrait=portrait_of(
                night.daemon, "done" if night.is_done else "wins" if has_lost else "rest"
            ),
            name=night.daemon.title,
            timeline=self._timeline(night.minute),
            tags=self._row((lights(view) or [Light()])[-1], _has_blackjack(view)),
            gauge=dashboard.left_gauge(view),
            meter=telling.progress(night, night.money, night.minute),
            figure=words.brief(view.net) if night.is_done and view.net else (),
        )
        if not view.deciding:
            return board
        win = prospects.standing(view, night.need).likeliest
        tags = self._row(Light(rules_of(view).paid("win", win).effects), win.blackjack)
        by_move, measure = telling.outlooks(night, view)
        outlooks = {KEYS[move][0]: each for move, each in by_move.items()}
        gauge = dashboard.draws_gauge(view, night.need)
        return board._replace(tags=tags, gauge=gauge, outlooks=outlooks, measure=measure)

    def _in_motion(
        self, board: Dashboard, keyframe: Keyframe, money: int, minute: int
    ) -> Dashboard:
        """Nothing gives away how the hand will end."""
        light = Light() if keyframe.step is None else lights(self._view)[keyframe.step]
        return board._replace(
            portrait=portrait_of(self._night.daemon),
            tags=self._row(light, bool(light.effects) and _has_blackjack(self._view)),
            gauge=dashboard.left_gauge(keyframe.view),
            meter=telling.progress(self._night, money, minute),
            timeline=self._timeline(minute),
            outlooks={},
            figure=(),
        )

    def _tip(self) -> Note:
        return tips.tip(self.game, self.run, self._view)

    def _new_tip(self) -> str:
        """Line mode hears each only once."""
        if (tip := self._tip().text) in self._tips_told:
            return ""
        self._tips_told.add(tip)
        return tip


def _has_blackjack(view: View) -> bool:
    return any(hand.outcome == "blackjack" for hand in view.hands)


def _read(stage: Stage, _: str) -> list[Update]:
    """A small window shows only the filters' names."""
    return [Advice([Note(f"{words.name_of(stage)}: {words.text_of(stage)}.")])]
