"""Runs the coach in threads, so that keys never wait for it."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, Generic, NamedTuple, TypeVar

from termjack.coach.chart import Chart, heading, row_in_play
from termjack.coach.indices import Indices
from termjack.coach.judgement import Mistake, mistake_in
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.coaching.chart_cache import all_indices, chart_move, full_chart
from termjack.profile.career import INSURANCE_HABIT, Coached
from termjack.signals import interruptible

T = TypeVar("T")
_FIRST_WORD_SECONDS, _LATER_WORD_SECONDS = 0.3, 2.0  # before each word of progress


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
    figures = Coached(decisions=1, mistakes=1, cost_cents=mistake.cost)
    figures.habits[habit], figures.better[habit] = 1, mistake.best
    return Verdict(view.rules.name, figures, mistake)


class _Queue:
    """A thread that works through jobs in order. Unlike an executor's, it never delays exit."""

    def __init__(self, done: Callable[[], None]) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._done, self.may_work = done, Event()
        self.may_work.set()
        self._thread = Thread(target=self._run, daemon=True)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((future, work))
        if self._thread.ident is None:
            self._thread.start()
        return future

    def _run(self) -> None:
        while True:
            future, work = self._jobs.get()
            self.may_work.wait()
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            self._done()


class Job(Generic[T]):
    """Long work, which can be followed as it goes."""

    future: Future[T]

    def __init__(self, so_far: T) -> None:
        self.so_far, self.progress = so_far, 0.0  # the result, once the progress is 1

    def wait(self, seconds: float) -> None:
        with interruptible():
            wait([self.future], seconds)

    def awaited(self) -> Iterator[str]:
        """For line mode: word of its progress, until it is done."""
        try:
            self.wait(_FIRST_WORD_SECONDS)
            told = None
            while not self.done:
                if self.progress != told:
                    told = self.progress
                    yield f"Working out the odds: {told:.0%}. Ctrl-C leaves it."
                self.wait(_LATER_WORD_SECONDS)
        except KeyboardInterrupt:
            raise Refusal("The work goes on meanwhile; ask again later") from None

    @property
    def done(self) -> bool:
        if self.future.done():
            self.future.result()  # which raises any bug
        return self.future.done()


class Worker:
    """A thread for each length of work, so that the short never waits for the long."""

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None  # called, from any thread, when there is news
        self._quick, self._slow, self._pages = (_Queue(self._wake) for _ in range(3))
        self._first = ""  # the upcard whose column is wanted most
        self._charts: dict[Rules, Job[Chart]] = {}
        self._indices: dict[Rules, Job[Indices]] = {}

    def _wake(self) -> None:
        self.wake()

    def soon(self, work: Callable[[], T]) -> Future[T]:
        """For work that takes a moment."""
        return self._quick.submit(work)

    def for_page(self, work: Callable[[], T]) -> Future[T]:
        """For a page's work, which must wait neither for a chart nor for a hint."""
        return self._pages.submit(work)

    def hold_pages(self) -> None:
        """Their work shares the interpreter with whatever draws the first frame, and slows it."""
        self._pages.may_work.clear()

    def release_pages(self) -> None:
        self._pages.may_work.set()

    def chart_move(self, view: View) -> Future[Move]:
        return self._slow.submit(lambda: chart_move(view))

    def chart(self, rules: Rules, first: str = "") -> Job[Chart]:
        """`first` is the upcard whose column should be the next that is worked out."""
        self._first = first or self._first
        if rules not in self._charts:
            job = self._charts[rules] = Job(Chart(rules, {}))

            def report(chart: Chart) -> None:
                job.so_far, job.progress = chart, chart.progress
                self._wake()

            self._start(job, self._slow, lambda: full_chart(rules, report, lambda: self._first))
        return self._charts[rules]

    def indices(self, rules: Rules) -> Job[Indices]:
        if rules not in self._indices:
            job = self._indices[rules] = Job(Indices(Chart(rules, {}), []))

            def report(share: float) -> None:
                job.progress = share
                self._wake()

            self._start(job, _Queue(self._wake), lambda: all_indices(rules, report))
        return self._indices[rules]

    def _start(self, job: Job[T], queue: _Queue, work: Callable[[], T]) -> None:
        def finish() -> T:
            job.so_far, job.progress = work(), 1
            return job.so_far

        job.future = queue.submit(finish)

    def luck(self, view: View) -> Future[Verdict]:
        """A finished round's result, beside what best play could expect."""
        chart, name, stake, net = self.chart(view.rules), view.rules.name, view.stake, view.net

        def compare() -> Verdict:
            fair = -chart.future.result().house_edge / 100 * stake
            return Verdict(name, Coached(net_cents=net, fair_cents=fair))

        return self._slow.submit(compare)
