"""The daily: twenty hands, scored by the expected money that poor moves gave away."""

from concurrent.futures import Future, wait
from datetime import date
from typing import NamedTuple

from termjack.coach.judgement import Mistake, mistake_in
from termjack.coach.values import odds
from termjack.engine.cards import Card
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.coaching.chart_cache import chart_move
from termjack.game.coaching.coach import Coach
from termjack.game.coaching.worker import Worker
from termjack.game.commands import Ask, Command
from termjack.game.daily import dates
from termjack.game.daily.hands import HANDS, STAKE, rules_on, table_for
from termjack.game.session import SetHands
from termjack.game.updates import FeatEarned, Greeting, Moved, Update, watched
from termjack.profile.daily_results import DailyResults, Day
from termjack.profile.daily_scores import Result, boards
from termjack.profile.feats import PERFECT_DAILY, WEEK_OF_DAILIES
from termjack.profile.open_profile import OpenProfile

_WEEK = 7
_NO_HELP = "A ranked try has no hints and no chart"


class HandReport(NamedTuple):
    cards: list[Card]  # the opening two
    up: Card
    moves: list[Move]
    net: int
    mistakes: list[Mistake]

    @property
    def cost(self) -> int:
        return round(sum(mistake.cost for mistake in self.mistakes))


class Report(NamedTuple):
    """A day so far."""

    day: date
    rules: Rules
    ranked: bool
    hands: list[HandReport]  # that are over
    streak: int = 0  # up to this day
    board: tuple[Result, ...] = ()
    feats: tuple[FeatEarned, ...] = ()
    today: Greeting | None = None  # which may be a later day

    @property
    def finished(self) -> bool:
        return len(self.hands) == HANDS

    @property
    def cost(self) -> int:
        return sum(hand.cost for hand in self.hands)

    @property
    def net(self) -> int:
        return sum(hand.net for hand in self.hands)


class _Hand:
    """One of the day's hands, from its deal."""

    def __init__(self, day: date, number: int) -> None:
        self.table: Table = table_for(day, number)
        self.dealt = watched(self.table, Bet(STAKE))
        self.decisions: list[tuple[View, Move]] = []
        self.verdicts: list[Future[Mistake | None]] = []  # one for each decision

    @property
    def moves(self) -> list[Move]:
        return [move for _, move in self.decisions]

    def play(self, move: Move) -> Moved:
        moved = watched(self.table, move)
        self.decisions.append((moved.before, move))
        return moved

    def report(self, verdicts: list[Mistake | None]) -> HandReport:
        opening, net = self.dealt.view, self.table.view().net
        mistakes = [mistake for mistake in verdicts if mistake]
        return HandReport(opening.hand.cards, opening.dealer[0], self.moves, net, mistakes)


def _judge(view: View, move: Move) -> Mistake | None:
    """The best move needs no chart, which may take a while to work out."""
    return mistake_in(view, move, chart_move(view)) if odds(view).loss(move) else None


def _replayed(day: date, played: Day | None) -> list[_Hand]:
    """As far as the stored moves are legal."""
    hands: list[_Hand] = []
    for moves in played.moves[:HANDS] if played else []:
        hands.append(hand := _Hand(day, len(hands)))
        for move in moves:
            if hand.table.is_open and not hand.table.why_not(move):
                hand.play(move)
        if hand.table.is_open:
            break
    return hands


def day_for(results: DailyResults, asked: date | None) -> date:
    """With none asked for, a try that was left unfinished comes before today's."""
    today = dates.today()
    if asked and asked > today and not results.on(asked):
        raise Refusal(f"The daily of {asked} is still to come; today is {today}")
    return asked or results.open_day() or today


def state_today(results: DailyResults) -> Greeting:
    today = dates.today()
    return Greeting(daily_waits=not results.is_done(today), streak=results.streak(today))


def report_on(results: DailyResults, day: date) -> Report:
    """The ranked try as it stands. Nothing is played or written."""
    over = [hand for hand in _replayed(day, results.on(day)) if not hand.table.is_open]
    hands = [hand.report([_judge(*decision) for decision in hand.decisions]) for hand in over]
    board = tuple(boards(day, days=1).day)
    return Report(day, rules_on(day), True, hands, streak=results.streak(day), board=board)


class Daily(SetHands):
    """One day's hands: the ranked try, or practice."""

    asks, length = (Ask.NEXT, Ask.HINT, Ask.CHART), HANDS

    def __init__(self, profile: OpenProfile, worker: Worker, asked: date | None = None) -> None:
        self.profile, self._worker, self._results = profile, worker, profile.daily_results
        self.day = day_for(self._results, asked)
        self.rules = rules_on(self.day)
        stored = self._results.on(self.day)
        self.found_damage = bool(self._results.damaged)
        if stored:  # a finished day is shown again, unless it is past and so can be practised
            self.ranked = stored.is_open or (stored.ranked and self.day >= dates.today())
        else:
            self.ranked = self.day == dates.today()
        self._hands = _replayed(self.day, stored) if self.ranked else []
        for hand in self._hands:
            hand.verdicts = [self._submit(*each) for each in hand.decisions]
        self.number, self._coach = len(self._hands), Coach(profile, worker)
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
            self._hands[-1].verdicts.append(self._submit(moved.before, command))
        else:
            self._hands.append(_Hand(self.day, self.number))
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
        if wait([job for hand in self._hands for job in hand.verdicts], patience).not_done:
            return None
        hands = [hand.report([job.result() for job in hand.verdicts]) for hand in self._hands]
        self._report = Report(self.day, self.rules, self.ranked, hands)
        if self.ranked:
            self._report = self._ranked(self._report)
        return self._report

    def _ranked(self, report: Report) -> Report:
        moves = [hand.moves for hand in report.hands]
        self._store(Day(ranked=True, moves=moves, cost_cents=report.cost, net_cents=report.net))
        streak = self._results.streak(self.day)
        earned = {PERFECT_DAILY: report.cost == 0, WEEK_OF_DAILIES: streak >= _WEEK}
        feats = [FeatEarned(name) for name in earned if earned[name] and self.profile.award(name)]
        board = tuple(boards(self.day, days=1).day)
        today = state_today(self._results)
        return report._replace(streak=streak, board=board, feats=tuple(feats), today=today)

    def _submit(self, view: View, move: Move) -> Future[Mistake | None]:
        return self._worker.soon(lambda: _judge(view, move))

    def _store(self, played: Day) -> None:
        self.profile.write_file(*self._results.record(self.day, played))
