"""The daily: the same hands for all, and one ranked try."""

import json
import re
import time
from collections import Counter
from concurrent.futures import Future
from datetime import date, datetime, timedelta
from hashlib import sha256
from threading import current_thread, main_thread

import pytest

from termjack.coach.chart import row_of
from termjack.coach.values import odds
from termjack.engine.cards import DECK
from termjack.engine.moves import Bet, Move
from termjack.errors import Displaced, Refusal
from termjack.game.coaching.worker import Worker
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.modes.daily import report
from termjack.modes.daily.boards import DailyBoards
from termjack.modes.daily.hands import STAKE, rules_on, table_for
from termjack.modes.daily.session import Daily
from termjack.profile import dates
from termjack.profile.boards import board_on
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.store.paths import profile
from tests.support.dailies import best, open_daily, play_hands, timid
from tests.support.drivers import run, run_json
from tests.support.marks import first_quick
from tests.support.setups import audit, resume, saved

# A day's table, the top of its first shoe, and a digest of all twenty shoes. Never change these.
PINNED = {
    "2026-12-25": ("vegas", "8D 5D 7S KH", "bacf2b7a5be35465"),
    "2026-12-26": ("amiga", "2C 6H 2C 7D", "12256cacf1e05438"),
    "2026-12-28": ("ti85", "8S 4S 7H 3D", "0d45b631f9cb2bc9"),
    "2027-01-01": ("downtown", "AD 5C 7D 4S", "009decc170ee6998"),
    "2028-02-29": ("amiga", "9D 9D 5C 7H", "28129e5626125e55"),
}
SOME_DAYS = [date(2027, 3, 1) + timedelta(days=n) for n in range(15)]


@pytest.mark.parametrize("day", PINNED)
def test_a_date_always_deals_the_same_hands(day):
    tables = [table_for(date.fromisoformat(day), number) for number in range(20)]
    digest = sha256(repr([table.shoe.cards for table in tables]).encode()).hexdigest()[:16]
    top = " ".join(tables[0].shoe.cards[:-5:-1])
    assert (tables[0].rules.name, top, digest) == PINNED[day]


def test_five_days_in_a_row_visit_all_five_tables():
    assert len({rules_on(day).name for day in SOME_DAYS[3:8]}) == 5


@pytest.mark.parametrize("day", SOME_DAYS, ids=str)
def test_every_hand_has_a_whole_shoe_and_a_decision_worth_making(day):
    rules, spots = rules_on(day), []
    for number in range(20):
        table = table_for(day, number)
        assert Counter(table.shoe.cards) == Counter(DECK * rules.decks)
        table.play(Bet(STAKE))
        if table.view().phase == "insurance":
            table.play(Move.DECLINE)
        view = table.view()
        assert view.phase == "play"
        row = row_of(rules, view.hand.cards)
        assert (
            row.label
            in {
                "hard": "9 10 11 12 13 14 15 16",
                "soft": "13 14 15 16 17 18",
                "pairs": "2 3 4 6 7 8 9",
            }[row.section].split()
        )
        spots.append((row, rules.score(view.dealer[:1])[0]))
    assert len(set(spots)) == 20
    assert len({row.section for row, _ in spots}) == (3 if rules.split_hands > 1 else 2)


def test_perfect_play_costs_nothing(clock):
    done = play_hands(open_daily())
    assert (done.cost, done.streak, list(done.feats)) == (
        0,
        1,
        ["perfect-daily"],
    )
    assert (audit(), saved().seat.bankroll) == ([], 100_000)


def test_the_score_is_what_the_poor_moves_cost(clock):
    done = play_hands(open_daily(), timid)
    (mistake,) = done.hands[18].mistakes
    assert (mistake.view.hand.cards, mistake.best) == (["QS", "6C"], Move.HIT)
    values = mistake.odds.values
    assert done.hands[18].cost == round(STAKE * (values[Move.HIT] - values[Move.STAND])) == 602
    assert (done.cost, done.net) == (49_606, -80_000)


def test_a_ranked_try_has_no_hints(clock):
    daily = open_daily()
    daily.do(Ask.NEXT)
    with pytest.raises(Refusal, match="no hints"):
        daily.do(Ask.HINT)


