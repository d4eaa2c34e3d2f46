"""A try's hands as they were played, and what the coach makes of them."""

from datetime import date
from typing import NamedTuple

from termjack.coach.judgement import Mistake, mistake_in
from termjack.coach.position import position
from termjack.coach.values import Odds, odds
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import Moved, watched
from termjack.engine.view import View
from termjack.game.coaching.chart_cache import chart_move
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.hands import STAKE
from termjack.modes.daily.streaks import Today
from termjack.profile.boards import Standing, board_on
from termjack.profile.results import Results
from termjack.profile.tries import DailyTry
from termjack.store.tables.loading import load_table


class Shift(NamedTuple):
    """A hand's first decision, with the twist and at vegas from a full shoe."""

    today: Odds
    usual: Odds
    usual_view: View


class HandReport(NamedTuple):
    opening: View
    moves: list[Move]
    net: int
    mistakes: list[Mistake]
    cost: int
    shift: Shift | None = None


class Report(NamedTuple):
    """A day so far."""

    challenge: Challenge
    ranked: bool
    hands: list[HandReport]  # that are over
    cost: int
    streak: int = 0  # up to this day
    best_streak: int = 0
    board: tuple[Standing[DailyTry], ...] = ()
    feats: tuple[str, ...] = ()
    today: Today | None = None  # which may be a later day

    @property
    def day(self) -> date:
        return self.challenge.day

    @property
    def finished(self) -> bool:
        return len(self.hands) == self.challenge.length

    @property
    def net(self) -> int:
        return sum(hand.net for hand in self.hands)


class PlayedHand:
    """One of the day's hands, from its deal."""

    def __init__(self, challenge: Challenge, number: int) -> None:
        self._challenge, self.table = challenge, challenge.table_for(number)
        self.dealt = watched(self.table, Bet(STAKE))
        self._decisions: list[tuple[View, Move]] = []
        self._verdicts: dict[tuple[int, Move], Mistake | None] = {}

    @property
    def moves(self) -> list[Move]:
        return [move for _, move in self._decisions]

    def play(self, move: Move) -> Moved:
        moved = watched(self.table, move)
        self._decisions.append((moved.before, move))
        return moved

    def judged(self) -> HandReport:
        """Once it is over. This may take a while."""
        opening, shift = self.dealt.view, None
        mistakes = self._mistakes()
        if self._challenge.is_twist:
            usual = position(load_table("vegas"), opening.hand.cards, opening.dealer[0])
            shift = Shift(odds(opening), odds(usual), usual)
        net = self.table.view().net
        return HandReport(opening, self.moves, net, mistakes, _cost_of(mistakes), shift)

    def cost(self) -> int:
        """Without the rest of the review."""
        return _cost_of(self._mistakes())

    def look_ahead(self, decision: int, view: View) -> None:
        """Judge every move that the player could make at this decision, counting from 0."""
        for move in view.legal:
            if self.moves[decision : decision + 1] in ([], [move]):  # unless another is made
                self._verdict(decision, view, move)

    def _mistakes(self) -> list[Mistake]:
        verdicts = (self._verdict(at, *decision) for at, decision in enumerate(self._decisions))
        return [mistake for mistake in verdicts if mistake]

    def _verdict(self, decision: int, view: View, move: Move) -> Mistake | None:
        if (decision, move) not in self._verdicts:
            self._verdicts[decision, move] = self._judge(view, move)
        return self._verdicts[decision, move]

    def _judge(self, view: View, move: Move) -> Mistake | None:
        """The chart's move is never a mistake, except in a nearly dealt shoe."""
        if not odds(view).loss(move):
            return None
        return mistake_in(view, move, None if self._challenge.is_nearly_dealt else chart_move(view))


def _cost_of(mistakes: list[Mistake]) -> int:
    return round(sum(mistake.cost for mistake in mistakes))


def replayed(challenge: Challenge, played: DailyTry | None) -> list[PlayedHand]:
    """As far as the stored moves are legal."""
    hands: list[PlayedHand] = []
    for moves in played.moves[: challenge.length] if played else []:
        hands.append(hand := PlayedHand(challenge, len(hands)))
        for move in moves:
            if hand.table.is_open and not hand.table.why_not(move):
                hand.play(move)
        if hand.table.is_open:
            break
    return hands


def ranked_report(
    results: Results[DailyTry], challenge: Challenge, hands: list[HandReport]
) -> Report:
    """A stored result stands, whatever the coach now makes of its moves."""
    stored, cost = results.on(challenge.day), sum(hand.cost for hand in hands)
    if stored and stored.cost_cents is not None and len(hands) == challenge.length:
        cost = stored.cost_cents
        if len(stored.costs) == len(hands):
            hands = [hand._replace(cost=c) for hand, c in zip(hands, stored.costs, strict=True)]
    return Report(
        challenge=challenge,
        ranked=True,
        hands=hands,
        cost=cost,
        streak=results.streak(challenge.day),
        best_streak=results.best_streak(),
        board=tuple(board_on(challenge.kind, challenge.day)),
    )


def report_on(results: Results[DailyTry], day: date) -> Report:
    """The ranked try as it stands. Nothing is played or written."""
    challenge = Challenge.of(day, results.kind)
    over = [hand for hand in replayed(challenge, results.on(day)) if not hand.table.is_open]
    return ranked_report(results, challenge, [hand.judged() for hand in over])
