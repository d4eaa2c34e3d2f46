"""Runs the coach in threads, so that keys never wait for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, Generic, NamedTuple, TypeVar

from termjack.coach.chart import Chart, heading, row_in_play
from termjack.coach.judgement import Mistake, mistake_in
from termjack.coach.values import Odds, odds
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.coaching.chart_cache import chart_move, full_chart
from termjack.profile.career import INSURANCE_HABIT, Coached

T = TypeVar("T")


class Verdict(NamedTuple):
    """What to add to the coach's figures for a table."""

    table: str
    figures: Coached
    mistake: Mistake | None = None


def judge(view: View, move: Move) -> Verdict:
    mistake = mistake_in(view, move, chart_move(view))
    if not mistake:
        return Verdict(view.rules.name, Coached(decisions=1))
    habit = INSURANCE_HABIT
    if view.on_the_chart:
        row = row_in_play(view.rules, view.hand.cards, view.legal)
        habit = f"{row} against {heading(view.dealer[0])}: chose {move}"
    figures = Coached(
        decisions=1,
        mistakes=1,
        cost_cents=mistake.cost,
        habits={habit: 1},
        better={habit: mistake.best},
    )
    return Verdict(view.rules.name, figures, mistake)


class _Queue:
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


class Job(Generic[T]):
    result: Future[T]

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self.progress = 0.0

    def report(self, share: float) -> None:
        self.progress = share
        self._wake()


class Worker:
    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` is called, from another thread, whenever there is news."""
        self._wake = wake
        self._quick, self._slow, self._pages = _Queue(wake), _Queue(wake), _Queue(wake)
        self._first = ""  # the upcard whose column is wanted most
        self._charts: dict[Rules, Future[Chart]] = {}
        self._so_far: dict[Rules, Chart] = {}
        self._jobs: dict[Hashable, Job[Any]] = {}

    def soon(self, work: Callable[[], T]) -> Future[T]:
        """For work that takes a moment."""
        return self._quick.submit(work)

    def for_page(self, work: Callable[[], T]) -> Future[T]:
        """For a page's work, which must wait neither for a chart nor for a hint."""
        return self._pages.submit(work)

    def odds(self, view: View) -> Future[Odds]:
        return self._quick.submit(lambda: odds(view))

    def chart_move(self, view: View) -> Future[Move]:
        return self._slow.submit(lambda: chart_move(view))

    def judge(self, view: View, move: Move) -> Future[Verdict]:
        return self._quick.submit(lambda: judge(view, move))

    def chart(self, rules: Rules) -> Future[Chart]:
        if rules not in self._charts:
            self._charts[rules] = self._slow.submit(
                lambda: full_chart(rules, self._report, lambda: self._first)
            )
        return self._charts[rules]

    def long_job(self, key: Hashable, work: Callable[[Callable[[float], None]], T]) -> Job[T]:
        """For work that reports the share done. It is started once, and holds nothing else up."""
        if key not in self._jobs:
            job = self._jobs[key] = Job(self._wake)
            job.result = _Queue(self._wake).submit(lambda: work(job.report))
        return self._jobs[key]

    def hurry(self, upcard: str) -> None:
        """Have this column be the next that is worked out."""
        self._first = upcard

    def chart_so_far(self, rules: Rules) -> Chart:
        job = self.chart(rules)
        return job.result() if job.done() else self._so_far.get(rules, Chart(rules, {}))

    def luck(self, view: View) -> Future[Verdict]:
        """A finished round's result, beside what best play could expect."""
        chart, name, stake, net = self.chart(view.rules), view.rules.name, view.stake, view.net

        def compare() -> Verdict:
            fair = -chart.result().house_edge / 100 * stake
            return Verdict(name, Coached(net_cents=net, fair_cents=fair))

        return self._slow.submit(compare)

    def _report(self, chart: Chart) -> None:
        self._so_far[chart.rules] = chart
        self._wake()
