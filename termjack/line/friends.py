"""A match among friends in line mode."""

from termjack.engine.money import dollars
from termjack.errors import Refusal
from termjack.game.commands import Ask
from termjack.game.friends.session import FriendsSession, PartyStatus
from termjack.game.match.updates import Acted, HandBegun
from termjack.game.updates import Update
from termjack.keys import SAY_KEY, Action
from termjack.line.console import BACK, WIDTH, Console
from termjack.line.table import AWAY_WORDS, LineTable
from termjack.profile.friends import record_of
from termjack.store.paths import profile
from termjack.text import friends as words
from termjack.text import match as match_words
from termjack.text import spoken_match
from termjack.text.help import match_help

_WARNING = 5  # seconds left
_HELP = f"Bet and play as usual. Also: look, say, and {BACK}, which keeps your seat in the match."


class LineFriends(LineTable):
    """From the call to the result. The next hand comes as soon as the others have seen the last."""

    def __init__(self, console: Console, session: FriendsSession) -> None:
        super().__init__(console, session)
        self._friends, self._name = session, console.profile.name
        self._status: PartyStatus | None = None
        self._stays = True
        self._words |= dict.fromkeys(AWAY_WORDS, self._refuse_to_leave)
        self._words |= dict.fromkeys((BACK, "leave"), self._go_back)
        self._words |= dict.fromkeys(("say", SAY_KEY), self._remark)
        self._words |= dict.fromkeys((Action.VIEW, "look", "standings"), self._look)
        self._words[Action.HELP] = lambda _: self._say(*match_help(WIDTH), _HELP)

    def _goes_on(self) -> bool:
        return self._stays

    def _tell_news(self) -> None:
        super()._tell_news()
        if not self._friends.status.is_ready and not self._session.why_not(Ask.NEXT):
            self._show(self._session.do(Ask.NEXT))

    def _obey(self, line: str) -> None:
        self._show(self._session.touch())
        super()._obey(line)

    def _prompt(self) -> str:
        seen, status = self._friends.seen, self._friends.status
        if status.stage != "playing" or seen.turn != seen.you:
            return words.waiting(status, self._name) or "Waiting for the next hand."
        if seen.view.deciding:
            return super()._prompt()
        last = self._session.offers()[Ask.AGAIN]
        again = "" if last.refusal else f", or again for {dollars(last.cents)}"
        limits = match_words.limits(seen)
        return f"You have {dollars(seen.chips[seen.you])}. Type your bet, {limits}{again}."

    def _show_one(self, update: Update) -> None:
        playing = self._friends.playing
        match update:
            case HandBegun(seen, resumed):
                self._say(*[match_words.WELCOME_BACK] * resumed, *spoken_match.table(playing, seen))
                self._say(*filter(None, [match_words.warning(seen)]))
            case Acted():
                self._say(*spoken_match.move(playing, update))
            case PartyStatus():
                self._tell_status(self._status, update)
                self._status = update
            case _:
                super()._show_one(update)

    def _tell_status(self, was: PartyStatus | None, now: PartyStatus) -> None:
        name, said = self._name, []
        if now.stage == "called" and (not was or was.people != now.people):
            said.append(words.accepted(now, name))
        if now.trouble and (not was or not was.trouble):
            said.append(f"{now.trouble}.")
        if was and now.remarks != was.remarks:
            who, what = now.remarks[-1]
            said += [words.remark(who, what, name)] * (who != name)
        for who in set(now.away) ^ set(was.away) if was else ():
            change = f"{who} is {'away' if who in now.away else 'back'}."
            said += (
                [words.RAN_OUT, words.MEANWHILE] * (who in now.away) if who == name else [change]
            )
        if was and now.waits_for == [name]:
            if was.waits_for != [name]:
                self._console.ring()
            elif (now.seconds or 99) <= _WARNING < (was.seconds or 99):
                said.append(f"{now.seconds} s left.")
        if now.stage == "off":
            said.append(words.CALLED_OFF)
        if now.stage == "over":
            said += words.finish(self._friends.place, record_of(profile(name)), now.people)
        self._stays = self._stays and now.stage in ("called", "playing")
        self._say(*said)

    def _look(self, _: str) -> None:
        if self._friends.status.stage == "called":
            raise Refusal("The match has yet to begin")
        self._say(*spoken_match.table(self._friends.playing, self._friends.seen))

    def _go_back(self, _: str) -> None:
        self._stays = False
