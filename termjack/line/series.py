"""The daily and the lesson in line mode. The next hand follows by itself."""

from datetime import date

from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.coaching.jobs import ChartJob
from termjack.game.commands import Ask
from termjack.game.daily.hands import HANDS
from termjack.game.daily.session import Daily
from termjack.game.lesson.session import Lesson
from termjack.game.updates import Hinted, Moved, Update
from termjack.keys import Action
from termjack.line.console import BACK, HINT_SECONDS, WIDTH, Console, meaning
from termjack.text import advice, narration, spoken
from termjack.text import daily as words
from termjack.text.help import how_to_play
from termjack.text.rulebook import rulebook

_JUDGING_SECONDS = 60


def daily(console: Console, asked: date | None) -> None:
    session = Daily(console.sitting, asked)
    if not session.played_out:
        console.say(*words.introduction(session, WIDTH), "", f"Type {BACK} to stop.")
        if session.begun and session.view().deciding:
            console.say(f"Hand {session.number} of {HANDS}.", *spoken.hands(session.view()))
    while not session.played_out:
        if not session.begun or not session.view().deciding:
            updates = session.do(Ask.NEXT)
            _tell(console, updates, f"Hand {session.number} of {HANDS}.")
        elif not _take_turn(console, session):
            return
    if report := session.report(_JUDGING_SECONDS):
        console.confirm_saved()
        console.say("", *words.review(report, console.sitting.profile_name, WIDTH))
        console.sitting.leave_with(words.share_line(report))


def lesson(console: Console) -> None:
    session = Lesson()
    console.say(f"A short lesson, with no money at stake. Type {BACK} to stop.")
    while not session.played_out:
        _tell(console, session.do(Ask.NEXT), "")
        while session.view().deciding:
            console.say(session.teaching)
            if not _take_turn(console, session):
                return
        console.say(session.teaching)


def _take_turn(console: Console, session: Daily | Lesson) -> bool:
    """Returns whether the player goes on."""
    view = session.view()
    word = meaning(console.ask(narration.typed_question(view)), view.rules)
    try:
        if word in list(Move):
            _tell(console, session.do(Move(word)))
        elif word in (Action.HINT, Action.CHART) and isinstance(session, Daily):
            _advise(console, session, view, word)
        elif word in (Action.HELP, "rules"):
            console.say(*how_to_play(view.rules, WIDTH), *rulebook(view.rules, WIDTH))
        elif word in (Action.VIEW, "look"):
            console.say(*spoken.hands(view))
        elif word == Action.BOSS:
            console.hide()
        elif word not in (BACK, ""):
            raise Refusal(f"Type a move, or {BACK} to stop")
    except Refusal as refusal:
        console.say(narration.sentence(refusal))
    return word != BACK


def _advise(console: Console, session: Daily, view: View, word: str) -> None:
    session.check_help_allowed()
    if word == Action.CHART:
        console.say(advice.by_the_chart(console.chart(ChartJob(console.sitting, view.rules)), view))
        return
    session.do(Ask.HINT)
    session.await_coach(HINT_SECONDS)
    _tell(console, session.news())


def _tell(console: Console, updates: list[Update], *first: str) -> None:
    console.confirm_saved()
    console.say(*first)
    for update in updates:
        if isinstance(update, Moved):
            console.say(*spoken.move(update))
        elif isinstance(update, Hinted):
            console.say(*advice.hint(update))
