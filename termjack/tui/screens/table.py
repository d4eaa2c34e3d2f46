"""The table screen: what its keys ask of the session, and what it keeps of the updates."""

from typing import assert_never

from termjack.coach.judgement import Mistake
from termjack.engine.money import dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.commands import Ask, Command, Sit
from termjack.game.solo import Solo
from termjack.game.updates import Hinted, Moved, Notice, Seated, Signal, Update
from termjack.tui.draw.bar import table_bar
from termjack.tui.draw.felt import Message, Scene, draw_table
from termjack.tui.draw.hands import tone
from termjack.tui.draw.motion import Still, stills
from termjack.tui.screens import routes
from termjack.tui.screens.keymap import action_for
from termjack.tui.screens.screen import Leave, Screen, Stack
from termjack.tui.screens.stake import Stake
from termjack.tui.term.frame import Frame
from termjack.words import advice, narration
from termjack.words.keys import Action, Mode, chips_by_key

_REBUYS = (Action.AGAIN, Action.NEW_BET, Action.DEAL)  # for a player who is broke


class TableScreen(Screen):
    def __init__(self, stack: Stack, solo: Solo, opening: list[Update]) -> None:
        super().__init__(stack)
        self._solo = solo
        self._view = solo.view()
        self._stake: Stake | None = None  # only while betting
        self._stills: list[Still] = []
        self._hint: Hinted | Signal | None = None
        self._mistake: Mistake | None = None
        self._notes: list[str] = []
        self._refusal = ""
        for update in opening:
            self.update(update)

    @property
    def busy(self) -> bool:
        return bool(self._stills) and not self._stills[0].sparkle

    @property
    def _mode(self) -> Mode:
        if self._view.phase == "bet":
            return "bet" if self._stake else "result"
        return "insurance" if self._view.phase == "insurance" else "play"

    def greet(self) -> None:
        routes.title(self.stack, self._solo, lambda rules: self._do(Sit(rules)))

    def press(self, key: str) -> None:
        action = Action.TYPE if key == "." and self._stake else action_for(key, self._mode)
        if action:
            self._refusal = ""
            try:
                self._act(action, key)
            except Refusal as refusal:
                self._refusal = narration.sentence(refusal)

    def _act(self, action: Move | Action, key: str) -> None:
        match action:
            case Move():
                self._do(action)
            case _ if action in _REBUYS and self._view.broke:
                self._do(Move.REBUY)
            case Action.AGAIN:
                self._do(Ask.AGAIN)
            case Action.HINT:
                self._do(Ask.HINT)
            case Action.VIEW:
                as_cards = self.sitting.settings.display == "cards"
                self.sitting.change(display="text" if as_cards else "cards")
            case Action.CHART:
                routes.chart(self.stack, self._view)
            case Action.MENU:
                routes.menu(self.stack, self._view)
            case Action.TABLES:
                self._solo.check_between_rounds()
                self._stake = Stake()
                routes.lobby(self.stack, self._solo, lambda rules: self._do(Sit(rules)))
            case _:
                self._bet(action, key)

    def _bet(self, action: Action, key: str) -> None:
        if not self._stake:
            self._stake, self._notes = Stake(), []
        stake, view = self._stake, self._view
        match action:
            case Action.TYPE:
                stake.type(key)
            case Action.ERASE:
                stake.erase()
            case Action.OOPS:
                self._stake = Stake()
            case Action.ALL_IN:
                self._stake = Stake(view.most_stake)
            case Action.DEAL if stake.cents or key == "F5":
                self._do(Bet(stake.cents))
            case Action.CHIP if key in chips_by_key(view.rules):
                stake.add_chip(chips_by_key(view.rules)[key], view.most_stake)

    def _do(self, command: Command) -> None:
        for update in self._solo.do(command):
            self.update(update)

    def poll(self) -> None:
        for update in self._solo.news():
            self.update(update)

    def update(self, update: Update) -> None:
        match update:
            case Seated(view, resumed):
                self._view = view
                self._stake = None if resumed else Stake()
                if resumed:
                    self._notes.append("Welcome back. Here is the hand as you left it.")
            case Moved():
                self._show(update)
            case Hinted() | Signal.THINKING:
                self._hint = update
            case Mistake():
                self._mistake = update
            case Notice(text):
                self._notes.append(text)
            case Signal.LEAVING:
                raise Leave
            case _:
                assert_never(update)

    def _show(self, moved: Moved) -> None:
        still_betting = moved.move in (Move.SHUFFLE, Move.REBUY)
        self._stake = (self._stake or Stake()) if still_betting else None
        self._view, self._hint, self._mistake = moved.view, None, None
        self._notes = narration.notes(moved)
        self._stills = stills(moved, self.sitting.settings.speed)
        self.deadline = self.stack.now + self._stills[0].seconds if self._stills else None

    def tick(self) -> None:
        del self._stills[0]
        if self._stills and self.deadline is not None:
            self.deadline += self._stills[0].seconds
        else:
            self.deadline = None

    def skip(self) -> None:
        self._stills, self.deadline = [], None

    def draw(self, frame: Frame) -> None:
        sitting = self.sitting
        still = self._stills[0] if self._stills else Still(self._view)
        stake = self._stake.cents if self._stake else None
        mode = "play" if self.busy else self._mode
        tag = "" if sitting.saving else "Unsaved"
        scene = Scene(
            view=still.view,
            bar=table_bar(still.view, mode, stake or 0, self._solo.last_stake),
            messages=[(still.words, "felt")] if self.busy else self._messages(self._view),
            display=sitting.settings.display,
            tag="Practice" if sitting.practice else tag,
            stake=stake,
            hi_lo=sitting.settings.count,
            sparkle=still.sparkle,
        )
        draw_table(frame, scene)

    def _messages(self, view: View) -> list[Message]:
        said, notes, mode = list[Message](), list(self._notes), self._mode
        if mode == "result":
            said.append((narration.whole_result(view), tone(view.net)))
        if self._refusal:
            said.append((self._refusal, "gold"))
        elif view.broke:
            said.append((f"{narration.BROKE}: press Space.", "gold"))
        elif self._stake and self._stake.cents > view.bankroll:
            said.append(("That is more than your bankroll.", "felt"))
        elif self._stake:
            said.append(("Place your bet.", "felt"))
        elif isinstance(self._hint, Hinted):
            best, *why = advice.hint(self._hint)
            return [(best, "gold"), (" ".join(why), "felt")]
        elif self._hint:
            return [("Working out the odds...", "felt")]
        elif mode != "result":
            said.append((narration.question(view, brief=True), "felt"))
        if mode != "bet":
            notes.insert(0, narration.house_rule(view))
        if mode == "play" and view.insurance and not view.insurance_net:
            notes.append(f"Insured for {dollars(view.insurance)}.")
        said.append((" ".join(note for note in notes if note), "felt"))
        if self._mistake:
            said.append((advice.remark(self._mistake), "felt-print"))
        return said
