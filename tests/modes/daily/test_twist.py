"""The twist: ten hands a day, some of which the usual chart gets wrong."""

import json
from datetime import date, timedelta
from hashlib import sha256
from itertools import pairwise

import pytest

from termjack.coach.draws import reaches_a_charlie
from termjack.coach.position import position
from termjack.coach.values import Odds, odds
from termjack.engine.cards import PIPS, counts_by_value
from termjack.engine.moves import Bet, Move
from termjack.errors import Refusal
from termjack.game.table import Ask
from termjack.modes.daily import report, twists
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.hands import STAKE
from termjack.modes.daily.report import PlayedHand
from termjack.modes.daily.review import review, share_line
from termjack.modes.daily.twist_words import shift
from termjack.profile.results import Results
from termjack.profile.tries import DAILY, TWIST
from termjack.store.paths import profile
from termjack.store.tables.loading import load_table
from tests.support.dailies import best, open_daily, play_hands, timid, usual_chart
from tests.support.drivers import run, run_json
from tests.support.marks import first_quick, slow

YEAR = [date(2027, 1, 1) + timedelta(days=n) for n in range(365)]
A_YEARS_DIGEST = "2c6a0a45ecc711a9"  # of every card of every shoe, and the rules. Never change it.
A_MONTHS_DIGEST = "76fc637764dff184"


def first_day_of(name):
    return next(day for day in YEAR if twists.twist_on(day).name == name)


def opening(day, hand):
    table = twists.table_for(day, hand)
    table.play(Bet(STAKE))
    return table.view()


@pytest.mark.parametrize(("days", "wanted"), [(30, A_MONTHS_DIGEST), slow(365, A_YEARS_DIGEST)])
def test_a_date_always_deals_the_same_hands(days, wanted):
    digest = sha256()
    for day in YEAR[:days]:
        rules = twists.twist_on(day).rules
        odd = (rules.ties, rules.peek, str(rules.charlie_pays), rules.charlie_cards, rules.decks)
        shoes = [twists.table_for(day, hand).shoe.cards for hand in range(10)]
        digest.update(json.dumps([odd, shoes]).encode())
    assert digest.hexdigest()[:16] == wanted


def test_there_are_a_dozen_twists_or_more_and_none_comes_two_days_running():
    lines = [twists.twist_on(day).line for day in YEAR]
    assert len(set(lines)) >= 12 and all(one != next_one for one, next_one in pairwise(lines))
    assert max(map(len, lines)) <= 36  # which fits the smallest window


def test_a_nearly_dealt_shoe_cannot_run_out():
    for day in YEAR[:60]:
        if twists.twist_on(day).shoe:
            assert sum(PIPS[card] for card in twists.table_for(day, 0).shoe.cards) >= 5 * 31


SAMPLE = [pytest.param(day, marks=[pytest.mark.slow] * (n > 1)) for n, day in enumerate(YEAR[:42])]


@pytest.mark.parametrize("day", SAMPLE, ids=str)
def test_some_first_moves_change_and_each_is_clearly_best(day):
    changed = 0
    for hand in range(10):
        view = opening(day, hand)
        today = odds(view)
        assert view.phase == "play" and today.exact
        assert sorted(map(today.loss, today.values))[1] >= 0.02
        usual = odds(position(load_table("vegas"), view.hand.cards, view.dealer[0]))
        changed += today.best is not usual.best
    assert 4 <= changed <= 7


@pytest.mark.parametrize("name", first_quick("many tens", "ties lose"))
def test_the_usual_chart_loses_and_the_coach_does_not(clock, name):
    clock(str(first_day_of(name)))
    lost = play_hands(open_daily(name="north", twist=True), usual_chart)
    assert lost.cost >= 4 * 2_00
    perfect = play_hands(open_daily(name="east", twist=True))
    assert (perfect.cost, perfect.streak) == (0, 1)
    assert [row.profile for row in perfect.board] == ["east", "north"]
    assert share_line(perfect) == f"termjack twist {perfect.day} ██████████ $0 given away ({name})"
    told = " ".join(review(lost, "north", 200, ""))
    assert (
        4 <= told.count("the usual ") == 10 - told.count(", as usual.") <= told.count("You chose")
    )


def test_it_is_kept_apart_from_the_daily_and_resumes(clock):
    clock(str(first_day_of("many tens")))
    play_hands(first := open_daily(twist=True), timid, until=3)
    first.do(Ask.NEXT)
    again = open_daily(twist=True)
    assert (again.number, again.view()) == (4, first.view())
    with pytest.raises(Refusal, match="no hints"):
        again.do(Ask.HINT)
    day = play_hands(again, timid).day
    assert Results(profile(), TWIST).is_done(day)
    assert not Results(profile(), DAILY).on(day) and open_daily().is_ranked


