"""The menu, behind which everything beyond the table stays."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from termjack.game.choices import DRILLS, PACES, Lesson
from termjack.game.game import Game
from termjack.profile.settings import Speed
from termjack.tui.draw.bar import Slot, draw_keys
from termjack.tui.screens.chart import ChartPage
from termjack.tui.screens.drills import drill_screen
from termjack.tui.screens.pages import History, Scores, Statistics, draw_title
from termjack.tui.screens.screen import BACK, Screen, pick
from termjack.tui.term.frame import Frame

Item = tuple[str, Callable[[], None]]


class Menu(Screen):
    def __init__(
        self, game: Game, stack: list[Screen], title: str, items: Callable[[], list[Item]]
    ):
        super().__init__(game, stack)
        self._title, self._items, self._at = title, items, 0

    def draw(self, frame: Frame) -> None:
        items = self._items()
        draw_title(frame, self._title, self.game.profile_name)
        frame.fill(1, frame.height - 1, "felt")
        step = 2 if frame.height > 2 * len(items) + 3 else 1
        top = (frame.height - step * (len(items) - 1)) // 2
        for index, (text, _) in enumerate(items):
            chosen = index == self._at
            line = f"{'►' if chosen else ' '} {index + 1}  {text}".ljust(34)
            frame.put(
                frame.width // 2 - 17, top + step * index, line, "chosen" if chosen else "felt"
            )
        keys = [
            Slot("", f"1-{len(items)}", "Choose"),
            Slot("", "Tab", "Back"),
            Slot("", "q", "Quit"),
        ]
        draw_keys(frame, frame.height - 1, keys)

    def press(self, key: str) -> None:
        items = self._items()
        picked = pick(key, self._at, len(items))
        if picked is not None:
            self._at = picked
        if key in BACK:
            self.close()
        elif key == "Enter" or (picked is not None and key.isdigit()):
            items[self._at][1]()


def main_menu(game: Game, stack: list[Screen]) -> Menu:
    settings = game.settings

    def change(name: str, value: object) -> None:
        setattr(settings, name, value)
        game.save()

    def next_speed() -> None:
        speeds = get_args(Speed)
        game.speed = speeds[(speeds.index(game.speed) + 1) % len(speeds)]
        change("speed", game.speed)

    def items() -> list[Item]:
        state = {True: "on", False: "off"}
        return [
            ("Statistics", lambda: Statistics(game, stack).open()),
            ("History", lambda: History(game, stack).open()),
            ("Scores", lambda: Scores(game, stack).open()),
            ("Strategy chart", lambda: ChartPage(game, stack).open()),
            ("Drills", Menu(game, stack, "Drills", drills).open),
            (f"Coach: {state[settings.coach]}", partial(change, "coach", not settings.coach)),
            (f"Hi-Lo count: {state[settings.count]}", partial(change, "count", not settings.count)),
            (f"Speed: {game.speed}", next_speed),
        ]

    def start(kind: str, pace: float = 0) -> None:
        drill_screen(game, stack, Lesson(game.rules, kind, pace)).open()

    def drills() -> list[Item]:
        return [
            *((f"Strategy: {kind}", partial(start, kind)) for kind in DRILLS if kind != "count"),
            *((f"Counting: {name}", partial(start, "count", pace)) for name, pace in PACES.items()),
        ]

    return Menu(game, stack, "Menu", items)
