"""What a command may have to work out first, behind a progress bar."""

from termjack.cli.output import progress_bar
from termjack.coach.chart import Chart
from termjack.coach.indices import Indices
from termjack.engine.rules import Rules
from termjack.game.coaching.chart_cache import all_indices, full_chart


def chart_for(rules: Rules) -> Chart:
    with progress_bar("Working out") as progress:
        return full_chart(rules, lambda chart: progress(chart.progress))


def indices_for(rules: Rules) -> Indices:
    with progress_bar("Working out") as progress:
        return all_indices(rules, progress)
