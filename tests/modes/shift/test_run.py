"""A shift in the save, on the record and on tonight's board."""

import json
from dataclasses import replace
from random import Random

import pytest
from termjack.modes.shift.review import review_picks, review_play

from termjack.engine.pipeline import Filter, Stage
from termjack.modes.daily import dates
from termjack.modes.shift import plan
from termjack.modes.shift import run as runs
from termjack.modes.shift.boards import tonights_board
from termjack.modes.shift.content import content
from termjack.profile.results_of_day import results_on
from termjack.profile.scores import scores
from tests.support.drivers import run, run_json
from tests.support.marks import first_quick
from tests.support.setups import audit, saved
from tests.support.shifts import (
    a_run,
    by_the_coach,
    kill_and_check,
    next_line,
    play_on,
    without_quotas,
)

pytestmark = pytest.mark.usefixtures("same_match")


@pytest.fixture
def fall_at(monkeypatch):
    """New shifts end at this hour; at 8 they are won."""

    def rig(hour):
        def draw(*args):
            drawn = without_quotas(plan.draw_plan(*args))
            quotas = [10**9 if at == hour else -(10**6) for at in range(8)]
            return replace(drawn, level=replace(drawn.level, quotas=quotas))

        monkeypatch.setattr(runs, "draw_plan", draw)

    return rig


def test_every_line_is_saved_and_the_bankroll_is_left_alone(fall_at):
    fall_at(2)
    shift, bankroll = a_run(), saved().seat.bankroll
    while not shift.ending:
        was, shift = shift.night.view(), a_run()
        assert shift.night.view() == was._replace(rules=shift.night.table.rules)
        shift.do(next_line(shift.night))
        assert shift.ending or saved().player.shifts.open["lines"] == shift.night.lines
    assert (saved().seat.bankroll, audit()) == (bankroll, [])


def test_the_ending_is_on_the_record_with_the_last_card(fall_at):
    fall_at(1)
    night = play_on(a_run()).night
    record = saved().player.shifts
    assert night.phase == "bet" and (record.played, record.won, record.open) == (1, 0, None)
    assert (record.last.hours, record.last.ended_by) == (1, night.daemon.name)
    assert set(night.build.names) <= set(record.filters_met) and len(record.daemons_met) == 2


def test_the_first_offers_cannot_be_drawn_again():
    def offered(**wishes):
        return [piece.name for piece in a_run(**wishes).night.pieces()]

    first = offered()
    assert offered(tonight=True) != first and offered(level=1) == first
    a_run().give_up()
    assert offered() != first


def test_a_shift_that_has_begun_comes_first():
    a_run().do("skip")
    other = a_run(tonight=True)
    assert (other.date, other.night.lines) == ("", ["skip"]) and "finished first" in other.notice


def test_an_open_shift_outlasts_new_content(monkeypatch, fall_at):
    fall_at(8)
    before = play_on(a_run(), lambda night: night.hour == 2).night
    rebalanced = content()._replace(filters={"new": Filter("new", "+$1", add=1)}, daemons={})
    monkeypatch.setattr(plan, "content", lambda: rebalanced)
    after = a_run()
    assert (after.night.money, after.night.build.names) == (before.money, before.build.names)
    assert play_on(after).ending.hours == 8


@pytest.mark.parametrize(
    "damage",
    [
        lambda shift: shift["lines"].append("split"),
        lambda shift: shift["plan"].update(deck=["AS"]),
        lambda shift: shift["plan"]["daemons"].pop(),
        lambda shift: shift["plan"]["filters"][0][0].update(each="colour"),
        lambda shift: shift["plan"]["edits"][0][0]["edit"].update(text="{oops}"),
        lambda shift: shift["plan"]["filters"][1].clear(),
        lambda shift: shift["plan"]["edits"][0].clear(),
        lambda shift: shift["plan"]["daemons"][0].update(text="?", rules={"dealer_stands_on": 5}),
        lambda shift: shift.pop("plan"),
    ],
)
def test_a_damaged_shift_is_told_of_and_costs_nothing_else(home, damage):
    a_run().do("skip")
    data = json.loads((home / "save.json").read_text())
    damage(data["shifts"]["open"])
    (home / "save.json").write_text(json.dumps(data))
    shift = a_run()
    assert "damaged" in shift.notice and (shift.night.lines, shift.record.played) == ([], 0)


def test_a_win_opens_the_next_level_and_its_deck(fall_at):
    fall_at(8)
    shift = play_on(a_run())
    assert shift.record.level_open == 2 and "sunrise" in saved().player.feat_record.feats
    assert [reward.partition(" is open")[0] for reward in shift.rewards] == [
        "Level 2",
        "The tiny deck",
        "The legacy deck",
    ]


