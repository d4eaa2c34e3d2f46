"""The way to every screen. Each is imported when it is first opened, for a quick first frame."""

from collections.abc import Callable
from datetime import date

from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.drills.exercises import Exercise
from termjack.game.solo.session import Solo
from termjack.game.updates import Signal, Update
from termjack.tui.screens.screen import Stack


def table(stack: Stack, solo: Solo, opening: list[Update]) -> None:
    from termjack.tui.screens.table import TableScreen

    stack.open(screen := TableScreen(stack, solo, opening))
    if Signal.JOINING in opening:
        screen.join()
    elif solo.is_new:
        screen.greet()


def shared(stack: Stack, solo: Solo, sit: Callable[[Rules], None]) -> None:
    from termjack.tui.screens.shared import SharedScreen

    stack.open(SharedScreen(stack, solo, solo.join(), sit))


def title(stack: Stack) -> None:
    from termjack.tui.screens.lobby import Title

    stack.open(Title(stack))


def lobby(stack: Stack, solo: Solo, sit: Callable[[Rules], None], join: Callable[[], None]) -> None:
    from termjack.tui.screens.lobby import Lobby

    stack.open(Lobby(stack, solo, sit, join))


def menu(stack: Stack, view: View) -> None:
    from termjack.tui.screens.menu import MainMenu

    stack.open(MainMenu(stack, view))


def chart(stack: Stack, view: View) -> None:
    from termjack.tui.screens.chart import ChartPage

    stack.open(ChartPage(stack, view))


def help_page(stack: Stack, rules: Rules) -> None:
    from termjack.tui.screens.text_pages import Help

    stack.open(Help(stack, rules))


def drill(stack: Stack, exercise: Exercise) -> None:
    from termjack.tui.screens.drills import ByTheCount, Counting, Strategy

    screen = {"count": Counting, "indices": ByTheCount}.get(exercise.kind, Strategy)
    stack.open(screen(stack, exercise))


def daily(stack: Stack, day: date | None = None) -> None:
    from termjack.game.daily.session import Daily
    from termjack.tui.screens.series import DailyPage

    stack.open(DailyPage(stack, Daily(stack.sitting, day)))


def lesson(stack: Stack) -> None:
    from termjack.tui.screens.series import LessonScreen

    stack.open(LessonScreen(stack))
