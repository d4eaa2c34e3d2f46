"""The daily command."""

import json
from argparse import Namespace

from termjack.cli.output import show
from termjack.cli.play import attend
from termjack.game.daily.session import Report, day_for, report_on
from termjack.profile.daily_results import DailyResults
from termjack.store.paths import profile
from termjack.text.daily import share_line
from termjack.text.layout import ASCII

_BOARD_KEYS = ("profile", "cost_cents", "net_cents", "place")


def daily(options: Namespace) -> None:
    results = DailyResults(profile(options.profile))
    day = day_for(results, options.date)  # a future day is refused before any game is displaced
    if options.json:
        show(options, [json.dumps(_as_json(report_on(results, day), options.ascii))])
    else:
        attend(options, "login", lambda _, front: front.daily(options.date))


def _as_json(report: Report, ascii_only: bool) -> dict[str, object]:
    share = share_line(report)
    return {
        "date": report.day.isoformat(),
        "table": report.rules.name,
        "finished": report.finished,
        "streak": report.streak,
        "cost_cents": report.cost,
        "net_cents": report.net,
        "share": share.translate(ASCII) if ascii_only else share,
        "hands": [
            {"cards": hand.cards, "up": hand.up, "moves": hand.moves}
            | {"cost_cents": hand.cost, "net_cents": hand.net}
            for hand in report.hands
        ],
        "board": [{key: getattr(row, key) for key in _BOARD_KEYS} for row in report.board],
    }
