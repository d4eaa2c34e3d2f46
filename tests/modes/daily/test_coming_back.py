"""The twist's screens, the calendar, and a streak that was lost."""

import re
from datetime import date, timedelta

import pytest

from termjack.engine.cards import counts_by_value
from termjack.game.coaching.chart_cache import all_indices
from termjack.game.coaching.charts import index_cells
from termjack.game.table import Ask
from termjack.modes.daily.twists import twist_on
from termjack.profile import dates
from termjack.profile.open_profile import OpenProfile
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.store.paths import profile
from termjack.store.tables.loading import load_table
from termjack.text.layout import signed
from tests.support.dailies import open_daily, play_hands
from tests.support.drivers import run
from tests.support.marks import first_quick
from tests.support.player import Player
from tests.support.setups import resume

SIZES = pytest.mark.parametrize("size", first_quick((40, 12), (80, 24)))
TODAY = date(2026, 12, 25)
AXIS = re.compile(" *".join(f"({label})" for label in [*"A23456789", "10|T"]))


def enter(costs, last=TODAY, twist=False):
    """Finished days, ending with this one. None is a day that was missed."""
    results = Results(profile(), TWIST if twist else DAILY)
    for back, cost in enumerate(reversed(costs)):
        if cost is not None:
            path, data = results.record(last - timedelta(back), DailyTry(True, [], cost))
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)


def returning(size=(80, 24)):
    opened = OpenProfile.open(profile())
    opened.change(speed="instant")
    opened.player.presence = "left"
    return Player(opened, size)


def bar_over(player, span):
    """Its height in half rows, above this place in the screen's text."""
    y, x = divmod(span[0], player.stack.size.width + 1)
    cells = [row[x] for row in player.frame().rows[1:y]]
    return sum(2 * look.reverse + (char == "▄") for char, look in cells)


def on_a_day_of(name, clock):
    day = next(d for n in range(20) if twist_on(d := TODAY + timedelta(n)).name == name)
    clock(str(day))
    return twist_on(day)


@SIZES
def test_the_twist_is_offered_when_the_daily_ends_and_has_its_own_review(clock, size):
    twist = on_a_day_of("many tens", clock)
    play_hands(open_daily())
    player = returning(size).press("a").see("Enter Twist")
    player.wait_until(lambda: "with a twist?" in player.text or not player.press("j"))
    player.press("w")
    player.see(twist.line, "1 of 10")
    for _ in range(10):
        player.wait(1).press("s").wait(1).press(" ")
    player.see("You gave away", twist.name)
    player.wait_until(lambda: twist.line in " ".join(player.text.split()) or not player.press("j"))
    assert set(player.game.last_words) == {"daily", "twist"}
    assert "with a twist?" not in player.go_back().see("The daily", "w Twist").text
    player.press("\t\tronnnnnn").see("default (you)")


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (60, 20), (120, 40)])
def test_what_is_left_of_the_shoe_shows_and_follows_the_cards(clock, size):
    on_a_day_of("few tens", clock)
    player = returning(size).press("\tw")
    counts = counts_by_value(player.game.sessions[-1].view().unseen)
    numbers = iter(sorted(int(n) for n in re.findall(r"(?<![$F\d])\d+", player.text)))
    assert all(count in numbers for count in sorted(counts))
    bars = [bar_over(player, label) for label in AXIS.search(player.text).regs[1:]]
    by_count = [bar for _, bar in sorted(zip(counts, bars, strict=True))]
    assert by_count == sorted(bars) and min(bars) < max(bars)
    assert not AXIS.search(player.press("s").text)


