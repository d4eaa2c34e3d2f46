"""The daily and its twist: set hands, scored by the expected money that poor moves gave away."""

from concurrent.futures import wait
from datetime import date

from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.coaching.coach import Coach
from termjack.game.coaching.worker import Worker
from termjack.game.commands import Ask, Command
from termjack.game.daily import dates
from termjack.game.daily.challenge import Challenge
from termjack.game.daily.report import HandReport, PlayedHand, Report, ranked_report, replayed
from termjack.game.daily.streaks import lost_streak, state_today
from termjack.game.session import SetHands
from termjack.game.updates import FeatEarned, Update
from termjack.profile.daily_results import DailyResults, Day
from termjack.profile.feats import PERFECT_DAILY, PERFECT_TWIST, WEEK_OF_DAILIES
from termjack.profile.open_profile import OpenProfile

_WEEK = 7
_NO_HELP = "A ranked try has no hints and no chart"


def day_for(results: DailyResults, asked: date | None) -> date:
    """With none asked for, a try that was left unfinished comes before today's."""
    today = dates.today()
    if asked and asked > today and not results.on(asked):
        name = Challenge(asked, results.is_twist).name
        raise Refusal(f"The {name} of {asked} is still to come; today is {today}")
    return asked or results.open_day() or today


class Daily(SetHands):
    """One day's daily or twist: the ranked try, or practice."""

    asks = (Ask.NEXT, Ask.HINT, Ask.CHART)

    def __init__(
        self, profile: OpenProfile, worker: Worker, asked: date | None = None, twist: bool = False
    ) -> None:
        self.profile, self._worker, self._results = profile, worker, profile.results(twist)
        self.day = day_for(self._results, asked)
        self.challenge = Challenge(self.day, twist)
        self.rules, self.length = self.challenge.rules, self.challenge.length
        stored = self._results.on(self.day)
        self.found_damage = bool(self._results.damaged)
        if stored:  # a finished day is shown again, unless it is past and so can be practised
            self.ranked = stored.is_open or (stored.ranked and self.day >= dates.today())
        else:
            self.ranked = self.day == dates.today()
        self._hands = replayed(self.challenge, stored) if self.ranked else []
        self._judged = [worker.soon(hand.judged) for hand in self._hands if not hand.table.is_open]
        self.number, self._coach = len(self._hands), Coach(profile, worker)
        self.lost_streak = lost_streak(profile, twist) if self.ranked and not stored else ""
        self._report: Report | None = None

    def view(self) -> View:
        return self._hands[-1].table.view()

    @property
    def is_untouched(self) -> bool:
        """Whether the first move is still to be made."""
        return not any(hand.moves for hand in self._hands)

    def nets(self) -> list[int]:
        return [hand.table.view().net for hand in self._hands if not hand.table.is_open]

    def why_not(self, command: Command) -> str | None:
        if command in (Ask.HINT, Ask.CHART) and self.ranked:
            return _NO_HELP
        if command is Ask.CHART and self.challenge.is_nearly_dealt:
            return "No chart fits a shoe that is nearly dealt; ask for a hint"
        if command is Ask.NEXT and self.deciding:
            return "Finish this hand first"
        if command is Ask.NEXT:
            return "The day is over" if self.played_out else None
        if command is not Ask.CHART and not self.deciding:
            return "This hand is over"
        return self._hands[-1].table.why_not(command) if isinstance(command, Move) else None

    def _obey(self, command: Command) -> list[Update]:
        if command is Ask.HINT:
            return self._coach.ask_hint(self.view())
        self._coach.forget_hint()
        if isinstance(command, Move):
            moved = self._hands[-1].play(command)
            if not self._hands[-1].table.is_open:
                self._judged.append(self._worker.soon(self._hands[-1].judged))
        else:
            self._hands.append(PlayedHand(self.challenge, self.number))
            self.number, moved = self.number + 1, self._hands[-1].dealt
        if self.ranked and self.is_untouched:  # a look at the first hand begins no try
            return [moved]
        if self.ranked:
            self._store(Day(ranked=True, moves=[hand.moves for hand in self._hands]))
        elif not self._results.on(self.day):  # so that no change of the clock can make it ranked
            self._store(Day(ranked=False))
        return [moved]

    def news(self) -> list[Update]:
        return self._coach.news()

    def await_coach(self, seconds: float) -> None:
        self._coach.wait(seconds)

    def report(self, patience: float = 0) -> Report | None:
        """None until every hand is played and judged. The score is then saved."""
        if self._report or not self.played_out:
            return self._report
        if wait(self._judged, patience).not_done:
            return None
        hands = [job.result() for job in self._judged]
        practice = Report(self.challenge, False, hands, sum(hand.cost for hand in hands))
        self._report = self._ranked(hands) if self.ranked else practice
        return self._report

    def _ranked(self, hands: list[HandReport]) -> Report:
        if not self._results.is_done(self.day):
            moves, costs = [hand.moves for hand in hands], [hand.cost for hand in hands]
            self._store(Day(True, moves, sum(costs), sum(hand.net for hand in hands), costs))
        report = ranked_report(self._results, self.challenge, hands)
        earned = {PERFECT_DAILY: report.cost == 0, WEEK_OF_DAILIES: report.streak >= _WEEK}
        if self.challenge.is_twist:
            earned = {PERFECT_TWIST: report.cost == 0}
        feats = [FeatEarned(name) for name in earned if earned[name] and self.profile.award(name)]
        return report._replace(feats=tuple(feats), today=state_today(self._results))

    def _store(self, played: Day) -> None:
        self.profile.write_file(*self._results.record(self.day, played))
