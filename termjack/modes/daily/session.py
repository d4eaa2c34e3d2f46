"""The daily and its twist: set hands, scored by the expected money that poor moves gave away."""

from concurrent.futures import Future, wait
from datetime import date
from functools import partial
from itertools import takewhile

from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.coaching.coach import Coach
from termjack.game.coaching.worker import Worker
from termjack.game.commands import Command
from termjack.game.old_session import SetHands
from termjack.game.old_updates import FeatEarned, Update
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.modes.daily import dates
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.report import PlayedHand, Report, ranked_report, replayed
from termjack.modes.daily.streaks import lost_streak, state_today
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
        self.number, self._coach = len(self._hands), Coach(profile, worker)
        self._look_ahead()
        self._judged = [worker.soon(hand.judged) for hand in self._hands if not hand.table.is_open]
        self._costs = stored.costs[: len(self._judged)] if stored else []  # of the first hands
        self.lost_streak = lost_streak(profile, twist) if self.ranked and not stored else ""
        self._report: Report | None = None
        self._told: list[str] = []
        self._feats: list[FeatEarned] = []
        if stored and stored.is_open and self.played_out:  # an earlier release left it unscored
            self._finish()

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
        else:
            self._hands.append(PlayedHand(self.challenge, self.number))
            self.number, moved = self.number + 1, self._hands[-1].dealt
        self._keep()
        self._look_ahead()
        if not self._hands[-1].table.is_open:
            self._judged.append(self._worker.soon(self._hands[-1].judged))
        return [moved]

    def _look_ahead(self) -> None:
        """While the player thinks, since the last move is stored with the score."""
        if self.ranked and self.number == self.length and self.deciding:
            hand = self._hands[-1]
            self._worker.for_page(partial(hand.look_ahead, len(hand.moves), self.view()))

    def _keep(self) -> None:
        for job in takewhile(Future.done, self._judged[len(self._costs) :]):
            self._costs.append(job.result().cost)
        if not self.ranked:
            if not self._results.on(self.day):  # so that no change of the clock can make it ranked
                self._store(Day(ranked=False))
        elif self.played_out:
            self._finish()
        elif not self.is_untouched:  # a look at the first hand begins no try
            self._store(Day(True, [hand.moves for hand in self._hands], costs=self._costs[:]))

    def _finish(self) -> None:
        """One write has the last move and the score, so no ending can leave the try unranked."""
        costs = self._costs + [hand.cost() for hand in self._hands[len(self._costs) :]]
        moves, cost = [hand.moves for hand in self._hands], sum(costs)
        with self.profile.changing():
            self._store(Day(True, moves, cost, sum(self.nets()), costs))
            streak = self._results.streak(self.day)
            earned = {PERFECT_DAILY: cost == 0, WEEK_OF_DAILIES: streak >= _WEEK}
            if self.challenge.is_twist:
                earned = {PERFECT_TWIST: cost == 0}
            self._feats = [FeatEarned(n) for n in earned if earned[n] and self.profile.award(n)]

    def news(self) -> list[Update]:
        """A damaged month is told of when it is first read, which may be for the streak."""
        untold = [sentence for sentence in self._results.damage() if sentence not in self._told]
        self._told += untold
        return [*map(Note, untold), *self._coach.news()]

    def await_coach(self, seconds: float) -> None:
        self._coach.wait(seconds)

    def report(self, patience: float = 0) -> Report | None:
        """None until every hand is played and judged."""
        if self._report or not self.played_out:
            return self._report
        if wait(self._judged, patience).not_done:
            return None
        hands = [job.result() for job in self._judged]
        if self.ranked:
            report = ranked_report(self._results, self.challenge, hands)
            today = state_today(self._results)
            self._report = report._replace(feats=tuple(self._feats), today=today)
        else:
            self._report = Report(self.challenge, False, hands, sum(hand.cost for hand in hands))
        return self._report

    def _store(self, played: Day) -> None:
        self.profile.write_file(*self._results.record(self.day, played))