@SIZES
def test_the_calendar_shows_each_day_and_opens_a_past_one(clock, size):
    enter([0, 0, 0, None, 12_50, 0], last=TODAY - timedelta(1))
    player = returning(size).press("\trc").see("daily", "2026", "Streak: 2 days (best 3)")
    player.see("19* 20*", "23+ 24*", "►25", "still to play").press("\x1b[D" * 2)
    player.see("gave away $12.50").tap(["\x1b[C"] * 9, apart=1).see("►25").press("k" * 4)
    player.see("daily 2026-11").press("n").see("twist 2026-11", "Streak: 0 days").press("\r").see(
        "Practice 2026-11-27"
    )
    player.press("\t").see("practised")


@SIZES
def test_a_lost_streak_is_mentioned_once(clock, size):
    enter([0] * 5, last=TODAY - timedelta(3))
    returning(size).see("5 days of the daily in a row was a good run").game.end()
    again = returning().see("daily waits")
    assert "good run" not in again.text + again.press("a").text


@SIZES
@pytest.mark.parametrize("name", ["ties lose", "few tens"])
def test_a_lost_streak_of_twists_is_mentioned_before_the_first_hand(clock, name, size):
    twist = on_a_day_of(name, clock)
    enter([0] * 5, last=dates.today() - timedelta(3), twist=True)
    player = returning(size).press("\tw").see("5 days of the twist", "can start today", "Go on")
    assert "good run" not in player.press("\r").see(twist.line, "1 of 10", "h Hit").text


@pytest.mark.parametrize(("days", "ago"), [(5, 1), (1, 3)])
def test_a_streak_that_lives_or_never_was_is_not_mourned(clock, days, ago):
    enter([0] * days, last=TODAY - timedelta(ago))
    assert "good run" not in returning().see("daily waits").text


@pytest.mark.parametrize("twist", [False, True])
def test_the_daily_command_mentions_it_too(twist):
    enter([0] * 4, last=date.today() - timedelta(2), twist=twist)
    said = [run("daily --plain" + " --twist" * twist).stdout for _ in range(2)]
    assert ["good run" in each for each in said] == [True, False]


@SIZES
def test_the_chart_can_show_the_indices(size):
    player = Player(resume(table="ti85").profile, size).press("g").see("i Indices")
    job = player.game.worker.indices(player.view.rules)
    index = next(i for i in job.future.result().by_worth if re.fullmatch(r"hard 1\d", i.hand))
    cell = f"{index.move[0].upper()}{index.index}"

    def everything():
        return "".join(player.press(" ").text for _ in range(15))

    assert cell not in everything()
    player.wait(0).press("i")
    assert cell in everything() and f"{index.move} from {signed(index.index)}" in everything()
    player.press("i")
    assert cell not in everything()


@pytest.mark.parametrize(
    ("name", "shoe"), [("few tens", "the same few cards"), ("ties lose", "shuffled for each hand")]
)
def test_the_help_gives_the_twists_own_shoe_and_no_house_edge(clock, name, shoe):
    on_a_day_of(name, clock)
    player = returning((100, 60)).press("\tw?").see("Shoe", shoe)
    assert "edge" not in player.text and "odds" not in player.text


def test_a_nearly_dealt_shoe_has_no_chart(clock):
    on_a_day_of("few tens", clock)
    day = dates.today()
    clock(str(day + timedelta(1)))
    assert open_daily(str(day), twist=True).why_not(Ask.CHART).startswith("No chart fits")


@SIZES
def test_the_text_display_has_the_counts_and_what_the_peek_says_of_them(clock, size):
    clock("2026-12-26")
    player = returning(size).press("v\tw").see("Card A 2 3 4 5 6 7 8 9 10 Left")
    while "A" not in player.game.sessions[-1].view().dealer[0]:
        assert "under the ace" not in player.text
        player.wait(1).press("s").wait(1).press(" ")
    player.see("? ace", "The peek found no ten under the ace", "Left", "h Hit")


def test_a_pair_that_cannot_be_split_has_the_indices_of_its_total():
    cells = index_cells(all_indices(load_table("ti85")))
    assert cells["pairs 8", "A"] is cells["hard 16", "A"]
