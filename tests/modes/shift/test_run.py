"""A shift in the save, on the record and on tonight's board."""

import json
from random import Random

import pytest

from termjack.engine.filters import Filter
from termjack.engine.moves import Move
from termjack.errors import Displaced
from termjack.modes.shift.coach.review import review_play, review_purchases
from termjack.modes.shift.commands import Step
from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.profile import dates
from termjack.profile.boards import board_on
from termjack.profile.tries import SHIFT
from tests.support.drivers import run, run_json
from tests.support.marks import first_quick
from tests.support.night_players import by_the_coach, first_offer, play
from tests.support.player import practice
from tests.support.setups import audit, saved
from tests.support.shifts import (
    a_run,
    any_command,
    as_stored,
    at_work,
    deal,
    fall,
    fix_quotas,
    keys_for,
    kill_and_check,
    last_the_night,
    lose,
    meet_the_quota,
    own,
    random_commands,
    reach,
    reopened,
    seen,
    win,
)

pytestmark = pytest.mark.usefixtures("same_match")


def record(name="default"):
    return saved(name).player.shifts


def given_up(shift):
    shift.give_up()
    shift.close()
    return shift


def opened_by(shift):
    return [reward.partition(" is open")[0] for reward in shift.rewards if " is open" in reward]


# Nothing is lost, and nothing is drawn again


def test_every_step_is_saved_and_the_bankroll_is_left_alone(monkeypatch):
    fix_quotas(monkeypatch)
    shift, random, bankroll = reach(a_run(), 1), Random(1), saved().seat.bankroll
    for _ in range(15):
        was, shift = as_stored(shift.night), a_run()
        assert as_stored(shift.night) == was
        shift.do(any_command(random, shift.night))
        assert record().open["night"] == as_stored(shift.night) != was
    assert (saved().seat.bankroll, audit()) == (bankroll, [])


def test_the_first_offers_cannot_be_drawn_again():
    first = as_stored(a_run().night)
    assert a_run(tonight=True).night.seed != first["seed"]
    assert as_stored(a_run(level=1).night) == first
    assert given_up(a_run()).night.seed == first["seed"] != a_run().night.seed


@pytest.mark.parametrize("command", [Step.REFRESH, Step.DEAL])
def test_a_second_window_draws_what_the_first_would_and_the_first_may_not_look(command):
    first = reach(a_run(), 1)
    if command is Step.DEAL:
        at_work(first)
    second, before = a_run(), record().open
    with pytest.raises(Displaced):
        first.do(command)
    assert record().open == before
    second.do(command)
    assert record().open["night"] == as_stored(first.night)


def test_a_shift_that_has_begun_comes_first():
    seed = at_work(a_run(tonight=True)).night.seed
    other = a_run(level=1)
    assert (other.is_ranked, other.night.seed, other.night.phase) == (True, seed, "bet")
    assert "finished first" in other.notice


def test_an_open_shift_keeps_its_shelf_and_its_daemons_when_seeds_are_drawn_otherwise(monkeypatch):
    before = as_stored(reach(a_run(), 2).night)
    monkeypatch.setattr("termjack.modes.shift.seeds.Random", lambda seed: Random(f"new {seed}"))
    after = a_run()
    assert as_stored(after.night) == before and last_the_night(after).ending.hours == 8


@pytest.mark.parametrize("kills", first_quick(3, 24))
def test_kills_lose_and_repeat_nothing(kills):
    assert kill_and_check(Random(2), kills, "player") >= kills // 6


@pytest.mark.slow
def test_the_keys_that_the_kills_and_the_benchmark_send_do_what_they_should(no_coach):
    player, random = practice(), Random(1)
    player.game.go("shift")
    night = player.wait(0).game.sessions[-1].run.night
    for command in random_commands(random, night, hours=5):
        if night.shelf and night.shelf.picks_left and command is Step.LEAVE:
            continue  # which has no key there
        (wanted := reopened(night)).do(command)
        if wanted.shelf and wanted.shelf.picks_left == 0:
            wanted.do(Step.LEAVE)
        player.wait(2).press(keys_for(night, command)).wait(1)
        assert as_stored(night) == as_stored(wanted), command


# Endings


