"""An hour's hands."""

from functools import partial
from typing import NamedTuple

from termjack.coach.own_deck.values import move_values, standing
from termjack.engine.money import dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import WINS, DeckRules
from termjack.engine.pipeline import Effect
from termjack.engine.steps import Moved, steps
from termjack.engine.view import View
from termjack.game.animation import Keyframe, keyframes
from termjack.game.game import Game
from termjack.game.offers import AGAIN, NEXT, Offer, Rank, onward
from termjack.game.scene import Dashboard, Gauge, Note, Results, TableScene, TagRow, tone_of
from termjack.game.session import Guide
from termjack.game.table import Ask, Command, TableSession
from termjack.game.updates import Advice, Update, spoken
from termjack.modes.shift import dashboard, words
from termjack.modes.shift.content import HANDS, HOURS
from termjack.modes.shift.night import DEAL
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import GIVE_UP, GivingUp, Hint, header, session_for
from termjack.text import narration
from termjack.text import spoken as aloud
from termjack.text.layout import meter, plural

_LIGHT_SECONDS = 0.45  # for each filter that fires
_FIRST_HOUR = (
    "Beat the daemon, and your $10 flows through your filters.",
    "The bottom row is what a win would pay after each next card.",
    "A loss costs only $10, so a large payout is worth a risk.",
    "Cards that you draw stay out until the hour ends.",
    "The top right has your money, and the quota due after hand 6.",
    "Whatever is left after the quota carries on.",
)


class _Light(NamedTuple):
    """A moment of a payout's way through the pipeline."""

    effects: list[Effect]  # up to the filter that is lit
    payout: int


def _lights(view: View) -> list[_Light]:
    rules, lights = view.rules, []
    assert isinstance(rules, DeckRules)
    for hand in (hand for hand in view.hands if hand.outcome in WINS):
        win = rules.win_of(hand, view.dealer)
        effects = rules.effects(win)
        if fired := [at for at, effect in enumerate(effects) if effect.fired]:
            lights.append(_Light([], rules.plain_payout(win)))
            lights += [_Light(effects[: at + 1], effects[at].payout) for at in fired]
    return lights


