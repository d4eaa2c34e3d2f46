"""The menu, behind which everything beyond the table stays."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from termjack.engine.view import View
from termjack.game.exercises import PACES, STRATEGY_KINDS, Exercise
from termjack.profile.settings import Colours, Speed
from termjack.tui.draw.bar import Slot, draw_keys
from termjack.tui.screens import routes
from termjack.tui.screens.keymap import BACK, is_digit, pick
from termjack.tui.screens.pages import History, Scores, Statistics, draw_title
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.term.frame import Frame


class Item(NamedTuple):
    text: str
    choose: Callable[[], None]


class Menu(Screen):
    title = ""
    _at = 0

    def items(self) -> list[Item]:
        raise NotImplementedError

    def draw(self, frame: Frame) -> None:
        items = self.items()
        draw_title(frame, self.title, self.sitting.profile_name)
        frame.fill(1, frame.height - 1, "felt")
        step = 2 if frame.height > 2 * len(items) + 3 else 1
        top = (frame.height - step * (len(items) - 1)) // 2
        for index, (text, _) in enumerate(items):
            chosen = index == self._at
            line = f"{'►' if chosen else ' '} {(index + 1) % 10}  {text}".ljust(34)
            frame.put(
                frame.width // 2 - 17, top + step * index, line, "chosen" if chosen else "felt"
            )
        keys = [
            Slot("", f"1-{len(items)}", "Choose"),
            Slot("", "Tab", "Back"),
            Slot("", "q", "Quit"),
        ]
        draw_keys(frame, frame.height - 1, keys)

    def press(self, key: str) -> bool:
        items = self.items()
        picked = pick(key, self._at, len(items))
        if picked is not None:
            self._at = picked
        if key in BACK:
            self.close()
        elif key == "Enter" or (picked is not None and is_digit(key)):
            items[self._at].choose()
        return key in (*BACK, "Enter") or picked is not None


class MainMenu(Menu):
    title = "Menu"

    def __init__(self, stack: Stack, view: View) -> None:
        super().__init__(stack)
        self._view = view

    def items(self) -> list[Item]:
        stack, settings, change = self.stack, self.sitting.settings, self.sitting.change
        state = {True: "on", False: "off"}
        speeds = get_args(Speed)
        next_speed = speeds[(speeds.index(settings.speed) + 1) % len(speeds)]
        items = [
            Item("Statistics", lambda: stack.open(Statistics(stack))),
            Item("History", lambda: stack.open(History(stack))),
            Item("Scores", lambda: stack.open(Scores(stack))),
            Item("Strategy chart", lambda: routes.chart(stack, self._view)),
            Item("Drills", lambda: stack.open(DrillMenu(stack))),
            Item(f"Coach: {state[settings.coach]}", lambda: change(coach=not settings.coach)),
            Item(f"Hi-Lo count: {state[settings.count]}", lambda: change(count=not settings.count)),
            Item(f"Speed: {settings.speed}", lambda: change(speed=next_speed)),
            Item("Look", lambda: stack.open(LookMenu(stack))),
        ]
        if not self.sitting.saving and not self.sitting.practice:
            items.append(Item("Try saving again", self.sitting.save_again))
        return items


class LookMenu(Menu):
    title = "Look"

    def items(self) -> list[Item]:
        settings, change = self.sitting.settings, self.sitting.change
        depths = get_args(Colours)
        next_depth = depths[(depths.index(settings.colours) + 1) % len(depths)]
        return [
            Item(
                f"ASCII: {'on' if settings.ascii else 'off'}",
                lambda: change(ascii=not settings.ascii),
            ),
            Item(f"Colours: {settings.colours}", lambda: change(colours=next_depth)),
        ]


class DrillMenu(Menu):
    title = "Drills"

    def items(self) -> list[Item]:
        exercises = {f"Strategy: {kind}": Exercise(self.rules, kind) for kind in STRATEGY_KINDS}
        for name, pace in PACES.items():
            exercises[f"Counting: {name}"] = Exercise(self.rules, "count", pace=pace)
        return [
            Item(text, partial(routes.drill, self.stack, exercise))
            for text, exercise in exercises.items()
        ]
