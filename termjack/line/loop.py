"""Line mode's one loop: the news, a question, a typed line, and the offer that it names."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from termjack.errors import Refusal, quote
from termjack.game.base import BaseSession
from termjack.game.game import Game
from termjack.game.help import Help
from termjack.game.offers import ANSWER, ANY_KEY, BACK, BET, Offer, for_key, for_word
from termjack.game.scene import Choice, Scene, TableScene
from termjack.game.updates import Signal, Update
from termjack.line import reading
from termjack.line.console import WIDTH, Console, Quit
from termjack.signals import interruptible
from termjack.text.narration import sentence

# Seconds that the next question will wait for the coach
_FOR_A_HINT, _FOR_A_REMARK, _FOR_ARRIVAL = 60, 5, 0.15
_AT_THE_END = 30  # since a script ends its input at once


def run(game: Game, unicode: bool, idle: float | None) -> None:
    """Until the player quits, or the input ends."""
    with suppress(Quit, KeyboardInterrupt):
        _Loop(game, Console(game.profile, unicode, idle)).run()
    with suppress(KeyboardInterrupt):
        game.coach.catch_up(_AT_THE_END)


def offer_for(offers: Sequence[Offer], line: str) -> tuple[Offer, str] | None:
    """The offer that a typed line names, and what is left of the line for it."""
    answer, bet = for_word(offers, ANSWER), for_word(offers, BET)
    if answer and re.match(r"[-−+.\d]|$", line):
        return answer, line.replace("−", "-")
    if bet and re.match(r"[-+$.\d]", line):
        return bet, line
    word, _, rest = line.partition(" ")
    for name, text in ((line, ""), (word, rest)):  # a phrase, such as "all in", comes first
        if offer := for_word(offers, name):
            return offer, text
    anything = for_key(offers, ANY_KEY)
    return (anything, "") if anything else None


def _awaits_a_decision(scene: Scene) -> bool:
    if isinstance(scene, TableScene):
        return scene.view.deciding
    return isinstance(scene, Choice) and bool(scene.question)


class _Loop:
    def __init__(self, game: Game, console: Console) -> None:
        self._game, self._console = game, console
        self._known: list[BaseSession] = []

    def run(self) -> None:
        if self._game.late_news:  # or a script would have ended before it came
            self._game.late_news.wait(_FOR_ARRIVAL)
        while True:
            self._catch_up()
            if not self._game.sessions:
                return
            session = self._game.sessions[-1]
            try:
                self._converse(session)
            except Refusal as refusal:
                self._console.say(sentence(refusal))

    def _catch_up(self) -> None:
        """Tell the news, read any new page, and take each step that needs no decision."""
        while sessions := self._game.sessions:
            session = sessions[-1]
            self._tell(self._game.take_news(session))
            if sessions[-1:] == [session] and not self._read(session) and not self._go_on(session):
                return

    def _read(self, session: BaseSession) -> bool:
        """Whether there was a new page or choice, or a decision that the player has come back to.

        Otherwise a table tells of itself as play goes on.
        """
        # Those that were opened on the way to this one are never read.
        known, self._known = self._known, list(self._game.sessions)
        if session in known:
            was_away = any(each.is_away for each in known[known.index(session) + 1 :])
            if not was_away or not _awaits_a_decision(session.scene()):
                return False
        elif isinstance(session.scene(), TableScene):
            return False
        try:
            self._say_scene(session)
        except Refusal as refusal:
            self._console.say(sentence(refusal))
        return True

    def _say_scene(self, session: BaseSession) -> None:
        for line in reading.of_scene(session.scene(), WIDTH):
            self._console.confirm_saved()
            self._console.say(line)

    def _go_on(self, session: BaseSession) -> bool:
        for offer in session.offers():
            if offer.goes_on:
                with suppress(Refusal):
                    self._tell(offer.take())
                    return True
        return False

    def _converse(self, session: BaseSession) -> None:
        if question := session.scene().question:
            if any(offer.is_final for offer in session.offers()):
                self._console.forget_typing_ahead()
            line = self._console.ask_among_news(
                question,
                partial(self._is_still_at, session),
                partial(self._game.timeout_of, session),
            )
            if line is not None:
                self._obey(session, line)
        elif (seconds := session.timeout()) is not None:  # what is typed meanwhile keeps
            with interruptible():
                time.sleep(seconds)
        else:
            try:
                self._obey(session, BACK)
            except Refusal:  # it would be refused for ever, since nothing is asked
                self._game.close(session)
                raise

    def _is_still_at(self, session: BaseSession) -> bool:
        self._catch_up()
        return self._game.sessions[-1:] == [session]

    def _obey(self, session: BaseSession, line: str) -> None:
        self._tell(session.touch())
        offers, word = self._game.offers_of(session), line.partition(" ")[0]
        if word in ("help", "?", "menu"):
            self._game.open(Help(self._game, partial(reading.of_offers, offers)))
        elif word in ("look", "view", "v", "standings"):
            self._say_scene(session)
        elif word in ("boss", "b"):
            self._console.hide()
        elif found := offer_for(offers, line):
            offer, text = found
            self._tell(updates := offer.take(text))
            session.await_coach(_FOR_A_HINT if Signal.THINKING in updates else _FOR_A_REMARK)
        elif line:
            raise Refusal(f"{quote(word)} is not a word here; type help for the list")
        if self._game.sessions[-1:] not in ([], [session]):
            self._tell(self._game.sessions[-1].touch())

    def _tell(self, updates: Sequence[Update]) -> None:
        self._console.confirm_saved()
        for update in updates:
            if update is Signal.BELL:
                self._console.ring()
            self._console.say(*reading.of_update(update, self._game.profile.practice))
