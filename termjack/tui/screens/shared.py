"""The shared table: the table screen, with the other players."""

from termjack.engine.cards import HIDDEN
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.game.commands import Ask, Say
from termjack.game.shared.room import REMARKS
from termjack.game.shared.session import Shared
from termjack.game.updates import Moved, Seated, TableStatus, Update
from termjack.keys import SAY_KEY, Action
from termjack.text import shared as words
from termjack.tui.draw.seats.scene import SeatedScene, draw_seated
from termjack.tui.draw.seats.shared import places_at
from termjack.tui.draw.table.scene import Controls, draw_table
from termjack.tui.draw.table.status import result_signs
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.messages import Message
from termjack.tui.screens.keymap import action_for
from termjack.tui.screens.screen import Stack
from termjack.tui.screens.stake import Stake
from termjack.tui.screens.table import TableScreen
from termjack.tui.term.frame import Frame

_COUNTDOWN = 10  # the last seconds, which are shown
_SAY = Key(SAY_KEY, "Say", optional=True)
_REMARKS = {str(number): remark for number, remark in enumerate(REMARKS, 1)}


class SharedScreen(TableScreen):
    """Adds the others' places, the feed, the clock, remarks and taking a bet back."""

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        assert isinstance(self._session, Shared)
        self._status = self._session.status
        self._saying = False  # the remarks are on offer

    @property
    def clock(self) -> str:
        return words.clock(self._status)

    def update(self, update: Update) -> None:
        """The others' rounds come and go, and leave a half-typed stake alone."""
        stake = self._stake
        super().update(update)
        if isinstance(update, TableStatus):
            if update.trouble != self._status.trouble:
                self.stack.remark = ""  # which may have told of it too
            if words.is_worth_a_bell(self._status, update):
                self.stack.ring()
            self._status = update
        elif isinstance(update, Moved):
            self.stack.remark = ""  # a refusal of an earlier key no longer holds
        view, rebought = self._view, isinstance(update, Moved) and update.move is Move.REBUY
        if view.phase != "bet":
            self._stake = None
        elif not view.hands:
            self.skip()  # a round that is only watched must not hold up a bet
            self._stake = stake or Stake()
        elif isinstance(update, Seated) or rebought:
            self._stake = Stake()

    def type(self, char: str) -> bool:
        return not self._saying and super().type(char)

    def press(self, key: str) -> bool:
        if self._saying:
            self._saying = False
            if key in _REMARKS:
                self._do(Say(_REMARKS[key]))
            elif key not in (SAY_KEY, "Esc", "Backspace"):
                return self.press(key)
        elif key == SAY_KEY:
            self._saying = True
        elif self._bet_is_in and action_for(key, "bet") in (Action.OOPS, Action.ERASE):
            self._do(Ask.TAKE_BACK)
        else:
            return super().press(key)
        return True

    @property
    def _bet_is_in(self) -> bool:
        """Whether a bet waits for the deal, and no new stake is being put together."""
        return bool(self._status.you.bet) and (not self._stake or self._stake.is_empty)

    def _deal(self, action: Action, key: str) -> None:
        super()._deal(action, key)
        if self._status.you.bet:
            self._stake = Stake()

    def draw(self, frame: Frame) -> None:
        """Alone, it is a table like any other."""
        scene, status, style = self._scene(), self._status, self.style
        if not any(player.seat is not None for player in status.others):
            draw_table(frame, style, scene)
            return
        watching, keyframe = words.watching(status), scene.keyframe
        notes = [f"{note}, {watching}" for note in scene.top_bar.notes] if watching else []
        late = status.seconds is not None and status.seconds <= _COUNTDOWN
        feed = [entry for entry in status.feed if keyframe.told or entry.kind != "won"]
        stake = scene.stake if scene.stake and self.rules.takes(scene.stake) else 0
        seated = SeatedScene(
            keyframe=keyframe,
            top_bar=scene.top_bar._replace(notes=[*notes, *scene.top_bar.notes]),
            controls=scene.controls,
            messages=scene.messages,
            places=places_at(status, keyframe.view, keyframe.told, stake),
            strip=result_signs(style, scene.results),
            feed=[words.happening(entry, status.you.name, frame.width // 8) for entry in feed],
            clock=self.clock if late else "",
            has_shoe=True,
            as_text=scene.as_text,
            hi_lo=scene.hi_lo,
        )
        draw_seated(frame, style, seated)

    def _controls(self) -> Controls:
        controls, you = super()._controls(), self._status.you
        if self._saying:
            return controls._replace(prompt=[Key(*item) for item in _REMARKS.items()], extras=[])
        if you.seat is None:
            controls = controls._replace(prompt=[Key("t", "Tables")], slots=controls.slots[-1:])
        elif self._bet_is_in:
            controls = controls._replace(prompt=[Key("o", "Take back"), Key("0-9", "Change")])
        return controls._replace(prompt=[*controls.prompt, _SAY])

    def _messages(self) -> list[Message]:
        you = self._status.you
        state = Message(words.your_state(self._status), "quiet", optional=True)
        if trouble := self._status.trouble:
            return [Message(f"{trouble}.", "accent")]
        if you.seat is None:
            return self._round.messages(state._replace(optional=False))
        if self._bet_is_in:
            late = " for the next deal" if HIDDEN in self._view.dealer else ""
            first, *rest = self._round.messages(
                Message(f"You bet {dollars(you.bet)}{late}", "marked")
            )
        else:
            first, *rest = super()._messages()
        return [first, *rest] if self.busy else [first, *rest[:3], state, *rest[3:]]
