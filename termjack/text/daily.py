"""What is said of the daily: before it, and in its review."""

from termjack.coach.judgement import Mistake
from termjack.engine.money import dollars
from termjack.engine.view import View
from termjack.modes.daily import dates
from termjack.modes.daily.boards import day_board, next_daily
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.report import HandReport, Report, Shift
from termjack.modes.daily.session import Daily
from termjack.modes.daily.twists import twist_on
from termjack.text import advice, news, twist
from termjack.text.layout import Gain, Heading, Loss, faces, fold, plural
from termjack.text.narration import move_name
from termjack.text.reasons import reason

_DAMAGED = "A month of your dailies is damaged. It is kept, but counts as empty."


def introduction(daily: Daily) -> list[str]:
    """The two lines that matter, each of which fits the smallest window."""
    terms = "One ranked try, with no hints." if daily.ranked else "Practice, which is not ranked."
    if daily.ranked and daily.day < dates.today():
        terms = "Finish this try; today's comes next."
    return ["Skill scores, not luck: $0 is perfect.", terms]


def shoe(challenge: Challenge) -> str:
    if challenge.is_nearly_dealt:
        return "Nearly dealt: the same few cards, shuffled for each hand."
    return f"{plural(challenge.rules.decks, 'deck')}, shuffled for each hand."


def damage(daily: Daily) -> str:
    return _DAMAGED if daily.found_damage else ""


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


def streaks(now: int, best: int) -> str:
    record = f" (best {best})" if best > now else ", your best" if now > 1 else ""
    return f"Streak: {plural(now, 'day')}{record}"


def review(report: Report, you: str, width: int, to_the_twist: str) -> list[str]:
    """`to_the_twist` says how to go on to it, unless it is not to be offered."""
    challenge, right = report.challenge, sum(not hand.cost for hand in report.hands)
    score = f"You gave away {dollars(report.cost)}" if report.cost else "Perfect: you gave away $0"
    luck = (
        f"{right} of {challenge.length} hands right. Winnings {dollars(report.net, signed=True)}."
    )
    lines = [*map(Heading, fold(score, width)), *fold(luck, width)]
    for feat in report.feats:
        lines += fold(news.note(feat), width)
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
    if not report.today:
        return [*lines, "", *fold("That was practice, and is not ranked.", width)]
    (waits, streak), name = report.today, challenge.name
    heading = "Today" if report.day == dates.today() else str(report.day)
    return [
        *lines,
        "",
        *([Heading(streaks(streak, report.best_streak))] if streak else []),
        *fold(f"Today's {name} still waits." if waits else next_daily(name), width),
        "",
        *day_board(heading, report.board, you, width),
        "",
        Heading("To share"),
        *fold(share_line(report), width),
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
    """Right or wrong, it says what was best. The usual move needs no reason beyond the twist's."""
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
