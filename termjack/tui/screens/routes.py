"""The screen for each place. Each is imported when it is first wanted, for a quick first frame."""

from importlib import import_module

from termjack.game.game import Game
from termjack.tui.screens.places import (
    Go,
    Place,
    ToCalendar,
    ToChart,
    ToDaily,
    ToDrill,
    ToHelp,
    ToMatch,
    ToMenu,
    ToResult,
)
from termjack.tui.screens.screen import Screen, Stack

# A module here, and what makes the screen from the stack and any value that was asked with.
_SCREENS = {
    Go.TABLE: ("table", "TableScreen"),
    Go.SHARED: ("shared", "SharedScreen"),
    Go.TITLE: ("lobby", "Title"),
    Go.LOBBY: ("lobby", "Lobby"),
    Go.LESSON: ("lesson", "LessonScreen"),
    Go.TOUR: ("tour", "TourMap"),
    Go.FRIENDS: ("friends", "FriendsScreen"),
    Go.STATISTICS: ("text_pages", "Statistics"),
    Go.HISTORY: ("text_pages", "History"),
    Go.SCORES: ("text_pages", "Scores"),
    Go.FEATS: ("text_pages", "Feats"),
    Go.PAIRING: ("pairing", "PairingPage"),
    ToHelp: ("text_pages", "Help"),
    ToMenu: ("menu", "MainMenu"),
    ToChart: ("chart", "ChartPage"),
    ToDaily: ("daily", "open_daily"),
    ToCalendar: ("calendar", "CalendarPage"),
    ToDrill: ("drills", "open_drill"),
    ToMatch: ("match", "MatchScreen"),
    ToResult: ("tour", "ResultPage"),
}


def first_places(game: Game) -> list[Place]:
    return [Go.TABLE, Go.LOBBY, Go.TITLE] if game.is_new else [Go.TABLE]


def screen_for(stack: Stack, place: Place) -> Screen:
    """Raises Refusal where the player cannot go there now."""
    if place is Go.TABLE and stack.game.table is not stack.game.solo:
        place = Go.SHARED
    module, name = _SCREENS[place if isinstance(place, Go) else type(place)]
    make = getattr(import_module(f"termjack.tui.screens.{module}"), name)
    screen: Screen = make(stack) if isinstance(place, Go) else make(stack, *place)
    return screen