def test_the_ending_is_on_the_record_with_the_last_card():
    shift = a_run()
    shift.do(first_offer(shift.night))
    night = fall(own(shift), 1, share=0.5).night
    kept, last = record(), record().last
    assert night.phase == "bet" and (kept.played, kept.won, kept.best_hours) == (1, 0, 1)
    assert (last.hours, last.ended_by, last.minute) == (1, night.daemon.name, 120)
    assert (last.reached, last.won_cents, last.gave_up) == (0.5, 10_00, False)
    shelves = [name for entry in night.log if entry.kind == "shelf" for name in entry.filters]
    assert set(shelves) == set(kept.filters_met) and len(kept.daemons_met) == 2


def test_an_ending_and_its_notices_wait_until_they_are_seen_and_count_once():
    won = last_the_night(a_run())
    for wishes in ({}, {"level": 2}, {"tonight": True}):
        again = a_run(**wishes)
        assert (again.ending, again.rewards) == (won.ending, won.rewards)
        assert ("how your last shift ended" in again.notice) == bool(wishes)
    assert run_json("shift")["shift"] is None
    seen(again)
    assert (record().played, record().open, a_run().ending) == (1, None, None)


def test_an_ending_outlasts_quitting_after_the_last_hand_and_a_kill(start):
    last_the_night(a_run()).profile.close(got_up=False)
    assert start("shift --speed instant").see("Go on").press("q").ended() == 0
    game = start("shift --speed instant").see("Go on").press(" ").see("Level 2 is open")
    game.process.kill()
    game.ended()
    assert "Level 2 is open" in run("shift --plain", "back\n").stdout
    assert (record().played, record().won, record().open) == (1, 1, None)


def test_a_win_opens_the_next_level_and_its_decks():
    shift = last_the_night(a_run())
    assert record().level_open == 2 and "sunrise" in saved().player.feat_record.feats
    decks = [d for d in content().decks.values() if d.level == 2 or (d.hours and d.level == 1)]
    assert opened_by(shift) == ["Level 2", *(f"The {deck.name} deck" for deck in decks)]
    assert (shift.ending.minute, shift.ending.ended_by, record().best_minute) == (40, None, 40)


@pytest.mark.slow
def test_each_win_opens_a_level_and_some_open_decks():
    decks = content().decks.values()
    early = next(deck for deck in decks if deck.hours)
    assert opened_by(seen(fall(a_run(), early.hours - 1))) == []
    assert opened_by(seen(fall(a_run(), early.hours))) == [f"The {early.name} deck"]
    for level in range(1, 6):
        assert "five-nines" not in saved().player.feat_record.feats
        shift = seen(last_the_night(a_run()))
        assert (shift.ending.level, shift.record.level_open) == (level, min(level + 1, 5))
        assert len(opened_by(shift)) == (level < 5) + sum(d.level == level + 1 for d in decks)
    assert {"sunrise", "five-nines"} <= set(saved().player.feat_record.feats)
    assert last_the_night(a_run(level=1, deck="binary")).record.level_open == 5


def test_only_an_earlier_night_is_a_record():
    for lost, best, is_told in ((1, 45, False), (2, 45, False), (0, 40, True)):
        shift = at_work(a_run(level=1))
        shift.night.minute = 5 * lost
        seen(last_the_night(shift))
        assert record().best_minute == best
        assert ("That is your earliest night yet." in shift.rewards) == is_told


@pytest.mark.parametrize("end", [lambda shift: fall(shift, 10), lambda shift: shift.give_up()])
def test_overtime_has_a_record_of_its_own_and_cannot_spoil_the_win(end):
    shift = last_the_night(a_run(tonight=True))
    won = shift.ending
    shift.do(Step.DEAL)
    shift.do(Step.OVERTIME)
    assert (shift.rewards, record().best_overtime) == ([], 0)
    reach(shift, 10)
    assert run_json("shift")["shift"]["hour"] == 10
    end(shift := a_run())
    kept = record()
    assert (kept.played, kept.won, kept.best_hours, kept.best_overtime) == (1, 1, 8, 2)
    assert kept.last == board_on(SHIFT, dates.today())[0].played.ending == a_run().ending == won
    assert shift.rewards == ["2 quotas in overtime is your best."]


@pytest.mark.parametrize(
    ("adds", "feats"),
    [([1] * 4, set()), ([1] * 5, {"full-pipe"}), ([989], set()), ([990], {"four-figures"})],
)
def test_the_feats_of_one_hand(monkeypatch, adds, feats):
    fix_quotas(monkeypatch)
    shift = own(at_work(a_run()), *(Filter(str(at), "", add=add) for at, add in enumerate(adds)))
    assert not lose(shift).take_feats()
    assert len(win(shift).take_feats()) == len(feats) and not win(shift).take_feats()
    assert set(saved().player.feat_record.feats) == feats


