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

_WHILE_TYPING = (Action.OOPS, Action.VIEW, Action.CHART, Action.TABLES)
_DEALING_KEYS = ("Space", "Enter", "F8")


class TableScreen(Screen):
    shows_remark = True

    def __init__(self, stack: Stack, solo: Solo, opening: list[Update]) -> None:
        super().__init__(stack)
        self._solo = solo
        self._view = solo.view()
        self._stake: Stake | None = None  # only while betting
        self._stills: list[Still] = []
        self._hint: Hinted | Signal | None = None
        self._mistake: Mistake | None = None
        self._notes: list[str] = []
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

    @property
    def _again(self) -> int:
        return 0 if self._solo.just_rebought else self._solo.last_stake

    def only_skips(self, key: str) -> bool:
        """A key to hurry the dealer must not bet on a result that was never seen."""
        return self.busy and self._view.phase == "bet" and key in _DEALING_KEYS

    def greet(self) -> None:
        routes.title(self.stack, self._solo, lambda rules: self._do(Sit(rules)))

    def type(self, char: str) -> bool:
        """Once a stake is begun, all is part of it but the keys that have another use."""
        if not self._stake or not self._stake.typed:
            return False
        action = action_for(char.lower(), "bet")
        shuffles = action is Move.SHUFFLE and self._view.rules.shuffle_on_request
        steps = action in (Action.MORE, Action.LESS) and self._stake.amount_or_none() is not None
        if shuffles or steps or action in _WHILE_TYPING:
            return False
        self._stake = self._stake.with_char(char)
        return True

    def press(self, key: str) -> bool:
        match action_for(key, self._mode):
            case None:
                return False
            case Move() as move:
                self._do(move)
            case Action.AGAIN | Action.NEW_BET | Action.DEAL if self._view.broke:
                self._do(Move.REBUY)
            case Action.AGAIN | Action.DEAL as action:
                self._deal(action, key)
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
                routes.lobby(self.stack, self._solo, lambda rules: self._do(Sit(rules)))
            case Action.CHIP if key not in chips_by_key(self._view.rules):
                return False
            case Action() as action:
                stake = self._changed(self._stake or Stake(), action, key)
                if not self._stake:
                    self._notes = []
                self._stake = stake
        return True

    def _changed(self, stake: Stake, action: Action, key: str) -> Stake:
        most = self._view.most_stake
        match action:
            case Action.TYPE:
                return stake.with_char(key)
            case Action.ERASE:
                return stake.erased()
            case Action.CHIP:
                return stake.with_chip(chips_by_key(self._view.rules)[key], most)
            case Action.MORE:
                return stake.stepped_up(self._again, most)
            case Action.LESS:
                return stake.stepped_down(self._again, most)
            case Action.ALL_IN:
                return Stake(most)
            case Action.OOPS if stake.is_empty:
                raise Refusal("There is no stake to take back")
            case _:
                return Stake()

    def _deal(self, action: Action, key: str) -> None:
        """The amount dealt is always the one on the screen: the stake, or else Again's."""
        self._solo.check_between_rounds()
        stake = self._stake or Stake()
        cents = self._again if stake.is_empty and action is Action.AGAIN else stake.amount()
        leaves = key == "F5" and self._view.rules.zero_bet_leaves
        if not cents and not leaves:
            raise Refusal("Type a stake first, from $1")
        self._do(Bet(cents))
        self.stack.latch()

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
                resumed = resumed and not self._solo.just_rebought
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
        if moved.move is Move.SHUFFLE:
            self._stake = self._stake or Stake()
        else:
            self._stake = Stake() if moved.move is Move.REBUY else None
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
        stake = (self._stake.amount_or_none() or 0) if self._stake else None
        mode = "play" if self.busy else self._mode
        tag = "" if sitting.saving else "Unsaved"
        scene = Scene(
            view=still.view,
            bar=table_bar(
                still.view,
                mode,
                stake or 0,
                self._again if not self._stake or self._stake.is_empty else None,
            ),
            messages=[(still.words, "felt")] if self.busy else self._messages(self._view),
            display=sitting.settings.display,
            tag="Practice" if sitting.practice else tag,
            stake=stake,
            stake_text=self._stake.text if self._stake else "",
            hi_lo=sitting.settings.count,
            sparkle=still.sparkle,
        )
        draw_table(frame, scene)

    def _messages(self, view: View) -> list[Message]:
        said, notes, mode = list[Message](), list(self._notes), self._mode
        if mode == "result":
            said.append((narration.whole_result(view), tone(view.net)))
        if self.stack.remark:
            said.append((self.stack.remark, "gold"))
        elif view.broke:
            said.append((f"{narration.BROKE}: press Space.", "gold"))
        elif self._stake and (self._stake.amount_or_none() or 0) > view.bankroll:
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
