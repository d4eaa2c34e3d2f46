"""The screen for a run of hands with no betting."""

from collections.abc import Sequence

from termjack.engine.moves import Move
from termjack.game.old_session import SetHands, allowed
from termjack.game.scene import Header, Note
from termjack.game.table import Ask
from termjack.keys import Action
from termjack.profile.sitting import RESULTS_SHOWN
from termjack.tui.draw.table.old_scene import Scene, draw_table
from termjack.tui.draw.widgets.keys import Controls
from termjack.tui.draw.widgets.page import BACK
from termjack.tui.screens import old_controls as controls
from termjack.tui.screens import old_keymap as keymap
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.session import DEALING_KEYS, SessionScreen
from termjack.tui.term.frame import Frame


class SetHandsScreen(SessionScreen):
    """What the screens of the daily and the lesson have in common."""

    is_away = True
    _last_label = "Done"  # for the key after the last hand

    def __init__(self, stack: Stack, hands: SetHands) -> None:
        dealt = [] if hands.deciding else hands.do(Ask.NEXT)
        super().__init__(stack, hands)
        self._hands = hands
        self._show(dealt)

    @property
    def _shows_unseen(self) -> bool:
        return False

    def press(self, key: str) -> bool:
        view = self._view
        action = keymap.action_for(key, "insurance" if view.phase == "insurance" else "play")
        if key in ("Tab", "Esc"):
            self.close()
        elif view.deciding and isinstance(action, Move):
            self._do(action)
        elif view.deciding or key not in DEALING_KEYS:
            return (view.deciding or action is not Action.HINT) and self._look(action)
        elif Ask.NEXT in allowed(self._offers):
            self._do(Ask.NEXT)
            self.stack.latch()
        else:
            self.finish()
            self.stack.latch()
        return True

    def finish(self) -> None:
        """The last result has been seen."""
        self.close()

    def _controls(self) -> Controls:
        keyframe = self._round.keyframe
        label = "Next hand" if Ask.NEXT in allowed(self._offers) else self._last_label
        offered = controls.playing(keyframe.view, self._offers_shown)
        if keyframe.told and not keyframe.view.deciding:
            offered = controls.onward(keyframe.view, label)
        return offered._replace(extras=[BACK, *offered.extras[1:]])

    def draw_round(
        self, frame: Frame, top_bar: Header, messages: Sequence[Note], results: Sequence[int]
    ) -> None:
        scene = Scene(
            keyframe=self._round.keyframe,
            top_bar=top_bar,
            controls=self._flash.shown_on(self._controls()),
            messages=messages,
            as_text=self.profile.settings.display == "text",
            has_shoe=False,
            shows_unseen=self._shows_unseen,
            results=results[-RESULTS_SHOWN:],
        )
        draw_table(frame, self.style, scene)
