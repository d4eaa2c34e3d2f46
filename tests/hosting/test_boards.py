"""Who is on the scoreboards, and in what order."""

import pytest

from termjack.hosting import host
from termjack.modes.records.boards import Rankings
from termjack.profile import dates
from termjack.profile.friends import FriendsRecord
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.store.codec import encode
from termjack.store.paths import profile
from tests.support.drivers import run, run_json
from tests.support.guests import admit, visit
from tests.support.marks import first_quick
from tests.support.setups import stack


def enter_everything(name, wins):
    opened, files = admit(name), profile(name)
    for stop in range(1, wins + 1):
        opened.player.tour.add(stop, won=True, hinted=False, chips=1)
    opened.write()
    opened.close(True)
    for twist in (False, True):
        path, data = Results(files, TWIST if twist else DAILY).record(
            dates.today(), DailyTry(True, cost_cents=9 - wins)
        )
        path.parent.mkdir()
        path.write_bytes(data)
    files.friends.write_text(encode(FriendsRecord(last="match", played=9, won=wins)))
    stack("TS 9H QS 9D", name=name)
    visit(name, f"{wins}\ns\n")


def every_board():
    found = Rankings()
    boards = [*found.daily[1:], *found.twist[1:], found.winnings, found.tour, found.friends]
    return [[(row.place, row[0]) for row in board] for board in boards]


@pytest.mark.slow
def test_a_banned_name_is_on_no_board_until_the_ban_is_lifted():
    enter_everything("Rude", wins=2)
    enter_everything("ann", wins=1)
    host.ban("rude")
    assert every_board() == [[(1, "ann")]] * 7
    assert "Rude" not in run("scores").stdout
    host.unban("rude")
    assert every_board() == [[(1, "Rude"), (2, "ann")]] * 7


def test_a_ban_takes_a_name_off_the_boards():
    enter_everything("Rude", wins=1)
    host.ban("rude")
    assert every_board() == [[]] * 7


def test_a_damaged_guest_list_leaves_the_boards_readable(home):
    enter_everything("ann", wins=1)
    for name in ("list.json", "copy.json"):
        (home / "guests" / name).write_text("{")
    assert every_board() == [[(1, "ann")]] * 7


@pytest.mark.parametrize("bankroll", first_quick(1000, 5000))
def test_a_profile_with_no_rounds_follows_one_that_lost(bankroll):
    run("--plain --profile idle")
    run(f"bank --profile loser --set {bankroll}")
    stack("TS 9H 7S 9D", name="loser")
    run("--plain --profile loser", "10\ns\n")
    assert [(row["place"], row["profile"]) for row in run_json("scores")] == [
        (1, "loser"),
        (2, "idle"),
    ]
