"""Kept nights on the screen: their list, a report and a replay."""

import gzip
import json

import pytest

from termjack.errors import Refusal
from termjack.hosting import host
from termjack.modes.shift import log
from termjack.modes.shift.commands import Step
from termjack.modes.shift.snapshots import snapshots
from termjack.modes.shift.words import short
from termjack.text.layout import faces
from tests.support.drivers import run
from tests.support.guests import admit
from tests.support.night_players import first_offer, play
from tests.support.night_screen import SIZES, words_of
from tests.support.player import arriving
from tests.support.shifts import a_night, a_run, at_work, by_rote, fall, played_out, reach, seen

pytestmark = pytest.mark.usefixtures("same_match")
LEFT, RIGHT = "\x1b[D", "\x1b[C"


def replaying(text="", name="default", size=(80, 24)):
    player = arriving(name, size)
    player.game.go("replay", text)
    return player.wait(0)


def replay_of(player):
    return player.game.sessions[-1]


@SIZES
def test_every_moment_is_shown_and_going_back_shows_it_again(no_coach, size):
    night = seen(played_out(a_run())).night
    player, shown = replaying(size=size), []
    moves = sum(len(entry.moves) for entry in night.log if isinstance(entry, log.Played))
    while replay_of(player).at < replay_of(player).last:
        shown.append(player.text)
        player.press(RIGHT)
    assert len(shown) > moves and all("Replay" in text for text in shown)
    player.see(f"Fell to {night.daemon.name}").press(RIGHT).see("There is no more")
    assert [player.press(LEFT).text for _ in shown] == shown[::-1]


def test_a_hand_has_its_cards_its_flow_and_its_payout(no_coach):
    night = seen(played_out(a_run())).night
    at, best = max(enumerate(night.log), key=lambda each: getattr(each[1], "cents", 0))
    player = replaying()
    while replay_of(player).story.snapshots[replay_of(player).at].place != (
        at,
        len(best.moves) - 1,
    ):
        player.press(RIGHT)
    player.see(*map(short, best.hands[0].flow.values()), *best.filters, f"{best.cents // 100:,}")
    player.press("v")
    assert faces(best.hands[0].cards.split()) in words_of(player)


def test_an_edit_stays_taken_when_the_shelf_is_refreshed():
    night = reach(a_night(), 1)
    edit = next(ware for ware in night.repository.items() if ware.kind == "edit")
    for command in (night.options()[0].command, edit.ways[0].command, Step.REFRESH):
        night.do(command)
    assert snapshots(night.log)[-1].sold == night.shelf.sold == [edit.name]
    assert not snapshots(reach(night, 2).log)[-1].sold


def test_it_goes_by_daemon_too(no_coach):
    night = seen(fall(a_run(), 2)).night
    player, hours = replaying(), []
    for key in "n" * night.hour + "p" * night.hour:
        replay = replay_of(player.press(key))
        hours.append(replay.story.snapshots[replay.at].hour)
    assert night.hour and hours == [*range(1, night.hour + 1), *range(night.hour)[::-1]]


@SIZES
def test_the_coach_marks_a_poor_move_and_a_key_finds_it(size):
    shift = a_run()
    play(shift.night, by_rote, first_offer, lambda night: night.hour, shift.do)
    shift.give_up()
    replaying(size=size).press("m").see("! ", "better")


def test_a_night_of_other_rules_is_shown_as_it_was_and_has_no_marks(home):
    night = seen(played_out(a_run())).night
    name, path = night.build.names[0], home / "nights/1.log.gz"
    entries = json.loads(gzip.decompress(path.read_bytes()))
    renamed = json.dumps(entries).replace(f'"{name}"', '"gone"').replace('"atd"', '"cron"')
    path.write_bytes(gzip.compress(renamed.encode()))
    player, texts = replaying(), []
    while replay_of(player).at < replay_of(player).last:
        texts.append(player.press(RIGHT).text)
    assert "gone" in texts[-2] and any("cron wants $60" in text for text in texts)
    player.press("m").see("other rules")


def test_line_mode_steps_through_and_tells_a_mark():
    shift = a_run()
    play(shift.night, by_rote, first_offer, lambda night: night.hour, shift.do)
    shift.give_up()
    shift.close()
    said = run("--plain", "replay\nnext\nmark\nlater\nend\nback\nreports\nreport 1\n").stdout
    for words in (
        "On the shelf: ",
        "00:00. Took ",
        "\n! ",
        "quotas met",
        "1. 20",
        "night 1: level",
    ):
        assert words in said


@SIZES
def test_records_has_a_tab_of_nights_whose_keys_open_a_report_a_replay_and_a_review(size):
    for _ in range(10):
        seen(fall(a_run()))
    player = arriving(size=size).press("ri").see("1 of 2", "9 ", "atd 01:00")
    player.press("n").see("2 of 2").press("1").see("night 1", "atd wanted")
    player.press("r").see("Replay").press("\t").press("v").see("Review")


def test_a_damaged_night_is_listed_as_that_and_says_so_when_it_is_opened(home):
    for _ in range(2):
        seen(fall(a_run()))
    (home / "nights/2.json").write_text("{")
    player = arriving().press("ri").see("damaged", "atd 01:00")
    player.press("1").see("Night 2 is damaged").press("2").see("atd wanted")


def test_the_ending_has_a_key_for_the_replay(no_coach):
    fall(a_run()).do(Step.DEAL)
    player = arriving()
    player.game.go("shift")
    player.wait(1).press("p").see("Replay: default").press("\t").see("Enter Again")


def test_a_colleagues_night_is_not_shown_to_one_who_could_still_play_it_ranked(clock, no_coach):
    seen(played_out(a_run("ann", tonight=True)))
    with pytest.raises(Refusal, match="Finish tonight's shift first"):
        replaying("ann", "bob")
    at_work(a_run("bob", tonight=True))
    clock("2026-12-26")
    with pytest.raises(Refusal, match="Finish your try of 2026-12-25 first"):
        replaying("ann yesterday", "bob")
    replaying("ann yesterday", "cy").see("Replay: ann")
    seen(fall(a_run("bob")))
    replaying("ANN 2026-12-25", "bob").see("Replay: ann")


def test_a_banned_guests_night_is_not_shown(no_coach):
    admit("ann").close(True)
    seen(fall(a_run("ann", tonight=True))).profile.close(True)
    seen(fall(a_run(tonight=True)))
    host.ban("ann")
    with pytest.raises(Refusal, match="Nobody here is called"):
        replaying("ann")
