"""An hour's hands."""

from functools import partial
from typing import NamedTuple

from termjack.coach.own_deck.values import standing
from termjack.engine.money import dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import DeckRules
from termjack.engine.pipeline import Effect
from termjack.engine.steps import Moved, steps
from termjack.engine.view import View
from termjack.game.animation import Keyframe, keyframes
from termjack.game.game import Game
from termjack.game.offers import AGAIN, NEXT, Offer, Rank, onward
from termjack.game.scene import Dashboard, Gauge, Note, Results, TableScene, TagRow
from termjack.game.session import Guide
from termjack.game.table import Ask, Command, TableSession
from termjack.game.updates import Advice, Update, spoken
from termjack.modes.shift import dashboard, telling, words
from termjack.modes.shift.advice import why_not_stand
from termjack.modes.shift.build import DEAL
from termjack.modes.shift.content import HANDS
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import Hint, giving_up, header, session_for
from termjack.text import narration
from termjack.text.layout import meter

_LIGHT_SECONDS = 0.45  # for each filter that fires


class _Light(NamedTuple):
    """A moment of a payout's way through the pipeline."""

    effects: list[Effect]  # up to the filter that is lit
    payout: int
    is_doubling: bool = False


def _lights(view: View) -> list[_Light]:
    rules, lights = view.rules, []
    assert isinstance(rules, DeckRules)
    for win, paid in rules.wins_in(view):
        effects = rules.effects(win)
        if fired := [at for at, effect in enumerate(effects) if effect.fired]:
            lights.append(_Light([], rules.plain_payout(win)))
            lights += [_Light(effects[: at + 1], effects[at].payout) for at in fired]
            lights += [_Light(effects, paid, is_doubling=True)] * win.doubled
    return lights


def _paid(light: _Light) -> Note:
    amount = words.short(light.payout) if light.payout else ""
    return Note(f"Doubled: {amount}" if light.is_doubling else amount, "won", shorter=[amount])


