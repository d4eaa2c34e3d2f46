"""The shared table: the table screen, with the other players."""

from contextlib import suppress
from math import inf

from termjack.engine.cards import HIDDEN
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.steps import Moved
from termjack.errors import Refusal
from termjack.game.old_updates import TableStatus, Update
from termjack.game.scene import Note
from termjack.game.table import Ask, Say
from termjack.game.updates import Seated
from termjack.keys import GIVE_UP_KEY, MATCH_KEY, Action
from termjack.modes.friends.callboard import Call
from termjack.modes.shared.session import Shared
from termjack.text import shared as words
from termjack.tui.draw.seats.scene import SeatedScene, draw_seated
from termjack.tui.draw.seats.shared import places_at
from termjack.tui.draw.table.old_scene import draw_table
from termjack.tui.draw.table.status import result_signs
from termjack.tui.draw.widgets.keys import Controls, Key
from termjack.tui.screens.old_keymap import action_for
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.old_table import TableScreen
from termjack.tui.screens.places import Go
from termjack.tui.screens.remarks import COUNTDOWN, SAY, RemarkPicker
from termjack.tui.screens.stake import Stake
from termjack.tui.term.frame import Frame

_CALL_KEYS = {
    "invited": [Key(MATCH_KEY, "Play the match"), Key(GIVE_UP_KEY, "No thanks")],
    "called": [Key(MATCH_KEY, "Play the match")],
    "playing": [Key(MATCH_KEY, "Watch", optional=True)],
    "yours": [Key(MATCH_KEY, "Your match")],
    "over": [Key(MATCH_KEY, "Match", optional=True)],
}


class SharedScreen(TableScreen):
    """Adds the others' places, the feed, the clock, remarks and the call for a match."""

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        assert isinstance(self._session, Shared)
        self._status = self._session.status
        self._picker, self._is_arrival = RemarkPicker(), True
        self._call: Call | None = None
        self._last_result: Call | None = None  # until the next key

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

    def poll(self) -> None:
        super().poll()
        if self not in self.stack.screens or self.game.friends:
            return
        was, self._call = self._call, self.game.callboard.look()
        state = self._call.state if self._call else None
        if state == "invited" and not (was and was.state == state):
            self.stack.ring()
        if state == "over" and self._call != was and not self._is_arrival:
            self._last_result = self._call
        if (patience := self.game.callboard.timeout()) is not None:
            self._news_due = min(self._news_due or inf, self.stack.now + patience)
        if state == "yours" and self._is_arrival and self.stack.screens[-1] is self:
            with suppress(Refusal):  # a hand here comes first
                self.stack.go(Go.FRIENDS)
        self._is_arrival = False

    def type(self, char: str) -> bool:
        return (
            not self._picker.is_open and char not in (MATCH_KEY, GIVE_UP_KEY) and super().type(char)
        )

    def press(self, key: str) -> bool:
        self._last_result = None
        if self._picker.takes(key, lambda remark: self._do(Say(remark))):
            return True
        if key == MATCH_KEY:
            self._show(self._session.touch())
            self.stack.go(Go.FRIENDS)
        elif key == GIVE_UP_KEY and self._call and self._call.state == "invited":
            self.game.callboard.decline()
        elif self._bet_is_in and action_for(key, "bet") in (Action.OOPS, Action.ERASE):
            self._do(Ask.TAKE_BACK)
        else:
            if self._status.you.seat is None:  # one who has idled out of a seat may have it again
                self._show(self._session.touch())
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
            latest = [each for each in status.feed[-1:] if each.kind in ("left", "said")]
            said = [words.happening(entry, status.you.name) for entry in latest]
            feed_line = Note("".join(said), "quiet", optional=True)
            draw_table(frame, style, scene._replace(messages=[*scene.messages, feed_line]))
            return
        watching, keyframe = words.watching(status), scene.keyframe
        notes = [f"{note}, {watching}" for note in scene.top_bar.notes] if watching else []
        late = status.seconds is not None and status.seconds <= COUNTDOWN
        feed = [entry for entry in status.feed if keyframe.told or entry.kind != "won"]
        stake = scene.stake if scene.stake and self.rules.takes(scene.stake) else 0
        in_a_match = self._call.in_the_match if self._call else []
        seated = SeatedScene(
            keyframe=keyframe,
            top_bar=scene.top_bar._replace(notes=[*notes, *scene.top_bar.notes]),
            controls=scene.controls,
            messages=scene.messages,
            places=places_at(status, keyframe.view, keyframe.told, stake, in_a_match),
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
        if self._picker.is_open:
            return controls._replace(prompt=self._picker.keys, extras=[])
        if you.seat is None:
            controls = controls._replace(prompt=[Key("t", "Tables")], slots=controls.slots[-1:])
        elif self._bet_is_in:
            controls = controls._replace(prompt=[Key("o", "Take back"), Key("0-9", "Change")])
        state = self._call.state if self._call else "over"
        free = not self._session.why_not(Ask.PAUSE) and (self._status.others or state != "over")
        needed = [key for key in controls.prompt if not key.optional]
        calls = _CALL_KEYS[state] if free else []
        spare = [key for key in controls.prompt if key.optional]
        keys = [*calls, *needed] if state == "invited" else [*needed, *calls]
        return controls._replace(prompt=[*keys, SAY, *spare])

    def _messages(self) -> list[Note]:
        you = self._status.you
        state = Note(words.your_state(self._status), "quiet", optional=True)
        call = self._call_message()
        if trouble := self._status.trouble:
            return [Note(f"{trouble}.", "accent")]
        if you.seat is None:
            return [call, *self._round.messages(state._replace(optional=False))]
        if self._bet_is_in:
            late = " for the next deal" if HIDDEN in self._view.dealer else ""
            first, *rest = self._round.messages(Note(f"You bet {dollars(you.bet)}{late}", "marked"))
        else:
            first, *rest = super()._messages()
        if self.busy:
            return [first, *rest]
        if call.text and not call.optional and not self._view.deciding:
            is_busy = you.bet or (self._stake and not self._stake.is_empty)
            own = first._replace(tone="text", optional=True)
            return [call, Note(self.stack.remark, "accent"), *([own] if is_busy else [])]
        if call.text and not call.optional:
            call = call._replace(tone="accent")
            rest = [part._replace(optional=part.text != self.stack.remark) for part in rest]
        return [first, call, *rest[:3], state, *rest[3:]]

    def _call_message(self) -> Note:
        news = self._last_result or self._call
        if not news or (news.state == "over" and not self._last_result):
            return Note("")
        text = news.told(f"press {MATCH_KEY}", f"{GIVE_UP_KEY} to pass")
        if news.state == "invited":
            return Note(f"{text} {news.seconds}\xa0s left.", "marked")
        return Note(text, "accent", optional=True)
