"""What a command may have to work out first, behind a progress bar."""

from argparse import Namespace

from termjack.cli.output import progress_bar
from termjack.coach.chart import Chart
from termjack.coach.indices import Indices
from termjack.game.charts import full_chart
from termjack.game.indices import all_indices
from termjack.store.tables import load_table


def chart_for(options: Namespace) -> Chart:
    rules = load_table(options.table)
    with progress_bar("Working out") as progress:
        return full_chart(rules, lambda chart: progress(chart.progress))


def indices_for(options: Namespace) -> Indices:
    rules = load_table(options.table)
    with progress_bar("Working out") as progress:
        return all_indices(rules, progress)
