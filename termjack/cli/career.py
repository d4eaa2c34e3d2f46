"""The commands about a player: bank, stats and who."""

from argparse import Namespace

from termjack.cli.output import rebuilding, report, warn, width
from termjack.engine.money import dollars
from termjack.engine.rules import SHARED
from termjack.game.coaching.review import Review
from termjack.modes.records import reports
from termjack.modes.shared import players, settlement
from termjack.modes.shared.status import roll
from termjack.profile import ledger, writer
from termjack.profile.career import coached_at
from termjack.profile.open_profile import RECENT_ROUNDS
from termjack.profile.save import Save
from termjack.store.codec import as_dict
from termjack.store.paths import profile, profiles
from termjack.store.tables.loading import load_table
from termjack.text.rulebook import title_of


def read_save(options: Namespace) -> Save:
    chosen = profile(options.profile)
    with rebuilding() as progress:
        save, notice = writer.inspect(chosen, progress)
    unknown = f"there is no profile {chosen.name} yet; playing makes it"
    warn(notice if chosen in profiles() else unknown)
    settlement.peek(save, chosen.name)
    return save


def bank(options: Namespace) -> None:
    chosen = profile(options.profile)
    if options.set is None:
        save = read_save(options)
    else:
        with rebuilding() as progress:
            save, notice = settlement.set_bankroll(chosen, options.set, progress)
        warn(notice)
    taken, shared_stake = settlement.peek(save, chosen.name)
    bankroll = save.seat.bankroll - taken
    staked = save.seat.round.at_stake + shared_stake
    line = f"Bankroll {dollars(bankroll)}"
    if staked:
        line += f", and {dollars(staked)} on the table"
    report(options, {"bankroll_cents": bankroll, "on_table_cents": staked}, [f"{line}."])


def stats(options: Namespace) -> None:
    save = read_save(options)
    career, coached, table = save.player.career, save.player.coached, options.table
    if table not in (None, SHARED, *career.tables):
        table = load_table(table).name

    def figures(table: str | None) -> dict[str, object]:
        coach = coached_at(coached, table)
        return as_dict(reports.tally_at(career, table)) | {
            "coach": {
                "decisions": coach.decisions,
                "mistakes": coach.mistakes,
                "accuracy_percent": coach.accuracy_percent,
                "cost_cents": round(coach.cost_cents),
                "luck_cents": coach.luck_cents,
                "commonest": dict(sorted(coach.habits.items(), key=lambda item: -item[1])),
            }
        }

    data = figures(table)
    if table is None:
        data["adjustments_cents"] = career.adjustments_cents
        data["bankroll_cents"] = save.seat.bankroll
        data["tables"] = {name: figures(name) for name in career.tables}
    report(options, data, [] if options.json else _statistics(options, save, table))


def _statistics(options: Namespace, save: Save, table: str | None) -> list[str]:
    review, chosen, player = Review(save.table.rules), profile(options.profile), save.player
    judged = review.accuracy(ledger.entries(chosen, player.recent, RECENT_ROUNDS), chosen.name)
    periods = {title_of(table) if table else "All time": (player.career, player.coached)}
    return [
        *reports.accuracy(judged.get(table), width()),
        *reports.statistics(periods, table, width(), review.better_moves(player.coached)),
    ]


def who(options: Namespace) -> None:
    from termjack.modes.friends.inbox import in_the_match

    everyone = players.who()
    data = [{"profile": player.name, "state": player.state} for player in everyone]
    report(options, data, roll(everyone, in_the_match()))