class Playing(TableSession):
    is_away, has_coach = True, False  # its hints are its own, and no chart would be right

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game)
        self.run, self._night = run, run.night
        self._giving_up, self._hint = GivingUp(self, run), Hint[Advice](game)
        self._teaches = run.record.played < 2 and not run.night.hour
        self._view = self._night.view()
        self._shown: tuple[TagRow, Gauge] | None = None  # until the next move
        self.post(spoken(*self._spoken(0)))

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
            return self._hint.ask(partial(_advice, before))
        self._hint.forget()
        happened = self.run.do(command if isinstance(command, Move) else DEAL)
        if night.phase in ("choose", "over"):
            self.game.replace(self, session_for(self.game, self.run))
            return []
        self._view = view = night.view()
        self._shown, opening = None, list[Update]()
        if not isinstance(command, Move):
            before = before._replace(rules=view.rules, dealer=[], hands=[])
            opening = [spoken(f"Hand {night.hand} of {HANDS}.", self._tip(), *self._changes())]
        move = command if isinstance(command, Move) else Bet(view.stake)
        return [
            *opening,
            Moved(move, before, steps(before, happened), view),
            spoken(*self._outlook()),
            *(Note(feat, "accent") for feat in self.run.take_feats()),
        ]

    def keyframes(self, moved: Moved) -> list[Keyframe]:
        """After the cards, each filter that fires lights up in turn."""
        cards = [each for each in keyframes(moved) if not each.told]
        result = narration.result(moved.view, moved.view.hand) if _lights(moved.view) else ""
        held = Keyframe(moved.view, _LIGHT_SECONDS, told=False)
        held = held._replace(words="" if moved.view.split else result.partition(" You ")[0])
        return cards + [held._replace(step=at) for at in range(len(_lights(moved.view)))]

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
            self._giving_up.offer(),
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
        headline, *notes = self._notes()
        question = narration.typed_question(view) if view.deciding else ""
        if self._giving_up.is_asking:
            headline, notes, question = Note(GIVE_UP, "marked"), [], f"{GIVE_UP} Type yes or no."
        self._shown = self._shown or self._at_rest()
        row, gauge = self._in_motion(keyframe) if keyframe else self._shown
        return TableScene(
            view=view,
            header=header(self.run, money, f"hand {night.hand}/{HANDS}" if night.hand else ""),
            question=question,
            headline=headline,
            notes=notes,
            results=Results(
                nets, f"{meter(min(max(money / night.quota, 0), 1), 20)} quota ", HANDS
            ),
            aside=night.daemon.text,
            dashboard=Dashboard(night.daemon.face, night.daemon.title, row, gauge),
            spoken=self._spoken,
        )

    def _row(self, effects: list[Effect], result: Note, lit: int = -1) -> TagRow:
        tags = dashboard.tags(self._night.table.rules.pipeline, effects, lit)
        return TagRow(tags, self._night.plan.level.slots, result)

    def _in_motion(self, keyframe: Keyframe) -> tuple[TagRow, Gauge]:
        gauge = dashboard.left_gauge(keyframe.view)
        if keyframe.step is None:
            return self._row([], Note("")), gauge
        effects, payout = _lights(self._view)[keyframe.step]
        return self._row(effects, Note(words.short(payout), "won"), len(effects) - 1), gauge

    def _at_rest(self) -> tuple[TagRow, Gauge]:
        view, rules = self._view, self._night.table.rules
        if not view.deciding:
            effects, payout = (_lights(view) or [_Light([], 0)])[-1]
            result = Note(words.short(payout) if payout else "", "won")
            return self._row(effects, result), dashboard.left_gauge(view)
        now = standing(view, view.hand)
        pays = f"{'about ' if now.varies else ''}{words.short(now.pays)}"
        result = Note(
            f"Stand now: {now.wins:.0%} chance to win {pays}",
            "accent",
            shorter=[f"{words.short(now.pays)} at {now.wins:.0%}"],
        )
        if not now.wins:
            result = Note("Standing cannot win", "accent", shorter=["no win yet"])
        return self._row(rules.effects(now.likeliest), result), dashboard.draws_gauge(view, now)

    def _tip(self) -> str:
        return _FIRST_HOUR[self._night.hand - 1] if self._teaches and self._night.hand else ""

    def _notes(self) -> list[Note]:
        """The first is the headline."""
        night, view, daemon = self._night, self._view, self._night.daemon
        if view.deciding:
            return [Note(""), Note(self._tip(), optional=True)]
        if not view.hands:
            rule = f"{words.title_of(daemon)}: {words.rule_of(daemon)}."
            return [
                Note(rule, "marked"),
                self._says(daemon.hello),
                Note(self._need(), optional=True),
            ]
        result = Note(narration.whole_result(view), tone_of(view.net))
        if night.hour_is_played:
            line = daemon.ends if night.won is False else daemon.loses
            return [result, Note(self._need(), "accent"), self._says(line)]
        is_first_loss = view.net < 0 and sum(net < 0 for net in night.nets[-1]) == 1
        says = self._says(daemon.wins if is_first_loss else "")
        return [result, Note(self._need(), optional=True), says]

    def _says(self, line: str) -> Note:
        return Note(f'"{line}"' if line else "", "quiet", optional=True)

    def _need(self) -> str:
        night = self._night
        gap, left = night.quota - night.money, HANDS - night.hand
        if gap > 0 and left:
            return f"{words.short(gap)} to go, in {plural(left, 'hand')}."
        if gap > 0:
            return f"You are {words.short(gap)} short of the quota."
        if night.hour == HOURS - 1:
            return "The last quota is covered." if left else "The last quota is met!"
        return f"The quota is {'covered' if left else 'met'}, with {words.short(-gap)} over."

    def _changes(self) -> list[str]:
        """What the daemon has done to the pipeline for this hand."""
        pipeline = self._night.table.rules.pipeline
        lines = [f"{stage.filter.name} is off." for stage in pipeline if stage.is_muted]
        order = " | ".join(stage.filter.name for stage in pipeline)
        return [*lines, f"Your pipeline is now {order}."] if self._night.house.turns else lines

    def _outlook(self) -> list[str]:
        view, rules = self._view, self._night.table.rules
        if view.deciding:
            now = standing(view, view.hand)
            pays = f"A win pays {words.flow_text(rules, now.likeliest)}."
            return [f"{pays} Chance if you stand: {now.wins:.0%}.", dashboard.spoken_draws(view)]
        wins = [rules.win_of(hand, view.dealer) for hand in view.hands if hand.outcome in WINS]
        money = (
            f"You have {dollars(self._night.money)}, for a quota of {dollars(self._night.quota)}."
        )
        return [
            *(f"Paid {words.flow_text(rules, win)}." for win in wins),
            f"{money} {self._need()}",
        ]

    def _spoken(self, width: int) -> list[str]:
        night, daemon = self._night, self._night.daemon
        return [
            f'{words.clock(night.hour)}. {words.title_of(daemon)}: "{daemon.hello}"',
            f"{words.rule_of(daemon)}.",
            f"Your pipeline: {' | '.join(night.build.names) or 'empty'}.",
            *aloud.hands(self._view),
            *self._outlook(),
        ]


def _advice(view: View) -> Advice:
    best, reason, figures = words.hint(view, move_values(view))
    lead = f"{best.capitalize()}. {reason}"
    notes = [
        Note(lead, "accent", shorter=[f"{best.capitalize()}."]),
        Note("  ".join(figures), "quiet"),
    ]
    return Advice(notes, [f"Best: {lead}", f"On average: {', '.join(figures)}."])
