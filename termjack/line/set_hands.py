"""The daily and the lesson in line mode. The next hand follows by itself."""

from collections.abc import Callable
from datetime import date

from termjack.coach.judgement import Hinted
from termjack.engine.moves import Move
from termjack.engine.steps import Moved
from termjack.errors import Refusal
from termjack.game.old_session import SetHands
from termjack.game.old_updates import Update
from termjack.game.table import Ask
from termjack.keys import Action
from termjack.line.console import WIDTH
from termjack.line.old_console import BACK, HINT_SECONDS, Console, meaning
from termjack.text import advice, narration, spoken
from termjack.text import daily as words
from termjack.text.differences import old_what_differs
from termjack.text.help import how_to_play
from termjack.text.rulebook import rulebook
from termjack.text.twist import peek, unseen_in_words

_JUDGING_SECONDS = 60
_TO_THE_TWIST = "Type twist at the table, or run termjack daily\xa0--twist."


def daily(console: Console, asked: date | None, is_twist: bool = False) -> None:
    session = console.game.daily(asked, is_twist)
    twist = session.challenge.twist

    def heading() -> str:
        return f"Hand {session.number} of {session.length}."

    def unseen() -> str:
        shown = session.challenge.is_nearly_dealt and session.deciding
        return f"{unseen_in_words(session.view())} {peek(session.view())}".strip() if shown else ""

    if not session.played_out:
        where = f"The daily of {session.day} is at {session.rules.title}."
        where = f"The twist of {session.day}: {twist.line}" if twist else where
        first = [*words.introduction(session), "" if twist else old_what_differs(session.rules)]
        shown = first if session.is_untouched else first[1:2]
        console.say(f"{where} Type {BACK} to stop.")
        console.say(*filter(None, [session.lost_streak, *shown, words.damage(session)]))
    if session.deciding:
        console.say(heading(), *spoken.hands(session.view()), *filter(None, [unseen()]))
    _play(console, session, heading, unseen, words.shoe(session.challenge))
    if report := session.report(_JUDGING_SECONDS):
        waits = not console.profile.results(twist=True).is_done(session.day)
        console.confirm_saved()
        onward = _TO_THE_TWIST if waits else ""
        console.say("", *words.review(report, console.profile.name, WIDTH, onward))
        if report.ranked:
            console.game.last_words[session.challenge.name] = words.share_line(report)


def _play(
    console: Console,
    session: SetHands,
    heading: Callable[[], str],
    aside: Callable[[], str],
    shoe: str = "",
) -> None:
    while not session.played_out:
        before = session.view() if session.deciding else None
        if not before:
            _tell(console, session.do(Ask.NEXT), heading())
        elif not _take_turn(console, session, aside, shoe):
            return
        if session.view() != before:
            console.say(*filter(None, [aside()]))


def _take_turn(console: Console, session: SetHands, aside: Callable[[], str], shoe: str) -> bool:
    """Returns whether the player goes on."""
    view, offers = session.view(), session.offers()
    word = meaning(console.ask(narration.typed_question(view)), view.rules)
    try:
        if word in list(Move):
            _tell(console, session.do(Move(word)))
        elif word == Action.HINT and Ask.HINT in offers:
            session.do(Ask.HINT)
            session.await_coach(HINT_SECONDS)
            _tell(console, session.news())
        elif word == Action.CHART and Ask.CHART in offers:
            session.check(Ask.CHART)
            console.say(advice.by_the_chart(console.chart(view.rules), view))
        elif word in (Action.HELP, "rules"):
            console.say(*how_to_play(view.rules, WIDTH), *rulebook(view.rules, WIDTH, shoe))
        elif word in (Action.VIEW, "look"):
            console.say(*spoken.hands(view), *filter(None, [aside()]))
        elif word == Action.BOSS:
            console.hide()
        elif word not in (BACK, ""):
            raise Refusal(f"Type a move, or {BACK} to stop")
    except Refusal as refusal:
        console.say(narration.sentence(refusal))
    return word != BACK


def _tell(console: Console, updates: list[Update], *first: str) -> None:
    console.confirm_saved()
    console.say(*first)
    for update in updates:
        if isinstance(update, Moved):
            console.say(*spoken.move(update))
        elif isinstance(update, Hinted):
            console.say(*advice.hint(update))