@pytest.mark.slow
def test_it_resumes_at_the_same_hand_after_any_move(clock):
    whole = play_hands(open_daily(name="steady"))
    view = None
    while not (daily := open_daily()).played_out:
        assert not daily.number or daily.view() == view
        if not daily.number:  # a look at the first hand is not kept
            daily.do(Ask.NEXT)
        daily.do(odds(daily.view()).best if daily.deciding else Ask.NEXT)
        view = daily.view()
    assert daily.report(timeout=60).hands == whole.hands


def test_a_displaced_login_cannot_move(clock):
    old = open_daily()
    old.do(Ask.NEXT)
    play_hands(open_daily(), lambda view: Move.STAND, until=1)
    with pytest.raises(Displaced):
        old.do(Move.HIT)
    assert Results(profile(), DAILY).on(old.day).moves == [[Move.STAND]]


@pytest.mark.parametrize("now", first_quick("2027-01-02", "2026-12-26", "2026-11-30"))
def test_midnight_or_a_changed_clock_loses_nothing(clock, now):
    play_hands(open_daily(), until=7)
    clock(now)
    daily = open_daily()
    assert (str(daily.day), daily.number, daily.is_ranked) == ("2026-12-25", 7, True)
    assert play_hands(daily).cost == 0
    assert str(open_daily().day) == now


def test_there_is_no_second_try(clock):
    first = play_hands(open_daily(), timid)
    assert open_daily().played_out
    clock("2026-12-26")
    practice = play_hands(open_daily("2026-12-25"))
    assert (practice.ranked, practice.cost) == (False, 0)
    clock("2026-12-25")
    assert open_daily().report(timeout=60).cost == first.cost
    assert "perfect-daily" not in saved().player.feat_record.feats


def test_a_day_that_was_practised_is_never_ranked(clock):
    clock("2026-12-26")
    open_daily("2026-12-25").do(Ask.NEXT)
    clock("2026-12-25")
    assert not open_daily().is_ranked


def test_a_future_day_is_refused(clock):
    with pytest.raises(Refusal, match="still to come"):
        open_daily("2026-12-26")


