"""Everywhere that a player can go, in the menu's order. Line mode's help lists them too."""

from termjack.game.game import LEARN, MAIN, RECORDS, Entry
from termjack.modes.drills.exercises import USAGE

_IN = "termjack.modes"

ENTRIES = (
    Entry(
        "nights", "n", "Night shift", MAIN, f"{_IN}.shift.lobby:start",
        about="list the shift's levels and decks, or go to a first or open shift",
        tile=f"{_IN}.shift.progress:tile", leaves=True,
    ),
    Entry(
        "shift", "", "A shift", "", f"{_IN}.shift.session:start",
        about="build a pipeline and get to bed early; add tonight, a date, a level or a deck",
        leaves=True, other_words=["night"], is_a_game=True,
    ),
    Entry(
        "filters", "", "Filters met", "", f"{_IN}.shift.lobby:met_page",
        about="the shift's filters and daemons that you have met",
    ),
    Entry(
        "report", "", "Report", "", f"{_IN}.shift.report_page:ReportPage",
        about="your last night's report; add a number for another",
    ),
    Entry(
        "replay", "", "Replay", "", f"{_IN}.shift.replay:start",
        about="step through your last night; add a number, or a name and any date",
    ),
    Entry(
        "spectate", "", "Watch", "", f"{_IN}.shift.watching:start",
        about="watch a night that is being played; add a name", other_words=["watch"],
    ),
    Entry(
        "daily", "a", "The daily", MAIN, f"{_IN}.daily.session:start_daily",
        about="today's twenty hands; add a past date, as YYYY-MM-DD, to practise it",
        tile=f"{_IN}.daily.streaks:tile", leaves=True, is_a_game=True,
    ),
    Entry(
        "twist", "w", "Daily twist", MAIN, f"{_IN}.daily.session:start_twist",
        about="ten more, with one odd rule or shoe; it takes a date too",
        leaves=True, is_a_game=True,
    ),
    Entry(
        "tour", "u", "The tour", MAIN, f"{_IN}.match.tour_map:TourMap",
        about="list the stops of the tour",
        tile=f"{_IN}.match.progress:tile",
    ),
    Entry(
        "match", "", "A match", "", f"{_IN}.match.session:start",
        about="six hands against computer rivals; add a stop's number to choose it",
        leaves=True, is_a_game=True,
    ),
    Entry(
        "tables", "t", "Tables", MAIN, f"{_IN}.solo.lobby:start",
        about="list the tables; table NAME sits at one",
        tile=f"{_IN}.solo.lobby:tile", leaves=True, other_words=["table"],
    ),
    Entry(
        "join", "s", "Shared table", MAIN, f"{_IN}.shared.session:start",
        about="sit at the shared table",
        tile=f"{_IN}.shared.players:tile", leaves=True, other_words=["shared"],
    ),
    Entry("rematch", "", "Rematch", "", f"{_IN}.shared.session:rematch", leaves=True),
    Entry("who", "", "Who", "", f"{_IN}.shared.session:who_page", "who is at the shared table"),
    Entry("alone", "", "Play alone", "", f"{_IN}.solo.session:start", leaves=True),

    Entry("learn", "l", "Learn", MAIN, f"{_IN}.drills.menu:LearnMenu"),
    Entry(
        "lesson", "l", "Lesson", LEARN, f"{_IN}.lesson.session:start",
        about="learn to play", leaves=True, is_a_game=True,
    ),
    Entry("drills", "", "Drills", "", f"{_IN}.drills.menu:DrillList", leaves=True),
    Entry("drill", "", "Drill", "", f"{_IN}.drills.menu:start", USAGE, leaves=True, is_a_game=True),
    Entry(
        "chart", "g", "Strategy chart", LEARN, "termjack.game.chart_page:ChartPage",
        about="what the chart says for this hand; also chart all, and chart indices",
    ),
    Entry(
        "rules", "", "Rules", "", "termjack.game.help:RulesPage",
        about="this table's rules and house edge",
    ),

    Entry("records", "r", "Records", MAIN, f"{_IN}.records.tabs:Records"),
    Entry(
        "stats", "s", "Statistics", RECORDS, f"{_IN}.records.pages:Statistics",
        about="statistics; stats NAME for one table",
    ),
    Entry(
        "history", "h", "History", RECORDS, f"{_IN}.records.pages:History",
        about="the last 10 rounds; history 30 for more",
    ),
    Entry(
        "reports", "i", "Nights", RECORDS, f"{_IN}.shift.night_list:NightList",
        about="list your latest nights",
    ),
    Entry(
        "scores", "o", "Scores", RECORDS, f"{_IN}.records.scores_page:Scores",
        about="the players' rankings; add shift or week, and any date, for that one",
    ),
    Entry(
        "calendar", "c", "Calendar", RECORDS, f"{_IN}.records.calendar:CalendarPage",
        about="this month's dailies, twists and shifts; add YYYY-MM for another",
    ),
    Entry(
        "feats", "f", "Feats", RECORDS, f"{_IN}.records.pages:feats",
        about="what you have done, and what is left",
    ),

    Entry(
        "settings", "e", "Settings", MAIN, f"{_IN}.menu.settings:SettingsMenu",
        about="say which of the following are on",
    ),
    Entry("menu", "", "Menu", "", f"{_IN}.menu.main:MainMenu"),
    Entry("save", "g", "Try saving again", "", f"{_IN}.menu.main:save_again"),
)  # fmt: skip
