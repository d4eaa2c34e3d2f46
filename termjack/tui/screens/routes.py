"""The screen for each place. Each is imported when it is first wanted, for a quick first frame."""

from importlib import import_module

from termjack.game.coaching.chart_page import ChartPage
from termjack.game.old_game import Game
from termjack.tui.screens.old_screen import Screen, Stack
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
)

# A module here, and what makes the screen from the stack and any value that was asked with.
_SCREENS = {
    Go.TABLE: ("old_table", "TableScreen"),
    Go.SHARED: ("shared", "SharedScreen"),
    Go.TITLE: ("lobby", "Title"),
    Go.LOBBY: ("lobby", "Lobby"),
    Go.PAIRING: ("pairing", "PairingPage"),
    ToHelp: ("text_pages", "Help"),
    ToMenu: ("menu", "MainMenu"),
}


def first_places(game: Game) -> list[Place]:
    return [Go.TABLE, Go.LOBBY, Go.TITLE] if game.is_new else [Go.TABLE]


def screen_for(stack: Stack, place: Place) -> Screen:
    """Raises Refusal where the player cannot go there now."""
    words = {Go.STATISTICS: "stats", Go.HISTORY: "history", Go.SCORES: "scores", Go.FEATS: "feats"}
    words |= {Go.LESSON: "lesson", Go.TOUR: "tour"}
    if place is Go.FRIENDS:
        return stack.game.with_friends() and None
    if isinstance(place, ToMatch):
        return stack.game.match(place.stop) and None
    if isinstance(place, Go) and place in words:
        return stack.game.go(words[place])
    if isinstance(place, ToChart):
        return stack.game.open(ChartPage(stack.game, "", place.view))
    if isinstance(place, ToDrill):
        from termjack.modes.drills.menu import open_drill

        return open_drill(stack.game, place.exercise)
    if isinstance(place, ToDaily):
        return stack.game.go("twist" if place.twist else "daily", str(place.day or ""))
    if isinstance(place, ToCalendar):
        return stack.game.go("calendar")
    if place is Go.TABLE and stack.game.table is not stack.game.solo:
        place = Go.SHARED
    module, name = _SCREENS[place if isinstance(place, Go) else type(place)]
    make = getattr(import_module(f"termjack.tui.screens.{module}"), name)
    screen: Screen = make(stack) if isinstance(place, Go) else make(stack, *place)
    return screen
