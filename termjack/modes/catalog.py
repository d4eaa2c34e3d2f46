"""Everywhere that a player can go, in the menu's order. Line mode's help lists them too."""

from termjack.game.game import Entry
from termjack.modes.drills.exercises import USAGE

_IN = "termjack.modes"
PLAY, LEARN, RECORDS = "Play", "Learn", "Records"

ENTRIES = (
    Entry(
        "nights", "n", "Night shift", PLAY, f"{_IN}.shift.lobby:start",
        about="list the night shift's levels and decks",
        tile=f"{_IN}.shift.progress:tile", leaves=True,
    ),
    Entry(
        "shift", "", "A shift", "", f"{_IN}.shift.session:start",
        about="build a pipeline and last until morning; add tonight, a level or a deck",
        leaves=True,
    ),
    Entry(
        "filters", "", "Filters met", "", f"{_IN}.shift.lobby:met_page",
        about="the shift's filters and daemons that you have met",
    ),
    Entry(
        "tables", "t", "Tables", PLAY, f"{_IN}.solo.lobby:start",
        about="list the tables; table NAME sits at one",
        tile=f"{_IN}.solo.lobby:tile", leaves=True, other_words=["table"],
    ),
    Entry(
        "tour", "u", "The tour", PLAY, f"{_IN}.match.tour_map:TourMap",
        about="list the stops of the tour",
        tile=f"{_IN}.match.progress:tile",
    ),
    Entry(
        "match", "", "A match", "", f"{_IN}.match.session:start",
        about="five minutes against computer rivals; add a stop's number to choose it",
        leaves=True,
    ),
    Entry(
        "daily", "a", "The daily", PLAY, f"{_IN}.daily.session:start_daily",
        about="today's twenty hands; add a past date, as YYYY-MM-DD, to practise it",
        tile=f"{_IN}.daily.streaks:tile", leaves=True,
    ),
    Entry(
        "join", "s", "Shared table", PLAY, f"{_IN}.shared.session:start",
        about="sit at the shared table",
        tile=f"{_IN}.shared.players:tile", leaves=True, other_words=["shared"],
    ),
    Entry("who", "", "Who", "", f"{_IN}.shared.session:who_page", "who is at the shared table"),
    Entry("alone", "", "Play alone", "", f"{_IN}.solo.session:start", leaves=True),

    Entry(
        "lesson", "l", "Lesson", LEARN, f"{_IN}.lesson.session:start",
        about="learn to play", leaves=True,
    ),
    Entry("drills", "5", "Drills", LEARN, f"{_IN}.drills.menu:DrillMenu", leaves=True),
    Entry("drill", "", "Drill", "", f"{_IN}.drills.menu:start", USAGE, leaves=True),
    Entry(
        "chart", "4", "Strategy chart", LEARN, "termjack.game.chart_page:ChartPage",
        about="what the chart says for this hand; also chart all, and chart indices",
    ),
    Entry(
        "twist", "w", "Today's twist", LEARN, f"{_IN}.daily.session:start_twist",
        about="ten more, with one odd rule or shoe; it takes a date too", leaves=True,
    ),
    Entry(
        "rules", "", "Rules", "", "termjack.game.help:RulesPage",
        about="this table's rules and house edge",
    ),

    Entry(
        "stats", "1", "Statistics", RECORDS, f"{_IN}.records.pages:Statistics",
        about="statistics; stats NAME for one table",
    ),
    Entry(
        "history", "2", "History", RECORDS, f"{_IN}.records.pages:History",
        about="the last 10 rounds; history 30 for more",
    ),
    Entry(
        "scores", "3", "Scores", RECORDS, f"{_IN}.records.pages:Scores",
        about="the players' ranking",
    ),
    Entry(
        "calendar", "c", "Calendar", RECORDS, f"{_IN}.daily.calendar:CalendarPage",
        about="this month's dailies and twists; add YYYY-MM for another",
    ),
    Entry(
        "feats", "f", "Feats", RECORDS, f"{_IN}.records.pages:feats",
        about="what you have done, and what is left",
    ),

    Entry("menu", "", "Menu", "", f"{_IN}.menu.main:MainMenu"),
    Entry("save", "r", "Try saving again", "", f"{_IN}.menu.main:save_again"),
)  # fmt: skip
