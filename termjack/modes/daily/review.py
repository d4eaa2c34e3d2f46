"""The review after a day's hands: the score, a line to share, the ranking and each mistake."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from termjack.coach.judgement import Mistake
from termjack.engine.money import dollars
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.game import Game
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Header, Page, Text
from termjack.game.session import Session
from termjack.modes.daily import twist_words as twist
from termjack.modes.daily.boards import day_lines, next_daily
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.report import HandReport, Report, Shift
from termjack.modes.daily.streaks import streaks
from termjack.modes.daily.twists import twist_on
from termjack.profile import dates
from termjack.profile.feats import announcement
from termjack.profile.tries import TWIST
from termjack.text import advice
from termjack.text.layout import Gain, Heading, Loss, faces, fold
from termjack.text.names import Names
from termjack.text.narration import move_name
from termjack.text.reasons import reason

_JUDGING_SECONDS = 60
_TO_THE_TWIST = "Type twist at the table, or run termjack daily\xa0--twist."


class ReviewPage(Session):
    """After the day's hands. `await_report` gives them time to be judged."""

    is_away = True

    def __init__(
        self, game: Game, challenge: Challenge, await_report: Callable[[float], Report | None]
    ) -> None:
        super().__init__(game)
        self._challenge, self._await_report = challenge, await_report
        self.guide = challenge.guide

    @property
    def rules(self) -> Rules:
        return self._challenge.rules

    @property
    def _twist_waits(self) -> bool:
        return not self.profile.results(TWIST).is_done(self._challenge.day)

    def offers(self) -> list[Offer]:
        game, challenge, report = self.game, self._challenge, self._await_report(0)
        day = str(challenge.day) if challenge.day < dates.today() else ""
        to_today = Offer("", "Enter", "Today's", lambda _: go_to(self, challenge.name), deals=True)
        to_twist = Offer("twist", "w", "Twist", lambda _: game.go("twist", day))
        calendar = game.offer("calendar", "c", Rank.MINOR)
        first = [to_today] if report and report.today and report.today.waits else []
        if not (first or challenge.is_twist) and self._twist_waits:
            to_twist = to_twist._replace(key="Enter", other_keys=["w"], deals=True)
        return [
            *first,
            *([] if challenge.is_twist else [to_twist]),
            calendar._replace(act=lambda _: game.go("calendar", challenge.name)),
            day_before(self, challenge),
            *super().offers(),
        ]

    def scene(self) -> Page:
        challenge, report = self._challenge, self._await_report(0)
        header = Header(f"The {challenge.name}", figure=challenge.day.isoformat())
        text = Text(partial(self._lines, 0, "Press w."), (bool(report), self._twist_waits))
        aloud = partial(self._lines, _JUDGING_SECONDS, _TO_THE_TWIST)
        return Page(header, text, spoken=lambda width: ["", *aloud(width)])

    def _lines(self, timeout: float, to_the_twist: str, width: int) -> list[str]:
        if not (report := self._await_report(timeout)):
            return ["Working out your score..."]
        told = review(report, self.profile.name, width, to_the_twist if self._twist_waits else "")
        return [*map(Loss, fold(self.profile.why_not_kept, width)), *told]


def go_to(session: Session, word: str, day: str = "") -> None:
    """In place of this session."""
    session.game.go(word, day)
    session.game.close(session)


def day_before(session: Session, challenge: Challenge) -> Offer:
    def go(_: str) -> None:
        go_to(session, challenge.name, str(challenge.day - timedelta(days=1)))

    refusal = None if challenge.day > date.min else "There is no day before this one"
    return Offer("", "Left", "Day before", go, refusal, Rank.MINOR)


def share_line(report: Report) -> str:
    """It shows which hands were missed, but no card and no answer."""
    if not (report.finished and report.ranked):
        return ""
    marks = "".join("░" if hand.cost else "█" for hand in report.hands)
    streak = f", streak {report.streak}" if report.streak > 1 else ""
    score, turned = f"{dollars(report.cost)} given away{streak}", report.challenge.twist
    if turned:
        return f"termjack twist {report.day} {marks} {score} ({turned.name})"
    return f"termjack {report.day} {marks} {score} ({report.challenge.rules.title})"


