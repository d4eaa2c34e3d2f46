"""The coach at work: off to one side, so that no key waits, and with its slow results cached."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from termjack import __version__
from termjack.coach.chart import UPCARDS, Chart, Column, heading, row_in_play, study
from termjack.coach.values import Odds, odds
from termjack.engine.round import View
from termjack.engine.rules import Rules
from termjack.profile.career import Coached
from termjack.store import cache
from termjack.store.codec import as_dict
from termjack.store.tables import keys_of

T = TypeVar("T")


class Hint(NamedTuple):
    odds: Future[Odds]
    chart_move: Future[str]  # may come later, the first time


class Mistake(NamedTuple):
    view: View
    move: str
    best: str
    cost: float  # cents


class Verdict(NamedTuple):
    table: str
    figures: Coached
    mistake: Mistake | None = None


def column(rules: Rules, upcard: str) -> Column:
    playing = replace(rules, title="", about="", chips=(1,), words=(), reshuffle=1)
    key = [__version__, keys_of(playing), upcard]
    if kept := cache.fetch(key):
        return Column(**kept)
    cache.keep(key, as_dict(found := study(rules, upcard)))
    return found


def full_chart(rules: Rules, progress: Callable[[float], None]) -> Chart:
    columns: dict[str, Column] = {}
    for upcard in UPCARDS:
        progress(len(columns) / len(UPCARDS))
        columns[upcard] = column(rules, upcard)
    return Chart(rules, columns)


def chart_move(view: View) -> str:
    """The chart's answer, which takes only this upcard's column."""
    up = heading(view.dealer[0])
    columns = {up: column(view.rules, up)} if view.phase == "play" else {}
    return Chart(view.rules, columns).move(view.hand.cards, view.dealer[0], view.legal)


def judge(view: View, move: str) -> Verdict:
    """A move is a mistake only where both the chart and the cards left are against it."""
    rules = view.rules
    if move != chart_move(view):
        worth = odds(view)
        if loss := worth.loss(move):
            cost, habit = loss * view.hand.stake_cents, "took insurance"
            if view.phase == "play":
                row = row_in_play(rules, view.hand.cards, view.legal)
                habit = f"{row} against {heading(view.dealer[0])}: chose {move}"
            figures = Coached(decisions=1, mistakes=1, cost_cents=cost, habits={habit: 1})
            return Verdict(rules.name, figures, Mistake(view, move, worth.best, cost))
    return Verdict(rules.name, Coached(decisions=1))


class _Lane:
    """A thread that works through jobs in order. Unlike an executor's, it never delays exit."""

    def __init__(self, done: Callable[[], None]) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._done = done
        Thread(target=self._run, daemon=True).start()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((future, work))
        return future

    def _run(self) -> None:
        while True:
            future, work = self._jobs.get()
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            self._done()


class Adviser:
    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` is called, from another thread, whenever there is news."""
        self._wake = wake
        self._quick, self._slow = _Lane(wake), _Lane(wake)
        self._charts: dict[Rules, Future[Chart]] = {}
        self.progress = 0.0  # of the chart being worked out

    def hint(self, view: View) -> Hint:
        worth = self._quick.submit(lambda: odds(view))
        return Hint(worth, self._slow.submit(lambda: chart_move(view)))

    def judge(self, view: View, move: str) -> Future[Verdict]:
        return self._quick.submit(lambda: judge(view, move))

    def chart(self, rules: Rules) -> Future[Chart]:
        if rules not in self._charts:
            self._charts[rules] = self._slow.submit(lambda: full_chart(rules, self._report))
        return self._charts[rules]

    def luck(self, view: View) -> Future[Verdict]:
        """A finished round's result, beside what best play could expect."""
        chart, name, stake, net = self.chart(view.rules), view.rules.name, view.stake, view.net
        return self._slow.submit(
            lambda: Verdict(
                name, Coached(net_cents=net, fair_cents=-chart.result().house_edge * stake / 100)
            )
        )

    def _report(self, progress: float) -> None:
        self.progress = progress
        self._wake()