def enter(name, days):
    """Write finished days straight into a diary."""
    daily_results = Results(profile(name), DAILY)
    for day, cost in days.items():
        path, data = daily_results.record(
            date.fromisoformat(day), DailyTry(True, [], cost, net_cents=0)
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return daily_results


def test_a_streak_crosses_months_and_waits_for_today():
    daily_results = enter("default", dict.fromkeys(["2026-11-28", "2026-11-30", "2026-12-01"], 5))
    assert [daily_results.streak(date(2026, 12, day)) for day in (1, 2, 3)] == [2, 2, 0]


@pytest.mark.parametrize("damage", ["{", "[]", '{"days": {"2026-12-25": {"cost_cents": "x"}}}'])
def test_the_boards_rank_by_cost_and_pass_over_damage(damage):
    enter("steady", {"2026-11-25": 1, "2026-11-26": 300, "2026-12-25": 500})
    enter("sharp", {"2026-12-25": 0})
    enter("broken", {"2026-12-25": 0})
    ((profile("broken").folder / "daily") / "2026-12.json").write_text(damage)
    _, today, month = DailyBoards.of(DAILY, date(2026, 12, 25))
    assert [(row.profile, row.played.cost) for row in today] == [("sharp", 0), ("steady", 500)]
    assert [row[:4] for row in month] == [("steady", 1, 2, 800), ("sharp", 2, 1, 0)]


@pytest.mark.parametrize(("folder", "kind"), [("daily", "dailies"), ("twist", "twists")])
def test_a_damaged_month_is_kept_and_reported_once_by_its_name(clock, home, folder, kind):
    (home / folder).mkdir()
    (path := home / folder / "2026-12.json").write_text("{oops")
    said = f"Your {kind} of 2026-12 are damaged. The file is kept, but counts as empty."
    assert said in run(f"daily --json --date 2026-12-01 {'--twist' * (kind == 'twists')}").stderr
    daily = open_daily(twist=kind == "twists")
    assert (daily.news(), daily.news()) == ([Note(said)], [])
    play_hands(daily, until=1)
    assert path.with_name("2026-12.json.damaged-1").read_text() == "{oops"
    assert list(json.loads(path.read_text())["days"]) == ["2026-12-25"]


def test_equal_results_share_a_place_on_every_board(clock):
    today = date.today().isoformat()
    for name, cost in {"ace": 500, "deuce": 0, "jack": 500, "king": 0, "queen": 900}.items():
        enter(name, {today: cost})
        resume(name, "vegas")
    places = ["1. deuce", "1. king", "3. ace", "3. jack", "5. queen"]
    level = ["1. ace", "1. deuce", "1. jack", "1. king", "1. queen"]
    assert re.findall(r"\d\. \w+", run("scores").stdout) == places + places + level
    assert [row["place"] for row in run_json("daily")["board"]] == [1, 1, 3, 3, 5]
    assert [row["place"] for row in run_json("scores")] == [1] * 5


def test_the_time_to_the_next_day_allows_for_a_change_of_the_clocks(monkeypatch):
    monkeypatch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
    time.tzset()
    try:
        assert dates.seconds_left_today(datetime(2027, 3, 28, 0, 30)) == 22.5 * 3600
    finally:
        monkeypatch.undo()
        time.tzset()


def test_every_mistake_in_a_hand_counts(clock):
    def contrary(view):
        total = view.rules.score(view.hand.cards)[0]
        return (
            Move.HIT
            if view.phase == "play" and total < 21 and Move.HIT in view.legal
            else timid(view)
        )

    worst = max(play_hands(open_daily(), contrary).hands, key=lambda hand: len(hand.mistakes))
    costs = [mistake.cost for mistake in worst.mistakes]
    assert len(costs) > 1
    assert worst.cost == round(sum(costs))


def test_winnings_break_a_tie():
    for name, net in {"a": -100, "b": 300, "c": 0}.items():
        path, data = Results(profile(name), DAILY).record(
            date(2026, 12, 25), DailyTry(True, [], 50, net)
        )
        path.parent.mkdir(parents=True)
        path.write_bytes(data)
    for board in DailyBoards.of(DAILY, date(2026, 12, 25))[1:]:
        assert [(row.place, row.profile) for row in board] == [(1, "b"), (2, "c"), (3, "a")]


@pytest.mark.parametrize("twist", [False, True])
def test_the_last_move_ranks_the_try_though_the_coach_never_answers(clock, no_coach, twist):
    daily = open_daily(twist=twist)
    while not daily.played_out:
        daily.do(best(daily.view()) if daily.deciding else Ask.NEXT)
    assert Results(profile(), TWIST if twist else DAILY).streak(daily.day) == 1
    [(name, place, played)] = board_on(daily.challenge.kind, daily.day)
    assert (name, place, played.cost, played.net_cents) == ("default", 1, 0, sum(daily.nets()))
    assert list(saved().player.feat_record.feats) == ["perfect-twist" if twist else "perfect-daily"]


def test_the_last_move_values_nothing_that_the_coach_has_had_time_for(clock, monkeypatch):
    def odds_off_the_main_thread(view):
        assert current_thread() is not main_thread()
        return odds(view)

    monkeypatch.setattr(report, "odds", odds_off_the_main_thread)
    play_hands(daily := Daily(game := resume()), timid, until=19)
    game.worker.soon(str).result(60)
    daily.do(Ask.NEXT)
    monkeypatch.setattr(Worker, "soon", lambda worker, work: Future())  # the review never comes
    daily = Daily(game := resume())
    game.worker.for_page(str).result(60)
    daily.do(Move.STAND)
    assert board_on(DAILY, daily.day)[0].played.cost == 49_606


def test_a_try_that_an_earlier_release_left_unscored_is_ranked_when_it_is_opened(clock):
    play_hands(open_daily(), timid)
    month = json.loads((path := (profile().folder / "daily") / "2026-12.json").read_text())
    month["days"]["2026-12-25"] |= {"cost_cents": None, "net_cents": 0, "costs": []}
    path.write_text(json.dumps(month))
    [(name, _, played)] = board_on(DAILY, open_daily().day)
    assert (name, played.rank) == ("default", (49_606, 80_000))
