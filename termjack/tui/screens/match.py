"""A match on the tour."""

from termjack.game.old_session import allowed
from termjack.game.old_updates import Update
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.game.updates import Signal
from termjack.keys import GIVE_UP_KEY, Action
from termjack.modes.match.updates import Acted, BetHint, HandBegun, MoveHint
from termjack.text import match as words
from termjack.text.differences import old_what_differs
from termjack.tui.draw.widgets.keys import Controls, Key
from termjack.tui.screens import old_controls as controls
from termjack.tui.screens.in_turns import ELSEWHERE, InTurnsScreen
from termjack.tui.screens.old_keymap import action_for
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.places import ToResult
from termjack.tui.screens.session import DEALING_KEYS

_STAKING = (Action.TYPE, Action.MORE, Action.LESS, Action.ALL_IN)
_LEAVE, _GIVE_UP = Key("Tab", "Map"), Key(GIVE_UP_KEY, "Give up")


class MatchScreen(InTurnsScreen):
    """Adds hints, tips and giving up. The session is at the player's turn, or a hand's end."""

    def __init__(self, stack: Stack, stop: int | None) -> None:
        self._match = stack.game.match(stop)
        super().__init__(stack, self._match)
        self._hint: BetHint | MoveHint | Signal | None = None
        self._giving_up = False

    def update(self, update: Update) -> None:
        if isinstance(update, BetHint | MoveHint) or update is Signal.THINKING:
            self._hint = update
        elif isinstance(update, HandBegun | Acted):
            self._hint = None
        super().update(update)

    def type(self, char: str) -> bool:
        is_amount = self._stake and self._stake.typed and self._stake.amount_or_none() is not None
        asks = is_amount and action_for(char.lower(), "bet") is Action.HINT
        return not (asks or self._giving_up) and super().type(char)

    def press(self, key: str) -> bool:
        action, result = action_for(key, self._mode), self._match.result
        if self._giving_up:
            self._giving_up = False
            if key == "y":
                self._do(Ask.GIVE_UP)
                self._show_result()
        elif key in ("Tab", "Esc") or action is Action.TOUR:
            if result:
                self._show_result()
            else:
                self.close()
        elif key == GIVE_UP_KEY:
            self._session.check(Ask.GIVE_UP)
            self._giving_up = True
        elif action in ELSEWHERE:
            return False
        elif self._hand_is_over and key in DEALING_KEYS:
            watches = key != "Enter" and Ask.NEXT in allowed(self._offers)
            if watches or not result:
                self._do(Ask.NEXT)
            else:
                self._show_result()
            self.stack.latch()
        elif self._hand_is_over and action in _STAKING and not result:
            self._do(Ask.NEXT)
            self.skip()
            return super().press(key)
        else:
            return super().press(key)
        return True

    def _show_result(self) -> None:
        assert self._match.result
        self.replace_with(ToResult(self._match.result))

    def _controls(self) -> Controls:
        view, result = self._view, self._match.result
        if self.busy or not self._hand_is_over:
            offered = self._controls_in_a_hand(Key("i", "Hint"))
        elif not result:
            offered = controls.onward(view, "Next hand")
        elif Ask.NEXT in allowed(self._offers):
            offered = controls.onward(view, "Watch the next hand")
            offered = offered._replace(prompt=[*offered.prompt, Key("Enter", "Your result")])
        else:
            offered = controls.onward(view, "Your result")
        if self._giving_up:
            offered = offered._replace(prompt=[Key("y", "Give up"), Key("n", "Play on")])
        own = [_LEAVE, _GIVE_UP] if self.stack.size.width >= 70 and not result else [_LEAVE]
        return offered._replace(extras=[*own, *offered.extras[1:]])

    def _messages(self) -> list[Note]:
        if self._giving_up:
            return [Note(words.GIVE_UP, "marked")]
        if self._hint and not self.stack.remark:
            return self._hint_messages(self._hint)
        seen, room = self._seen, 2 * min(self.stack.size.width - 8, 70)
        tip = words.tip(seen, "Press i") if self._match.is_first else ""
        rules = old_what_differs(self.rules, room=room) if self._stake and seen.hand == 1 else ""
        return self._told(
            [Note(words.warning(seen) or tip, "accent"), Note(rules, "quiet", optional=True)]
        )

    def _hint_messages(self, hint: BetHint | MoveHint | Signal) -> list[Note]:
        if isinstance(hint, BetHint):
            best, *others = words.bet_chances(hint)
            typed = self._stake if self._stake and not self._stake.is_empty else None
            return [
                Note(f"Stake {typed.text}" if typed else "", "marked"),
                Note(best, "accent" if typed else "marked"),
                *(Note(line, optional=bool(index or typed)) for index, line in enumerate(others)),
                Note(words.BETS_NOTE, "quiet", optional=True),
            ]
        if isinstance(hint, MoveHint):
            best, *others = words.move_chances(hint)
            return [
                Note(f"{best} to win the match", "marked"),
                Note(words.against_the_chart(hint), "accent"),
                Note("; ".join(others)),
            ]
        return [Note("Working out the odds...", "quiet")]
