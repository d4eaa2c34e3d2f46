"""The daily command."""

import json
from argparse import Namespace

from termjack.cli.attend import attend
from termjack.cli.output import show, warn
from termjack.cli.rows import daily_row
from termjack.engine.cards import counts_by_value
from termjack.modes.daily.report import HandReport, Report, report_on
from termjack.modes.daily.review import share_line
from termjack.modes.daily.session import day_for
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST
from termjack.store.paths import profile
from termjack.store.tables.keys import keys_of
from termjack.text.layout import ASCII


def daily(options: Namespace) -> None:
    results = Results(profile(options.profile), TWIST if options.twist else DAILY)
    day = day_for(results, options.date)  # a future day is refused before any game is displaced
    if options.json:
        show(options, [json.dumps(_as_json(report_on(results, day), options.ascii))])
        warn(" ".join(results.damage()))
    else:
        word = "twist" if options.twist else "daily"
        attend(options, "login", lambda game: game.go(word, str(options.date or "")))


def _as_json(report: Report, ascii_only: bool) -> dict[str, object]:
    share, twist = share_line(report), report.challenge.twist
    data: dict[str, object] = {
        "date": report.day.isoformat(),
        "table": "vegas" if twist else report.challenge.rules.name,
        "finished": report.finished,
        "streak": report.streak,
        "best_streak": report.best_streak,
        "cost_cents": report.cost,
        "net_cents": report.net,
        "share": share.translate(ASCII) if ascii_only else share,
        "hands": [_hand_as_json(hand) for hand in report.hands],
        "board": list(map(daily_row, report.board)),
    }
    return data | {"rules": keys_of(twist.rules)} if twist else data


def _hand_as_json(hand: HandReport) -> dict[str, object]:
    view = hand.opening
    data: dict[str, object] = {"cards": view.hand.cards, "up": view.dealer[0], "moves": hand.moves}
    data |= {"cost_cents": hand.cost, "net_cents": hand.net}
    return data | {"unseen": counts_by_value(view.unseen)} if hand.shift else data
