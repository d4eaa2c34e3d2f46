"""The simulate command."""

import os
import signal
from argparse import Namespace
from contextlib import closing, suppress
from math import ceil

from termjack.cli.analysis import chart_for, indices_for
from termjack.cli.output import progress_bar, report, width
from termjack.cli.workers import in_order
from termjack.coach.indices import COUNTS, Indices
from termjack.coach.simulate import batches
from termjack.coach.spread import Spread, units_at
from termjack.coach.totals import Totals
from termjack.engine.money import dollars
from termjack.engine.rules import Rules
from termjack.errors import Failure, Refusal
from termjack.store.tables.loading import load_table
from termjack.text.layout import fold, labelled, plural
from termjack.text.rulebook import futility

_USUAL_BANKROLL = 1000  # units
_RISKS = (5, 1)  # per cent
_ENOUGH_ROUNDS, _SELDOM = 1000, 0.01


def simulate(options: Namespace) -> None:
    rules = load_table(options.table)
    spread = _checked_spread(options, rules)
    play = indices_for(rules) if spread else Indices(chart_for(rules), [])
    seed = int.from_bytes(os.urandom(6)) if options.seed is None else options.seed
    totals = _play(play, spread, options.rounds, seed, options.jobs)
    if not totals.rounds:
        raise Failure("interrupted before any result; let it run for longer")
    chart, stopped, edge = play.chart, totals.rounds < options.rounds, totals.advantage.times(-1)
    data: dict[str, object] = {
        "table": chart.rules.name,
        "seed": seed,
        "rounds": totals.rounds,
        "interrupted": stopped,
        "house_edge_percent": edge.value,
        "standard_error_percent": edge.error,
    }
    how = "count" if spread else "chart"
    lines = [
        f"{chart.rules.title}: {plural(totals.rounds, 'round')} by the {how}"
        f"{', then interrupted' if stopped else ''} (seed {seed})."
    ]
    if spread:
        bankroll = options.bankroll or _USUAL_BANKROLL
        futile = futility(rules) or _seldom_matters(totals, spread)
        data |= _spread_data(totals, bankroll) | {"futile": bool(futile)}
        lines += _spread_lines(totals, bankroll) + fold(futile, width())
    else:
        lines.append(
            f"House edge {edge.value:.3f}%, standard error {edge.error:.3f}%. "
            f"Computed for best play: {chart.house_edge:.3f}%."
        )
    report(options, data, lines)


def _checked_spread(options: Namespace, rules: Rules) -> Spread:
    spread: Spread = options.spread or {}
    if options.bankroll and not spread:
        raise Refusal('--bankroll is for a spread; add one, as in --spread "1:2,2:4,3:6,4:10"')
    top = max(spread.values(), default=1)
    if top * rules.least_stake > rules.most_stake:
        raise Refusal(
            f"{top} units of {dollars(rules.least_stake)} are past this table's limit; "
            f"spread to {rules.most_stake // rules.least_stake} at most"
        )
    return spread


def _play(play: Indices, spread: Spread, rounds: int, seed: int, jobs: int) -> Totals:
    """The totals so far, if it is interrupted or told to end."""
    totals = Totals()
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    results = in_order(*batches(play, spread, rounds, seed), jobs)
    try:
        with suppress(KeyboardInterrupt), closing(results), progress_bar("Simulating") as progress:
            for batch in results:
                totals = totals.plus(batch)
                progress(totals.rounds / rounds)
    finally:
        signal.signal(signal.SIGTERM, usual)
    return totals


def _seldom_matters(totals: Totals, spread: Spread) -> str:
    """As when a shuffle comes before the count can move. A flat spread is not meant to vary."""
    varies = len({units_at(spread, count) for count in COUNTS} | {*spread.values()}) > 1
    if not varies or totals.rounds < _ENOUGH_ROUNDS or totals.share_varied >= _SELDOM:
        return ""
    return (
        f"Counting is futile here with this spread: it changed under {_SELDOM:.0%} of the bets. "
        "It needs steps nearer to 0, or a shoe that is dealt deeper."
    )


def _bankrolls(totals: Totals) -> dict[int, int | None]:
    needed = {risk: totals.bankroll_for(risk / 100) for risk in _RISKS}
    return {risk: None if units is None else ceil(units) for risk, units in needed.items()}


def _spread_data(totals: Totals, bankroll: int) -> dict[str, object]:
    rate = totals.win_rate.times(100)
    return {
        "advantage_percent": totals.advantage.value,
        "advantage_error_percent": totals.advantage.error,
        "average_bet_units": totals.average_bet,
        "units_per_100_rounds": rate.value,
        "units_per_100_rounds_error": rate.error,
        "standard_deviation_units": totals.deviation.value,
        "standard_deviation_error_units": totals.deviation.error,
        "bankroll_units": bankroll,
        "risk_of_ruin_percent": 100 * totals.risk_of_ruin(bankroll),
        "rounds_played_percent": 100 * totals.share_played,
        **{f"bankroll_for_{risk}_percent_risk_units": n for risk, n in _bankrolls(totals).items()},
    }


def _spread_lines(totals: Totals, bankroll: int) -> list[str]:
    if not (played := totals.share_played):
        return ["No round was played, since the count never called for a bet."]
    in_play = f", or {totals.average_bet / played:.2f} in a round that is played"
    needed = [f"{n:,} units for {risk}%" for risk, n in _bankrolls(totals).items() if n is not None]
    edge, rate, deviation = totals.advantage, totals.win_rate.times(100), totals.deviation
    risk, least, most = (totals.risk_of_ruin(bankroll, errors) for errors in (0, 2, -2))
    margin = f"{least:.1%} to {most:.1%}, within two errors"
    figures = [
        ("Played", f"{played:.1%} of the rounds"),
        ("Advantage", f"{edge.value:+.3f}% of the opening stakes (error {edge.error:.3f})"),
        ("Average bet", f"{totals.average_bet:.2f} units{in_play if played < 1 else ''}"),
        ("Win rate", f"{rate.value:+.2f} units per 100 rounds (error {rate.error:.2f})"),
        ("Deviation", f"{deviation.value:.3f} units a round (error {deviation.error:.3f})"),
        ("Risk of ruin", f"{risk:.1%} with {plural(bankroll, 'unit')} ({margin})"),
        ("Bankroll needed", ", and ".join(needed) or "none is enough, since this play loses"),
    ]
    rough = ["The win rate is within two errors of zero; more --rounds would settle it."]
    return labelled(figures, width()) + (rough if abs(rate.value) < 2 * rate.error else [])
