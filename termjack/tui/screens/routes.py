"""The screen for each place."""

from typing import assert_never

from termjack.game.drills.exercises import Exercise
from termjack.game.game import Game
from termjack.game.shared.session import Shared
from termjack.tui.screens import chart, daily, drills, lesson, lobby, menu, text_pages
from termjack.tui.screens.places import Go, Place, ToChart, ToDaily, ToHelp, ToMenu
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.screens.shared import SharedScreen
from termjack.tui.screens.table import TableScreen

_PLAIN: dict[Go, type[Screen]] = {
    Go.TITLE: lobby.Title,
    Go.LOBBY: lobby.Lobby,
    Go.LESSON: lesson.LessonScreen,
    Go.STATISTICS: text_pages.Statistics,
    Go.HISTORY: text_pages.History,
    Go.SCORES: text_pages.Scores,
    Go.FEATS: text_pages.Feats,
}


def first_places(game: Game) -> list[Place]:
    return [Go.TABLE, Go.LOBBY, Go.TITLE] if game.is_new else [Go.TABLE]


def screen_for(stack: Stack, place: Place) -> Screen:
    """Raises Refusal where the player cannot go there now."""
    game = stack.game
    match place:
        case Go.TABLE if isinstance(game.table, Shared):
            return SharedScreen(stack, game.table)
        case Go.TABLE:
            return TableScreen(stack, game.table)
        case Go():
            return _PLAIN[place](stack)
        case ToMenu(view):
            return menu.MainMenu(stack, view)
        case ToChart(view):
            return chart.ChartPage(stack, view)
        case ToHelp(rules):
            return text_pages.Help(stack, rules)
        case ToDaily(day):
            return daily.DailyPage(stack, game.daily(day))
        case Exercise():
            game.pause()
            return drills.screen_for(stack, place)
        case _:
            assert_never(place)