def review(report: Report, you: str, width: int, to_the_twist: str) -> list[str]:
    """`to_the_twist` tells the player how to start the twist. It is empty if that is done."""
    challenge, right = report.challenge, sum(not hand.cost for hand in report.hands)
    score = f"You gave away {dollars(report.cost)}" if report.cost else "Perfect: you gave away $0"
    luck = (
        f"{right} of {challenge.length} hands right. Winnings {dollars(report.net, signed=True)}."
    )
    lines = [*map(Heading, fold(score, width)), *fold(luck, width)]
    for feat in report.feats:
        lines += fold(announcement(feat), width)
    lines += _standing(report, you, width)
    if challenge.twist:
        lines += ["", *fold(f"{challenge.twist.line} {challenge.twist.why}", width)]
    elif to_the_twist:
        offer = f"Ten more, with a twist? {twist_on(report.day).line} {to_the_twist}"
        lines += ["", *map(Gain, fold(offer, width))]
    for number, hand in enumerate(report.hands, 1):
        if hand.shift:
            peek = twist.peek(hand.opening) if challenge.is_nearly_dealt else ""
            lines += ["", *_of_twist_hand(number, hand, hand.shift, peek, width)]
        elif told := _of_hand(number, hand, width):
            lines += ["", *told]
    return lines


def _standing(report: Report, you: str, width: int) -> list[str]:
    if not report.today:
        return fold("That was practice, and is not ranked.", width)
    (waits, streak), name = report.today, report.challenge.name
    heading = "Today" if report.day == dates.today() else str(report.day)
    return [
        Heading("To share"),
        *fold(share_line(report), width),
        "",
        *day_lines(heading, report.board, Names(you), width),
        "",
        *([Heading(streaks(streak, report.best_streak))] if streak else []),
        *fold(f"Today's {name} still waits." if waits else next_daily(name), width),
    ]


def _heading(number: int, view: View, width: int) -> list[str]:
    spot = f"Hand {number}: {faces(view.hand.cards)} against {faces(view.dealer[:1])}"
    return list(map(Heading, fold(spot, width)))


def _of_hand(number: int, hand: HandReport, width: int) -> list[str]:
    lines: list[str] = []
    for mistake in hand.mistakes if hand.cost else []:
        lines += [*_heading(number, mistake.view, width), *_of_mistake(mistake, width)]
    return lines


def _of_mistake(mistake: Mistake, width: int) -> list[str]:
    view = mistake.view
    best, made = move_name(view, mistake.best), move_name(view, mistake.move).lower()
    cost = f"{best} was better: {made} cost {advice.price(mistake.cost)}."
    why = reason(view, mistake.odds, mistake.move)
    return [*map(Loss, fold(cost, width, "  ")), *fold(why, width, "  ")]


def _of_twist_hand(number: int, hand: HandReport, shift: Shift, peek: str, width: int) -> list[str]:
    """It always names the best move. A mistake gets a reason, unless it was the usual move."""
    best = f"{twist.shift(shift, hand.opening)} {peek}".strip()
    lines = [*_heading(number, hand.opening, width), *fold(best, width, "  ")]
    for mistake in hand.mistakes if hand.cost else []:
        if mistake.view != hand.opening:
            lines += fold(f"Then, with {faces(mistake.view.hand.cards)}:", width, "  ")
            lines += _of_mistake(mistake, width)
            continue
        cost = f"You chose to {mistake.move}, which cost {advice.price(mistake.cost)}."
        lines += map(Loss, fold(cost, width, "  "))
        if mistake.move is not shift.usual.best:
            lines += fold(reason(mistake.view, mistake.odds, mistake.move), width, "  ")
    return lines
