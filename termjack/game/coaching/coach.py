"""The coach beside one player: hints that were asked for, and verdicts on moves that were made."""

from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any

from termjack.coach.judgement import Hinted, Mistake
from termjack.coach.values import Odds, odds
from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.game.coaching.count_check import CountCheck
from termjack.game.coaching.worker import Verdict, Worker, judge
from termjack.game.updates import Signal, Update
from termjack.profile.career import Coached
from termjack.profile.open_profile import OpenProfile
from termjack.signals import interruptible


@dataclass
class _Hint:
    """A hint that is being worked out."""

    view: View
    odds: Future[Odds]
    chart_move: Future[Move]  # may come later, the first time
    odds_told: bool = False


class Coach:
    """The work that the coach has in hand for one player."""

    def __init__(self, profile: OpenProfile, worker: Worker) -> None:
        self._profile, self._worker = profile, worker
        self.count_check = CountCheck()
        self._hint: _Hint | None = None
        self._mistakes: list[Mistake] = []  # yet to be told
        self._of_moves: list[Future[Verdict]] = []
        self._of_luck: list[Future[Verdict]] = []

    def ask_hint(self, view: View) -> list[Update]:
        if self._hint:
            return []
        worker = self._worker
        self._hint = _Hint(view, worker.soon(lambda: odds(view)), worker.chart_move(view))
        return [Signal.THINKING]

    def forget_hint(self) -> None:
        self._hint = None

    def watch(self, before: View, move: Move | None, ended: View | None) -> None:
        """Take note of a move, and of the round if it has ended."""
        self.forget_hint()
        if ended and self._profile.settings.count_check:
            self.count_check.ask_if_due(ended)
        if not self._profile.settings.coach:
            return
        if move and before.deciding:
            self._of_moves.append(self._worker.soon(lambda: judge(before, move)))
        if ended:
            self._of_luck.append(self._worker.luck(ended))

    def wait(self, seconds: float, luck: bool = False) -> None:
        """Give the coach time. Luck needs the house edge, which may take a while."""
        jobs: list[Future[Any]] = [*self._of_moves, *(self._of_luck if luck else [])]
        if self._hint:
            jobs += [self._hint.odds, self._hint.chart_move]
        if jobs:
            with interruptible():
                wait(jobs, seconds)

    def catch_up(self, seconds: float) -> None:
        """Bring the player's figures up to date, as far as this much time allows."""
        self.wait(seconds, luck=True)
        self._count()

    def news(self) -> list[Update]:
        self._count()
        mistakes, self._mistakes = self._mistakes, []
        return [*mistakes, *self._hint_news()]

    def _count(self) -> None:
        """Add the finished verdicts to the player's figures."""
        verdicts = _take_finished(self._of_moves) + _take_finished(self._of_luck)
        if not verdicts:
            return
        self._mistakes += [verdict.mistake for verdict in verdicts if verdict.mistake]
        for table, figures, _ in verdicts:
            for period in (self._profile.player, self._profile.since_start):
                period.coached.setdefault(period.career.line_for(table), Coached()).add(figures)
        self._profile.write()

    def _hint_news(self) -> list[Update]:
        hint = self._hint
        if not hint or not hint.odds.done():
            return []
        if hint.chart_move.done():
            self._hint = None
            return [Hinted(hint.view, hint.odds.result(), hint.chart_move.result())]
        if hint.odds_told:
            return []
        hint.odds_told = True
        return [Hinted(hint.view, hint.odds.result(), chart_move=None)]


def _take_finished(jobs: list[Future[Verdict]]) -> list[Verdict]:
    """A thread finishes its jobs in order, so they are taken from the front."""
    verdicts = []
    while jobs and jobs[0].done():
        verdicts.append(jobs.pop(0).result())
    return verdicts
