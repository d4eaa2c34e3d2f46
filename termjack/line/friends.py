"""A match among friends in line mode."""

from termjack.errors import Refusal
from termjack.game.old_updates import Update
from termjack.game.table import Ask
from termjack.keys import SAY_KEY
from termjack.line.in_turns import LineInTurns
from termjack.line.old_console import BACK, Console, runs_low
from termjack.modes.friends.session import FriendsSession, PartyStatus
from termjack.profile.friends import record_of
from termjack.store.paths import profile
from termjack.text import friends as words

_HELP = f"Bet and play as usual. Also: look, say, and {BACK}, which keeps your seat in the match."


class LineFriends(LineInTurns):
    """From the call to the result. The next hand comes as soon as the others have seen the last."""

    def __init__(self, console: Console, session: FriendsSession) -> None:
        super().__init__(console, session, _HELP)
        self._friends, self._name = session, console.profile.name
        self._status: PartyStatus | None = None
        self._words |= dict.fromkeys(("say", SAY_KEY), self._remark)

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
        return super()._prompt()

    def _show_one(self, update: Update) -> None:
        if isinstance(update, PartyStatus):
            self._tell_status(self._status, update)
            self._status = update
        else:
            super()._show_one(update)

    def _tell_status(self, was: PartyStatus | None, now: PartyStatus) -> None:
        name, said = self._name, []
        if now.stage == "called" and (not was or was.people != now.people):
            said.append(words.accepted(now, name))
        if now.trouble and (not was or not was.trouble):
            said.append(f"{now.trouble}.")
        if was and now.remarks != was.remarks:
            who, what = now.remarks[-1]
            if who != name:
                said.append(words.remark(who, what, name))
        for who in set(now.away) ^ set(was.away) if was else ():
            if who != name:
                said.append(f"{who} is {'away' if who in now.away else 'back'}.")
            elif who in now.away:
                said += [words.RAN_OUT, words.MEANWHILE]
        if was and now.waits_for == [name]:
            if was.waits_for != [name]:
                self._console.ring()
            elif runs_low(was.seconds, now.seconds):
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
        super()._look(_)