class Playing(TableSession):
    is_away, has_coach = True, False  # its hints are its own, and no chart would be right
    comes_back_by = "shift"

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game)
        self.run, self._night = run, run.night
        self._giving_up, self._hint = giving_up(self, run), Hint[Advice](game)
        self._teaches = run.record.played < 2 and not run.night.hour
        self._view = self._night.view()
        self._shown: tuple[TagRow, Gauge] | None = None  # until the next move
        self.post(spoken(*telling.whole_table(self._night, self._view)))

    @property
    def guide(self) -> Guide:  # type: ignore[override]
        return words.guide(self._night)

    def view(self) -> View:
        return self._view

    def why_not(self, command: Command) -> str | None:
        if command is Ask.HINT:
            return self.run.why_no_hints or (None if self._view.deciding else "No hand is in play")
        if command is Ask.NEXT:
            return self._night.why_not(DEAL)
        return self._night.why_not(command if isinstance(command, Move) else "bet")

    def _obey(self, command: Command) -> list[Update]:
        before, night = self._view, self._night
        if command is Ask.HINT:
            return self._hint.ask(partial(telling.advice, before))
        self._hint.forget()
        happened = self.run.do(command if isinstance(command, Move) else DEAL)
        if night.phase in ("choose", "over"):
            self.game.replace(self, session_for(self.game, self.run))
            return []
        self._view = view = night.view()
        self._shown, opening = None, list[Update]()
        if not isinstance(command, Move):
            before = before._replace(rules=view.rules, dealer=[], hands=[])
            opening = [
                spoken(f"Hand {night.hand} of {HANDS}.", self._tip(), *telling.changes(night))
            ]
        move = command if isinstance(command, Move) else Bet(view.stake)
        return [
            *opening,
            Moved(move, before, steps(before, happened), view),
            spoken(*telling.outlook(night, view)),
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
        night, label = self._night, "Deal"
        if night.hour_is_played:
            label = "Go on" if night.won is not None else f"Pay {dollars(night.quota)}"
        deal = onward(DEAL, label, partial(self.do, Ask.NEXT), self.why_not(Ask.NEXT))
        hint = Offer("hint", "i", "Hint", lambda _: self.do(Ask.HINT), self.why_not(Ask.HINT))
        chart = Offer("chart", "g", "Chart", lambda _: None, "No chart knows your filters")
        back = self.way_back(other_keys=["Esc"])
        return [
            *super().offers(),
            deal._replace(other_words=[NEXT, AGAIN]),
            hint._replace(fkey="F6"),
            chart._replace(rank=Rank.HIDDEN),
            self._giving_up.offer("The shift is over" if self.run.ending else None, Rank.UNLISTED),
            back._replace(act=deal.act) if self.run.ending else back,
        ]

    def leave(self, for_good: bool) -> None:
        if self.run.ending:
            self.game.last_words["shift"] = words.share_line(self.run.ending)

    # What it shows

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        night, view = self._night, self._view
        is_untold = keyframe is not None and not view.deciding
        nets = night.nets[-1][:-1] if is_untold else night.nets[-1]
        money = night.money - (view.net if is_untold else 0)
        headline, *notes = telling.notes(night, view, self._tip())
        question = narration.typed_question(view) if view.deciding else ""
        if self._giving_up.is_asking:
            headline, notes, question = self._giving_up.note, [], self._giving_up.question
        self._shown = self._shown or self._at_rest()
        row, gauge = self._in_motion(keyframe) if keyframe else self._shown
        return TableScene(
            view=view,
            header=header(self.run, money, f"hand {night.hand}/{HANDS}" if night.hand else ""),
            question=question,
            headline=headline,
            notes=notes,
            results=Results(
                nets, f"{meter(min(max(money / (night.quota or 1), 0), 1), 20)} quota ", HANDS
            ),
            aside=night.daemon.text,
            dashboard=Dashboard(night.daemon.face, night.daemon.title, row, gauge),
            spoken=lambda width: telling.whole_table(night, view),
        )

    def _row(self, effects: list[Effect], result: Note, lit: int = -1) -> TagRow:
        rules = self._night.table.rules
        tags = dashboard.tags(rules.pipeline, rules.changes, effects, lit)
        return TagRow(tags, self._night.plan.level.slots, result)

    def _in_motion(self, keyframe: Keyframe) -> tuple[TagRow, Gauge]:
        gauge = dashboard.left_gauge(keyframe.view)
        if keyframe.step is None:
            return self._row([], Note("")), gauge
        light = _lights(self._view)[keyframe.step]
        lit = -1 if light.is_doubling else len(light.effects) - 1
        return self._row(light.effects, _paid(light), lit), gauge

    def _at_rest(self) -> tuple[TagRow, Gauge]:
        view, rules = self._view, self._night.table.rules
        if not view.deciding:
            light = (_lights(view) or [_Light([], 0)])[-1]
            return self._row(light.effects, _paid(light)), dashboard.left_gauge(view)
        now = standing(view, view.hand)
        pays = f"{'about ' if now.varies else ''}{words.short(now.pays)}"
        stand = f"Stand now: {now.wins:.0%} chance to win {pays}"
        brief = f"{words.short(now.pays)} at {now.wins:.0%}"
        if reason := why_not_stand(view, view.hand):
            stand, brief = reason, reason.removeprefix("You must ")
        elif not now.wins:
            stand, brief = "Standing cannot win", "no win yet"
        both = f"{stand}. {telling.doubling(view)}".removesuffix(". ")
        result = Note(both, "accent", shorter=[stand, brief])
        return self._row(rules.effects(now.likeliest), result), dashboard.draws_gauge(view, now)

    def _tip(self) -> str:
        hand = self._night.hand
        return telling.FIRST_HOUR[hand - 1] if self._teaches and hand else ""
