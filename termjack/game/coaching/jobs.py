"""Following a chart as it is worked out."""

from concurrent.futures import wait

from termjack.coach.chart import Chart
from termjack.engine.rules import Rules
from termjack.game.drills.progress import ChartProgress
from termjack.game.sitting import Sitting


class ChartJob:
    def __init__(self, sitting: Sitting, rules: Rules, first: str = "") -> None:
        """`first` is the upcard whose column is wanted most."""
        sitting.worker.hurry(first)
        self._sitting, self._rules = sitting, rules
        self._job = sitting.worker.chart(rules)

    def wait(self, seconds: float) -> None:
        wait([self._job], seconds)

    @property
    def progress(self) -> float:
        return self.so_far().progress

    def so_far(self) -> Chart:
        return self._sitting.worker.chart_so_far(self._rules)

    def marks(self) -> ChartProgress:
        """The player's progress on the complete chart."""
        return ChartProgress(self._sitting, self._job.result())
