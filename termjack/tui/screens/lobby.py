"""The title, and the choice of table and display."""

from collections.abc import Callable

from termjack.engine.rules import Rules
from termjack.game.solo import Solo
from termjack.profile.settings import Display
from termjack.tui.draw.bar import Slot, draw_keys
from termjack.tui.draw.cards import LARGE, MEDIUM, draw_hand
from termjack.tui.screens.keymap import BACK, pick
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.term.frame import Frame, fitting
from termjack.words.rulebook import main_rules
from termjack.words.text import fold

_DISPLAYS: dict[str, Display] = {"F1": "cards", "c": "cards", "F5": "text", "x": "text"}


class Title(Screen):
    def draw(self, frame: Frame) -> None:
        frame.fill(0, frame.height - 1, "felt")
        size = LARGE if frame.height >= 22 else MEDIUM
        y = (frame.height - size.height - 6) // 2
        draw_hand(frame, 0, frame.width, y, ["AS", "JS"], size)
        frame.centre(y + size.height + 1, "t e r m j a c k", "gold")
        frame.centre(y + size.height + 2, "Blackjack in the terminal", "felt")
        frame.centre(y + size.height + 3, "Cards look broken? Press a", "felt")
        credit = "After Jack Pritchard's Amiga game and Brian Stein's for the TI-85"
        frame.centre(y + size.height + 4, fitting(frame.width - 2, credit, ""), "felt-print")
        draw_keys(
            frame,
            frame.height - 1,
            [Slot("", "Enter", "Start"), Slot("", "?", "Help"), Slot("", "q", "Quit")],
        )

    def press(self, key: str) -> bool:
        if key == "a":
            self.sitting.change(ascii=not self.sitting.settings.ascii)
        else:
            self.close()
        return True


class Lobby(Screen):
    def __init__(self, stack: Stack, solo: Solo, sit: Callable[[Rules], None]) -> None:
        super().__init__(stack)
        self._tables, self._sit, self._must_choose = solo.tables(), sit, solo.is_new
        names = [rules.name for rules in self._tables]
        self._at = names.index(solo.rules.name) if solo.rules.name in names else 0

    def draw(self, frame: Frame) -> None:
        roomy = frame.height >= 3 * len(self._tables) + 5 and frame.wide
        step, x = (3, frame.width // 2 - 35) if roomy else (1, max(1, frame.width // 2 - 19))
        bottom = frame.height - (1 if frame.wide else 2)
        frame.fill(0, bottom, "felt")
        y = max(0, frame.height - 7 - step * len(self._tables) + 2 * roomy) // 2
        frame.put(x + 2, y, "Choose a table", "gold")
        y += 1 + roomy
        for index, rules in enumerate(self._tables):
            chosen = index == self._at
            name = f"{'►' if chosen else ' '} {index + 1}  {rules.title[:24]} "
            after = frame.put(x, y, name.ljust(22), "chosen" if chosen else "felt-strong")
            if roomy:
                frame.put(after + 2, y, main_rules(rules)[1], "felt-print")
                frame.put(x + 5, y + 1, rules.about[: frame.width - x - 6], "felt")
            y += step
        if not roomy:
            for down, line in enumerate(
                fold(self._tables[self._at].about, frame.width - x - 1)[:2]
            ):
                frame.put(x, y + 1 + down, line, "felt")
        keys = [
            Slot("", f"1-{len(self._tables)}", "Table"),
            Slot("", "Enter", f"Sit down, with {self.sitting.settings.display}"),
            Slot("", "F1 c", "Cards"),
            Slot("", "F5 x", "Text"),
            Slot("", "q", "Quit"),
        ]
        draw_keys(frame, bottom, keys)

    def press(self, key: str) -> bool:
        if (picked := pick(key, self._at, len(self._tables))) is not None:
            self._at = picked
        elif key == "Enter" or key in _DISPLAYS or (key in BACK and self._must_choose):
            if key in _DISPLAYS:
                self.sitting.change(display=_DISPLAYS[key])
            self._sit(self._tables[self._at])
            self.close()
            if key == "F5":  # held, it would leave the calculator's table
                self.stack.latch()
        elif key in BACK:
            self.close()
        else:
            return False
        return True
