"""Renaming a guest, and revoking a key."""

import os

import pytest

from termjack.engine.moves import Bet, Move
from termjack.errors import Displaced, Failure
from termjack.hosting import host, pairing
from termjack.modes.friends import storage as matches
from termjack.profile import guest_list
from termjack.profile.friends import FriendsRecord, Rivalry, record_of
from termjack.store.codec import encode
from termjack.store.paths import profile
from termjack.store.shared_file import MATCH
from tests.modes.friends.test_session import begin, is_turn_of, play
from tests.support.company import join, stack_shared
from tests.support.dailies import open_daily, play_hands, timid
from tests.support.drivers import run, run_json
from tests.support.guests import admit, key_of, visit
from tests.support.marks import slow
from tests.support.setups import AtTable, audit, saved

pytestmark = pytest.mark.usefixtures("time", "same_match")


@pytest.mark.slow
def test_a_new_name_keeps_the_key_the_boards_and_the_record_among_friends(time, clock):
    admit("east").close(True)
    play_hands(open_daily(name="east"), timid)
    play(begin(), time)
    rivalry = record_of(profile("north")).against["east"]
    assert run("guests --rename EAST dawn").stdout == "east is now dawn.\n"
    assert record_of(profile("north")).against == {"dawn": rivalry}
    assert record_of(profile("dawn")).played == 1 and not profile("east").folder.exists()
    assert [row["profile"] for row in run_json("daily --date 2026-12-25")["board"]] == ["dawn"]
    assert "Type a name" not in visit("east") and guest_list.look().with_key(key_of("east"))


def test_a_new_name_is_in_other_players_records():
    for name in ("east", "north"):
        admit(name).close(True)
    record = FriendsRecord(last="match", played=1, against={"east": Rivalry(ahead=1)})
    profile("north").friends.write_text(encode(record))
    MATCH.path.parent.mkdir(parents=True)  # as their match would have
    host.rename("EAST", "dawn")
    assert record_of(profile("north")).against == {"dawn": Rivalry(ahead=1)}


def test_a_hand_at_the_shared_table_and_a_seat_in_a_match_go_with_the_name(time):
    stack_shared("TS 9C KS QD")
    ann = AtTable(admit("ann")).started(join=True)
    ann.do(Bet(1000))
    host.rename("ann", "Anna")
    with pytest.raises(Displaced, match="renamed"):
        ann.profile.check_not_displaced()
    (anna := join("Anna")).do(Move.STAND)
    assert [entry.net_cents for entry in audit("Anna")] == [1000]
    anna.end()

    admit("east").close(True)
    games = begin()
    play(games, time, is_turn_of("east"))
    host.rename("east", "dawn")
    assert matches.look().names[:2] == ["north", "dawn"]
    time.passes(0, watching := games["north"].friends)
    assert watching.playing.names[:2] == ["You", "dawn"]


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ("ann BOB", "is taken"),
        slow("ann default", "is taken"),
        slow("ann ../x", "cannot be a name"),
        slow("nobody cy", "no guest"),
    ],
)
def test_a_wrong_renaming_changes_nothing(names, said):
    ann, _ = admit("ann"), admit("bob")
    done = run(f"guests --rename {names}")
    assert done.returncode == 2 and said in done.stderr
    ann.check_not_displaced()


def test_a_renaming_that_was_cut_short_keeps_the_guest_out_and_can_be_run_again(monkeypatch):
    admit("ann").change(coach=True)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(matches, "rename", lambda *_: exec("raise KeyboardInterrupt"))
        host.rename("ann", "anna")
    assert "renamed" in visit("ann") and not profile("ann").folder.exists()
    assert "first finish" in run("guests --rename ann cy").stderr
    host.rename("ann", "anna")
    assert saved("anna").player.settings.coach and "renamed" not in visit("ann")


def test_only_the_letter_case_may_change():
    admit("ann").change(coach=True)
    host.rename("ann", "Ann")
    assert profile("ann").name == "Ann" and saved("Ann").player.settings.coach


def test_a_revoked_key_loses_its_game_and_its_code_and_the_other_key_plays_on():
    laptop = admit("ann")
    pairing.redeem(key_of("desk"), pairing.code_in(pairing.new_code(laptop)))
    stolen = pairing.new_code(laptop)
    assert "ann has 1 key left" in run(f"guests --revoke {key_of('ann')}").stdout
    with pytest.raises(Displaced, match="revoked"):
        laptop.check_not_displaced()
    assert "has revoked this key" in visit("ann", f"{stolen}\n")
    with pytest.raises(pairing.WrongCode):
        pairing.redeem(key_of("thief"), pairing.code_in(stolen))
    assert "Type a name" not in visit("desk")
    assert run(f"guests --revoke {key_of('ann')}").returncode == 2


def test_a_guest_with_no_key_left_can_be_given_a_code_or_removed_and_restored():
    (ann := admit("ann")).change(coach=True)
    assert "guests --code ann" in run(f"guests --revoke {key_of('ann')}").stdout
    with pytest.raises(Displaced, match="revoked"):
        guest_list.check_welcome(guest_list.look(), ann.key, "ann")
    assert "ask the host for a code" in " ".join(visit("new", "ann\n").split())
    host.remove("ann")
    host.restore("ann")
    code = run("guests --code ann").stdout.partition(".")[0]
    assert "Hello, ann." in visit("new", f"{code[-9:]}\n") and saved("ann").player.settings.coach


def test_a_renaming_that_could_not_be_finished_is_not_begun(monkeypatch):
    admit("east").close(True)
    admit("north").close(True)
    record = FriendsRecord(last="match", played=1, against={"east": Rivalry(ahead=1)})
    profile("north").friends.write_text(encode(record))
    monkeypatch.setattr(os, "access", lambda path, mode: path != profile("north").folder)
    with pytest.raises(Failure, match="north's record"):
        host.rename("east", "dawn")
    assert guest_list.check_welcome(guest_list.look(), key_of("east"), "east")


def test_nobody_waits_for_an_answer_from_a_removed_guest():
    admit("east").close(True)
    east, south, north = (join(name) for name in ("east", "south", "north"))
    north.with_friends()
    host.remove("east")
    assert matches.look().invited == ["south"] and east and south
