"""The shared table in line mode. Whatever the others do comes in one line, and then the prompt."""

from functools import partial

from termjack.engine.money import dollars
from termjack.errors import Refusal
from termjack.game.old_updates import TableStatus, Update
from termjack.game.table import Ask
from termjack.keys import GIVE_UP_KEY, MATCH_KEY, SAY_KEY, Action
from termjack.line.old_console import BACK, Console, runs_low
from termjack.line.table import LineTable
from termjack.modes.friends.callboard import Call
from termjack.modes.shared.session import Shared
from termjack.text import shared as words


class SharedLineTable(LineTable):
    """Keeps the last status of the table, so as to tell only what has changed."""

    def __init__(self, console: Console, shared: Shared) -> None:
        super().__init__(console, shared)
        self._status: TableStatus | None = None
        self._call: Call | None = None
        self._is_arrival = True
        self._words |= {
            Action.OOPS: lambda _: self._do(Ask.TAKE_BACK),
            "say": self._remark,
            SAY_KEY: self._remark,
            BACK: lambda _: self._game.sit_alone(),
            "leave": lambda _: self._game.sit_alone(),
            "match": self._play_with_friends,
            "watch": self._play_with_friends,
            MATCH_KEY: self._play_with_friends,
            "pass": self._decline,
            GIVE_UP_KEY: self._decline,
            "bell": partial(self._menu.switch, "bell", "bell"),
            "join": self._look_round,
            "look": self._look_round,
            Action.VIEW: self._look_round,
        }

    def _patience(self) -> float | None:
        waits = (super()._patience(), self._game.callboard.timeout())
        return min((wait for wait in waits if wait is not None), default=None)

    def _tell_news(self) -> None:
        super()._tell_news()
        was, self._call = self._call, self._game.callboard.look()
        call, arrival, self._is_arrival = self._call, self._is_arrival, False
        if not call or (was and was[:2] == call[:2]) or (arrival and call.state == "over"):
            return
        if arrival and call.state == "yours" and not self._session.why_not(Ask.PAUSE):
            self._play_with_friends("")
            return
        if call.state == "invited":
            self._console.ring()
        self._say(call.told("type match", "pass"))

    def _play_with_friends(self, _: str) -> None:
        self._show(self._session.touch())
        self._game.with_friends()
        self._console.go()
        self._call = self._game.callboard.look()
        self._show(self._session.touch())

    def _decline(self, _: str) -> None:
        if not self._call or self._call.state != "invited":
            raise Refusal("Nobody has asked you to a match")
        self._game.callboard.decline()

    def _prompt(self) -> str:
        status = self._status
        if status and status.view.phase == "wait":
            return words.waiting(status) or words.WAITING
        if not status or status.you.state in ("playing", "betting", "sitting out"):
            return super()._prompt()
        if status.you.bet:
            bet = f"You bet {dollars(status.you.bet)} on the next deal. Type oops to take it back."
            return f"{bet} {words.waiting(status)}".strip()
        return words.your_state(status)

    def _obey(self, line: str) -> None:
        try:
            super()._obey(line)
        except Refusal:
            self._show(self._session.touch())
            raise
        if self._session is self._game.table:
            self._show(self._session.touch())

    def _show_one(self, update: Update) -> None:
        if not isinstance(update, TableStatus):
            super()._show_one(update)
            return
        before, self._status = self._status, update
        call = self._game.callboard.look()
        said = words.changes(before, update, call.in_the_match if call else [])
        if before and words.is_worth_a_bell(before, update):
            self._console.ring()
        if before and update.trouble != before.trouble:
            said.append(f"{update.trouble or 'The shared table can be written again'}.")
        waited_for = update.you.state in ("playing", "betting")
        if waited_for and before and runs_low(before.seconds, update.seconds):
            said.append(f"{words.clock(update)}.")
        if before and update.you.state == "sitting out" != before.you.state:
            said.append(words.your_state(update))
        if said:
            self._say(" ".join(said))
        if not before:
            self._say(f"Type say to greet the others, match to call one, or {BACK} to play alone.")

    def _look_round(self, _: str) -> None:
        self._menu.look("")
        if status := self._status:
            self._say(*words.others_hands(status), *filter(None, [words.standings(status)]))
        self._who()
