"""What line mode's two kinds of match have in common."""

from termjack.engine.match import MatchView
from termjack.engine.money import dollars
from termjack.errors import Refusal
from termjack.game.old_updates import Update
from termjack.game.table import Ask
from termjack.keys import Action
from termjack.line.console import WIDTH
from termjack.line.old_console import BACK, Console
from termjack.line.table import LineTable
from termjack.modes.match.updates import Acted, HandBegun, InTurns
from termjack.text import match as words
from termjack.text import spoken_match
from termjack.text.help import match_help

_ELSEWHERE = (Action.DAILY, Action.TABLES, "table", "join", "shared", "twist", "lesson", "drill")
_NO_COACH = ("check", "coach")


class LineInTurns(LineTable):
    """Tells of everyone's moves, and refuses the words that lead elsewhere."""

    def __init__(self, console: Console, session: InTurns, help_text: str) -> None:
        super().__init__(console, session)
        self._in_turns, self._stays = session, True
        self._words |= dict.fromkeys((*_ELSEWHERE, *_NO_COACH), self._refuse)
        self._words |= dict.fromkeys((BACK, "leave"), self._go_back)
        self._words |= dict.fromkeys((Action.VIEW, "look", "standings"), self._look)
        self._words[Action.HELP] = lambda _: self._say(*match_help(WIDTH), help_text)

    def _goes_on(self) -> bool:
        return self._stays

    def _prompt(self) -> str:
        seen = self._in_turns.seen
        if seen.view.deciding:
            return super()._prompt()
        last = self._session.offers()[Ask.AGAIN]
        again = "" if last.refusal else f", or again for {dollars(last.cents)}"
        chips = dollars(seen.chips[seen.you])
        return f"You have {chips}. Type your bet, {words.limits(seen)}{again}."

    def _show_one(self, update: Update) -> None:
        playing = self._in_turns.playing
        match update:
            case HandBegun(seen, resumed):
                if resumed:
                    self._say(words.WELCOME_BACK)
                self._say(*spoken_match.table(playing, seen))
                if advice := words.warning(seen) or self._tip(seen):
                    self._say(advice)
            case Acted():
                self._say(*spoken_match.move(playing, update))
            case _:
                super()._show_one(update)

    def _tip(self, seen: MatchView) -> str:
        return ""

    def _look(self, _: str) -> None:
        self._say(*spoken_match.table(self._in_turns.playing, self._in_turns.seen))

    def _go_back(self, _: str) -> None:
        self._stays = False

    def _refuse(self, _: str) -> None:
        raise Refusal(f"That is not part of a match; type {BACK} first")
