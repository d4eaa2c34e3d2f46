"""A daemon's hands."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import MOVES, rules_of, settlements
from termjack.engine.pipeline import BLACKJACK, WIN, Effect
from termjack.engine.steps import Moved, steps
from termjack.engine.view import View
from termjack.game.animation import Keyframe, keyframes
from termjack.game.game import Game
from termjack.game.offers import AGAIN, NEXT, Offer, Rank, onward
from termjack.game.scene import Dashboard, Gauge, Note, Results, TableScene, TagRow
from termjack.game.session import Guide
from termjack.game.table import Ask, Command, TableSession
from termjack.game.updates import Advice, Update, spoken
from termjack.modes.shift import dashboard, prospects, telling, words
from termjack.modes.shift.coach.playing import Position
from termjack.modes.shift.commands import Step
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import Hint, giving_up, header, session_for
from termjack.text import narration
from termjack.text.layout import meter

_LIGHT_SECONDS = 0.4  # for each filter that fires


class _Light(NamedTuple):
    """A moment of a payout's way through the pipeline."""

    effects: Sequence[Effect]  # up to the filter that is lit
    payout: int
    is_out: bool = False  # of the pipeline, and doubled or cut since


def _lights(view: View) -> list[_Light]:
    lights = []
    for _, win, paid in settlements(view):
        if fired := [at for at, effect in enumerate(paid.effects) if effect.fired]:
            lights.append(_Light([], BLACKJACK if win.blackjack else WIN))
            lights += [_Light(paid.effects[: at + 1], paid.effects[at].payout) for at in fired]
            if paid.cents != lights[-1].payout:
                lights.append(_Light(paid.effects, paid.cents, is_out=True))
    return lights


class Playing(TableSession):
    is_away, has_coach = True, False  # its hints are its own, and no chart would be right
    comes_back_by, moves = "shift", MOVES

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game)
        self.run, self._night = run, run.night
        self._giving_up, self._hint = giving_up(self, run), Hint[Advice](game)
        self._teaches = run.record.played < 2 and run.night.hour < 2
        self._tips_told: set[str] = set()
        self._view = self._night.view()
        self._shown: tuple[TagRow, Gauge] | None = None  # until the next move
        self.post(spoken(*telling.arrival(self._night, self._view)))

    @property
    def guide(self) -> Guide:  # type: ignore[override]
        return words.guide(self._night)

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
            return self._hint.ask(partial(telling.advice, Position.of(night)))
        self._hint.forget()
        happened = self.run.do(command if isinstance(command, Move) else Step.DEAL)
        if night.phase in ("choose", "over"):
            self.game.replace(self, session_for(self.game, self.run))
            return []
        self._view = view = night.view()
        self._shown, opening = None, list[Update]()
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

    def keyframes(self, moved: Moved) -> list[Keyframe]:
        """After the cards, each filter that fires lights up in turn."""
        cards = [each for each in keyframes(moved) if not each.told]
        view, lights = moved.view, range(len(_lights(moved.view)))
        result = narration.result(view, view.hand) if lights and not view.split else ""
        how = telling.named(self._night.daemon, result.partition(" You ")[0])  # but not how much
        held = Keyframe(view, _LIGHT_SECONDS, told=False, words=how)
        return cards + [held._replace(step=at) for at in lights]

    def news(self) -> list[Update]:
        return [*super().news(), *filter(None, [self._hint.take()])]

    def await_coach(self, seconds: float) -> None:
        self._hint.wait(seconds)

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
        return [
            *moves,
            deal._replace(other_words=[NEXT, AGAIN]),
            hint._replace(fkey="F6"),
            chart._replace(rank=Rank.HIDDEN),
            self._giving_up.offer("The shift is over" if night.has_ended else None, Rank.UNLISTED),
            back._replace(act=deal.act) if night.has_ended else back,
        ]

    # What it shows

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        night, view, daemon = self._night, self._view, self._night.daemon
        is_untold = keyframe is not None and not view.deciding
        money = night.money - (view.net if is_untold else 0)
        minute = night.log[-1].minute if is_untold else night.minute
        headline, *notes = telling.notes(night, view, self._tip())
        question = narration.typed_question(view) if view.deciding else ""
        if self._giving_up.is_asking:
            headline, notes, question = self._giving_up.note, [], self._giving_up.question
        self._shown = self._shown or self._at_rest()
        row, gauge = self._in_motion(keyframe) if keyframe else self._shown
        progress = f"{words.short(money)} of {words.short(night.quota)}"
        top = header(self.run, words.title_of(daemon), minute, progress.replace(" of ", "/"))
        return TableScene(
            view=view,
            header=top._replace(notes=[daemon.text, ""]),
            question=question,
            headline=headline,
            notes=notes,
            results=Results(label=f"{meter(min(money / night.quota, 1), 20)} {progress}"),
            aside=daemon.text,
            dashboard=Dashboard(daemon.face, daemon.title, row, gauge),
            spoken=lambda width: telling.whole_table(night, view),
        )

    def _row(self, effects: Sequence[Effect], result: Note, lit: int = -1) -> TagRow:
        tags = dashboard.tags(rules_of(self._view).pipeline.stages, effects, lit)
        return TagRow(tags, max(self._night.slots, len(tags)), result)

    def _in_motion(self, keyframe: Keyframe) -> tuple[TagRow, Gauge]:
        gauge = dashboard.left_gauge(keyframe.view)
        if keyframe.step is None:
            return self._row([], Note("")), gauge
        light = _lights(self._view)[keyframe.step]
        lit = -1 if light.is_out else len(light.effects) - 1
        return self._row(light.effects, Note(words.short(light.payout), "won"), lit), gauge

    def _at_rest(self) -> tuple[TagRow, Gauge]:
        view, night = self._view, self._night
        if not view.deciding:
            effects = (_lights(view) or [_Light([], 0)])[-1].effects
            paid = Note(words.short(view.net) if view.net else "", "won")
            return self._row(effects, paid), dashboard.left_gauge(view)
        must = prospects.why_not_stand(view, view.hand)
        each = [*filter(None, [must]), *telling.moves_text(night, view)]
        wordings = [".  ".join(each[:count]) for count in range(len(each), 0, -1)]
        brief = each[0].removeprefix("Stand: ").removeprefix("You must ").replace("about ", "~")
        result = Note(wordings[0], "accent", shorter=[*wordings[1:], brief])
        effects = rules_of(view).paid("win", prospects.standing(view, night.need).likeliest).effects
        return self._row(effects, result), dashboard.draws_gauge(view, night.need)

    def _tip(self) -> str:
        return telling.tip(self._night, self._view) if self._teaches and self._view.deciding else ""

    def _new_tip(self) -> str:
        """Line mode hears each only once."""
        if (tip := self._tip()) in self._tips_told:
            return ""
        self._tips_told.add(tip)
        return tip