# Tonight


def test_tonight_is_the_same_for_all_and_only_a_first_try_is_ranked():
    nights = []
    for name, end in (("ann", fall), ("bob", last_the_night), ("cy", fall)):
        shift = a_run(name, tonight=True)
        nights.append(as_stored(shift.night))
        assert shift.why_no_hints and shift.night.deck_name == "stable"
        seen(end(shift))
    second = a_run("ann", tonight=True)
    assert not second.why_no_hints and nights == [as_stored(second.night)] * 3
    fall(second, 2)
    shown = run_json("shift --profile ann")
    fell = {"place": 2, "hours": 0, "won_cents": 0, "ended_by": "atd", "minute": 60, "filters": []}
    best, *others = shown["board"]
    assert others == [{"profile": "ann"} | fell, {"profile": "cy"} | fell]
    assert (best["profile"], best["place"], best["hours"], best["minute"]) == ("bob", 1, 8, 40)
    assert "bob" in run("scores").stdout.partition("Fell to")[2]
    assert (shown["shift"], shown["played"], shown["won"], shown["level_open"]) == (None, 2, 0, 1)


def test_the_ranking_is_by_bedtime_and_then_by_quotas_and_how_near_the_next(clock):
    def giving_up(shift, hour, share):
        night = at_work(reach(shift, hour)).night
        night.money = int(night.quota * share)
        shift.give_up()

    tries = [
        (2, "ann", lambda shift: last_the_night(lose(at_work(shift)))),
        (1, "bob", last_the_night),
        (4, "cy", lambda shift: fall(shift, 1, 0.25)),
        (6, "di", lambda shift: fall(shift, 0, 0.75)),
        (3, "ed", lambda shift: fall(shift, 1, 0.5)),
        (4, "flo", lambda shift: giving_up(shift, 1, 0.25)),
    ]
    for _, name, end in tries:
        end(a_run(name, tonight=True))
    wanted = sorted((place, name) for place, name, _ in tries)
    board = board_on(SHIFT, dates.today())
    assert [(row.place, row.profile) for row in board] == wanted


def test_one_who_gives_up_when_a_quota_is_met_falls_to_the_next_daemon():
    done = given_up(meet_the_quota(a_run("ann", tonight=True))).ending
    shopping = given_up(reach(a_run("bob", tonight=True), 1)).ending
    assert (done.hours, done.rank, done.ended_by) == (1, shopping.rank, shopping.ended_by)


def test_giving_up_in_a_hand_counts_the_money_before_it():
    shift = deal(at_work(a_run()), "TT")
    shift.night.money = shift.night.quota // 2
    shift.give_up()
    assert (shift.ending.gave_up, shift.ending.reached, a_run().night.phase) == (True, 0.5, "over")


def test_each_date_has_a_shift_of_its_own(clock):
    first = given_up(a_run(tonight=True))
    clock("2026-12-26")
    second = a_run(tonight=True)
    assert second.is_ranked and second.night.seed != first.night.seed


def test_practice_is_at_any_level_and_saves_nothing(home):
    said = run("shift --seed 4 --level 5 --deck binary --plain", "skip\nx\ny\n").stdout
    assert f"A x{content().decks['binary'].ranks.count('A')}, " in said and "not kept" in said
    assert not (home / "save.json").exists()


@pytest.mark.slow
def test_the_review_finds_no_slip_in_the_coachs_play_and_the_costliest_in_anothers(monkeypatch):
    def hitting(night):
        return Move.HIT if Move.HIT in night.view().legal else Move.STAND

    monkeypatch.setattr(
        "termjack.modes.shift.content.Content.quota_at", lambda _, hour: 60_00 * 100**hour
    )
    best, poor = (
        play(Night.begin("1", 1, "stable"), move, lambda _: Step.LEAVE)
        for move in (by_the_coach, hitting)
    )
    good, _, made, *_ = review_play(best)[0].split()
    assert good == made and "costliest" not in review_play(best)[-1]
    assert "The costliest move was to hit" in review_play(poor)[-1]
    assert "The best purchase that you missed" in review_purchases(poor)


@pytest.mark.parametrize(("edited", "level"), [(0, 1), (9, 5)])
def test_levels_that_were_edited_are_kept_in_range(home, edited, level):
    given_up(a_run())
    data = json.loads((home / "save.json").read_text())
    data["shifts"] |= {"level": edited, "level_open": edited}
    (home / "save.json").write_text(json.dumps(data))
    assert a_run().night.level == level == record().level_open
