"""Starting a drill of hands, whose answers may have to be worked out first."""

from termjack.coach.chart import Chart
from termjack.coach.indices import Indices
from termjack.game.coaching.worker import Job, Worker
from termjack.modes.drills.exercises import Exercise
from termjack.modes.drills.indices import IndexDrill
from termjack.modes.drills.strategy import StrategyDrill
from termjack.profile.open_profile import OpenProfile


def answers(worker: Worker, exercise: Exercise) -> Job[Chart] | Job[Indices]:
    return (worker.indices if exercise.kind == "indices" else worker.chart)(exercise.rules)


def quiz(
    profile: OpenProfile, found: Chart | Indices, exercise: Exercise
) -> StrategyDrill | IndexDrill:
    if isinstance(found, Chart):
        return StrategyDrill(profile, found, exercise)
    return IndexDrill(profile, found, exercise)