@pytest.mark.slow
def test_each_win_opens_a_level_and_some_open_decks(fall_at):
    fall_at(4)
    assert play_on(a_run()).rewards[0].startswith("The tiny deck is open")
    fall_at(8)
    for level in range(1, 6):
        assert "five-nines" not in saved().player.feat_record.feats
        shift = play_on(a_run())
        assert (shift.ending.level, shift.record.level_open) == (level, min(level + 1, 5))
        assert len(shift.rewards) == [2, 2, 1, 1, 0][level - 1]
    assert {"sunrise", "five-nines"} <= set(saved().player.feat_record.feats)
    assert play_on(a_run(level=1, deck="binary")).record.level_open == 5


@pytest.mark.parametrize(
    ("adds", "feats"),
    [([1] * 4, set()), ([1] * 5, {"full-pipe"}), ([950], set()), ([990], {"four-figures"})],
)
def test_the_feats_of_one_hand(fall_at, adds, feats):
    fall_at(8)
    shift = play_on(a_run(), lambda night: night.phase == "bet")
    pipeline = tuple(Stage(Filter(str(at), "", add=add)) for at, add in enumerate(adds))
    shift.night.build = shift.night.build._replace(pipeline=pipeline)
    while shift.night.view().net <= 0:
        shift.do("skip" if shift.night.choosing else next_line(shift.night, lambda view: "stand"))
    assert set(saved().player.feat_record.feats) == feats


def test_tonight_is_the_same_for_all_and_only_a_first_try_is_ranked(fall_at):
    for name, hour in (("ann", 1), ("bob", 8), ("cy", 1)):
        fall_at(hour)
        shift = a_run(name, tonight=True)
        assert shift.why_no_hints and shift.night.plan.deck == content().decks["stable"].cards
        play_on(shift)
    fall_at(5)
    second = play_on(a_run("ann", tonight=True))
    assert not second.why_no_hints
    shown = run_json("shift --profile ann")
    rows = [(row["profile"], row["place"], row["hours"], row["ended_by"]) for row in shown["board"]]
    fell_to = second.night.plan.daemons[1].name
    assert rows == [("bob", 1, 8, None), ("ann", 2, 1, fell_to), ("cy", 2, 1, fell_to)]
    assert "bob" in run("scores").stdout.partition("Fell to")[2]
    assert (shown["shift"], shown["played"], shown["won"], shown["level_open"]) == (None, 2, 0, 1)


def test_among_those_who_lasted_as_long_tonight_the_most_won_comes_first(clock):
    for name, hours, won in [("ann", 2, -30), ("bob", 2, 90), ("cy", 1, 500), ("di", 2, 10)]:
        shift = a_run(name, tonight=True)
        shift.night.hour, shift.night.nets = hours, [[100 * won]]
        shift.give_up()
    board = tonights_board(scores(), dates.today().isoformat())
    wanted = ["bob", "di", "ann", "cy"]
    assert [(row.place, row.profile) for row in board] == list(enumerate(wanted, 1))
    assert [result.profile for result in results_on(dates.today())["shift"]] == wanted


def test_each_date_has_a_shift_of_its_own(clock):
    (first := a_run(tonight=True)).give_up()
    clock("2026-12-26")
    second = a_run(tonight=True)
    assert second.is_ranked and second.night.plan.seed != first.night.plan.seed


def test_practice_is_at_any_level_and_saves_nothing(home):
    said = run("shift --seed 4 --level 5 --deck binary --plain", "skip\nx\ny\n").stdout
    assert "Your deck: A x5, 2 x5" in said and "not kept" in said
    assert not (home / "save.json").exists()


def test_the_review_adds_up_and_finds_the_costliest_move(fall_at):
    fall_at(1)
    shift = a_run()
    while not shift.ending:
        shift.do(next_line(shift.night, by_the_coach))
    best = review_play(shift.night)
    assert not best.slips and best.decisions >= 10

    shift = a_run()
    while not shift.ending:
        shift.do("skip" if shift.night.choosing else next_line(shift.night, lambda view: "hit"))
    poor = review_play(shift.night)
    expected = shift.night.winnings - poor.luck + sum(slip.cost for slip in poor.slips)
    assert -12 * 200 < expected < 12 * 200  # twelve hands with no filter are worth about nothing
    assert "You chose hit" in poor.slips[0].text and "You chose skip" in review_picks(shift.night)


@pytest.mark.parametrize("kills", first_quick(5, 12))
def test_kills_lose_and_repeat_nothing(kills):
    assert kill_and_check(Random(2), kills, "player")


@pytest.mark.parametrize(("edited", "level"), [(0, 1), (9, 5)])
def test_levels_that_were_edited_are_kept_in_range(home, edited, level):
    a_run().give_up()
    data = json.loads((home / "save.json").read_text())
    data["shifts"] |= {"level": edited, "level_open": edited}
    (home / "save.json").write_text(json.dumps(data))
    assert a_run().night.plan.level.name == str(level) == str(saved().player.shifts.level_open)