def test_a_past_day_is_practice_and_a_future_one_is_refused(clock):
    assert not open_daily("2026-12-24", twist=True).is_ranked
    with pytest.raises(Refusal, match="twist of 2026-12-26 is still to come"):
        open_daily("2026-12-26", twist=True)


@pytest.mark.parametrize("twist", [True, False])
def test_a_correction_to_the_coach_changes_no_stored_result(clock, monkeypatch, twist):
    if twist:
        clock(str(first_day_of("many tens")))
    was = play_hands(open_daily(twist=twist), timid)
    monkeypatch.setattr(report, "odds", lambda view: Odds(dict.fromkeys(view.legal, 0.0), {}))
    stored = report.report_on(Results(profile(), TWIST if twist else DAILY), was.day)
    for now in (open_daily(twist=twist).report(60), stored):
        assert (now.cost, share_line(now), now.board) == (was.cost, share_line(was), was.board)
    assert was.cost > 0


def test_the_json_gives_all_that_the_odds_command_needs(clock, home):
    day = date(2026, 12, 1)
    while twists.twist_on(day).name != "many tens":
        day -= timedelta(days=1)
    clock(str(day))
    play_hands(open_daily(twist=True), best)
    found = run_json(f"daily --twist --date {day}")
    assert (found["finished"], found["best_streak"], found["board"][0]["place"]) == (True, 1, 1)
    keys = (f"{key} = {json.dumps(value)}" for key, value in found["rules"].items())
    (home / "day.toml").write_text("\n".join(keys))
    for number, hand in enumerate(found["hands"][:3]):
        assert hand["unseen"] == counts_by_value(opening(day, number).unseen)
        spot = f"--hand '{' '.join(hand['cards'])}' --up {hand['up']}"
        unseen = ",".join(map(str, hand["unseen"]))
        valued = run_json(f"odds --table {home}/day.toml {spot} --unseen {unseen}")
        assert valued["best"] == hand["moves"][0]
    assert "rules" not in run_json(f"daily --date {day}")


def test_line_mode_says_the_twist_and_the_cards_that_are_left():
    day = next(d for n in range(20) if twists.twist_on(d := date(2026, 12, 1) - timedelta(n)).shoe)
    said = run(
        "--plain", f"twist {day}\nrules\ntypo\n" + "stand\n" * 10 + "calendar " + f"{day:%Y-%m}\n"
    ).stdout
    said = " ".join(said.split())
    assert twists.twist_on(day).line in said and said.count("cards are unseen") == 10
    assert "the same few cards" in said
    assert (
        "beats the usual" in said
        and f"{day}, {twists.twist_on(day).name.capitalize()}: practised" in said
    )


def test_a_later_mistake_is_told_under_its_hands_heading(clock):
    clock(str(first_day_of("many tens")))
    told = "\n".join(
        review(play_hands(open_daily(twist=True), lambda view: Move.HIT), "default", 200, "")
    )
    assert told.count("\nHand ") == 10 and "  Then, with " in told


@pytest.mark.parametrize(
    ("day", "cards", "up", "said"),
    [
        ("2026-12-23", "26", "6", "double. It beats the usual hit by $7. The dealer busts in 52%"),
        ("2026-12-21", "99", "9", "stand. It beats the usual split by $5. A split hand starts"),
        ("2026-12-20", "37", "9", "a hit is worth $11 less, and a double is worth $17 less"),
        ("2026-12-14", "AA", "5", "reaches six cards in 15% of deals"),
    ],
)
def test_the_reason_for_a_changed_answer_speaks_for_it(day, cards, up, said):
    challenge = Challenge(date.fromisoformat(day), is_twist=True)
    for hand in (PlayedHand(challenge, number) for number in range(10)):
        view = hand.dealt.view
        if [card[0] for card in (*view.hand.cards, view.dealer[0])] == [*cards, up]:
            break
    while hand.table.is_open:
        hand.play(best(hand.table.view()))
    assert said in shift(hand.judged().shift, view)


def test_the_chance_of_a_charlie():
    view = position(load_table("ti85"), ["2", "3", "4"], "9", [0, 2, 0, 0, 0, 0, 0, 0, 0, 2])
    assert reaches_a_charlie(view) == pytest.approx(5 / 6)  # all but two tens
