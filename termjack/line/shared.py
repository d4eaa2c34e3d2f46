"""The shared table in line mode. Whatever the others do comes in one line, and then the prompt."""

from functools import partial

from termjack.engine.money import dollars
from termjack.errors import Refusal
from termjack.game.commands import Ask, Say
from termjack.game.shared.players import who
from termjack.game.shared.room import REMARKS
from termjack.game.shared.session import Shared
from termjack.game.updates import TableStatus, Update
from termjack.keys import SAY_KEY, Action
from termjack.line.console import BACK, Console
from termjack.line.table import LineTable
from termjack.text import shared as words

_WARNING = 5  # seconds left


class SharedLineTable(LineTable):
    """Keeps the last status of the table, so as to tell only what has changed."""

    def __init__(self, console: Console, shared: Shared) -> None:
        super().__init__(console, shared)
        self._status: TableStatus | None = None
        self._words |= {
            Action.OOPS: lambda _: self._do(Ask.TAKE_BACK),
            "say": self._remark,
            SAY_KEY: self._remark,
            BACK: lambda _: self._game.sit(),
            "leave": lambda _: self._game.sit(),
            "bell": partial(self._menu.switch, "bell", "bell"),
            "join": self._look_round,
            "look": self._look_round,
            Action.VIEW: self._look_round,
        }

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
        said = words.changes(before, update)
        if before and words.is_worth_a_bell(before, update):
            self._console.ring()
        if before and update.trouble != before.trouble:
            said.append(f"{update.trouble or 'The shared table can be written again'}.")
        waited_for = update.you.state in ("playing", "betting")
        if waited_for and before and (update.seconds or 99) <= _WARNING < (before.seconds or 99):
            said.append(f"{words.clock(update)}.")
        if before and update.you.state == "sitting out" != before.you.state:
            said.append(words.your_state(update))
        if said:
            self._say(" ".join(said))
        if not before:
            self._say(f"Type say to greet the others, or {BACK} to play alone.")

    def _remark(self, choice: str) -> None:
        numbered = {str(number): remark for number, remark in enumerate(REMARKS, 1)}
        remarks = numbered | {remark.lower(): remark for remark in REMARKS}
        if choice not in remarks:
            offer = ", ".join(f"{number} {remark}" for number, remark in numbered.items())
            raise Refusal(f"Type say and one of these: {offer}")
        self._do(Say(remarks[choice]))
        self._say(f'You say "{remarks[choice]}".')

    def _look_round(self, _: str) -> None:
        self._menu.look("")
        if status := self._status:
            self._say(*words.others_hands(status), *filter(None, [words.standings(status)]))
        self._say(*words.roll(who()))
