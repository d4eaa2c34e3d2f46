"""Bans and removal."""

import pytest

from termjack.errors import Displaced, Refusal
from termjack.hosting import host
from termjack.modes.shared import storage
from tests.support.company import join, stack_shared
from tests.support.drivers import run, run_json
from tests.support.guests import admit, contents, key_of, visit
from tests.support.marks import first_quick, slow
from tests.support.setups import AtTable, do, saved


@pytest.mark.parametrize("mode", first_quick("", "--plain"))
@pytest.mark.parametrize(
    ("action", "reason"), [("ban", "has banned"), slow("remove", "has removed")]
)
def test_a_running_game_ends_with_the_reason(home, start, mode, action, reason):
    visit("ann", "Ann\n")
    game = start(f"join {mode} --key {key_of('ann')}").see("Shared table")
    assert run(f"guests --{action} aNN").returncode == 0
    assert game.ended() == 1
    game.see(reason)
    assert (home / "profiles/Ann").exists() == (action == "ban")
    assert run_json("who") == []


def test_a_ban_keeps_the_profile_and_can_be_lifted():
    visit("ann", "ann\n17\nn\ns\n")
    assert run_json("guests --ban ann")[0]["banned"]
    assert visit("ann").startswith("termjack: the host has banned")
    assert "is taken" in visit("other", "ann\n")
    run("guests --unban ann")
    assert "again for $17" in visit("ann")


def test_a_game_that_was_frozen_through_its_removal_ends(home):
    ann = admit("ann")
    host.remove("ann")
    ann.write()
    for attempt in (ann.check_not_displaced, ann.save_again):
        with pytest.raises(Displaced, match="has removed"):
            attempt()
    assert [path.name for path in (home / "profiles").iterdir()] == ["ann.removed-1"]


def test_the_next_owner_of_a_name_inherits_nothing(time):
    ann, bob = AtTable(admit("ann")).started(join=True), join("bob")
    stack_shared("TS TH 9C TD 9H 8C")
    do(ann, "bet 100")
    do(bob, "bet 10")
    assert storage.look().table.is_open
    host.remove("ann")
    assert "Hello, ann" in visit("stranger", "ann\n")
    bob.news()
    do(bob, "stand")
    assert not storage.look().table.is_open
    assert saved("bob").seat.bankroll == 101_000
    visit("stranger", "join\n")
    assert (saved("ann").seat.bankroll, saved("ann").player.career.entries) == (100_000, 0)


def test_a_removal_says_where_the_profile_is_and_can_be_undone(home):
    visit("ann", "Ann\n17\nn\ns\n")
    history = (home / "profiles/Ann/history.jsonl").read_bytes()
    said = run("guests --remove ann").stdout
    assert str(home / "profiles/Ann.removed-1") in said
    assert (home / "profiles/Ann.removed-1/history.jsonl").read_bytes() == history
    assert run_json("scores") == [] and "Type a name" in visit("ann")

    assert run(said.split("termjack ")[-1]).stdout == "Ann is restored.\n"
    assert "again for $17" in visit("ann")
    assert [row["profile"] for row in run_json("scores")] == ["Ann"]


def test_a_name_that_was_removed_twice_is_restored_by_its_folder():
    for _ in range(2):
        admit("ann").close(True)
        host.remove("ann")
    with pytest.raises(Refusal, match=r"choose ann\.removed-1 or ann\.removed-2"):
        host.restore("ann")
    assert host.restore("ann.removed-2") == "ann"


def test_a_script_is_told_where_on_standard_error():
    admit("ann")
    done = run("guests --remove ann --json")
    assert done.stdout == "[]\n" and "ann.removed-1" in done.stderr


@pytest.mark.slow
def test_each_owner_of_a_name_is_kept_apart():
    for machine, stake in (("first", 11), ("second", 22)):
        visit(machine, f"ann\n{stake}\nn\ns\n")
        run("guests --remove ann")
    assert "choose ann.removed-1 or ann.removed-2" in run("guests --restore ann").stderr
    run("guests --restore ann.removed-1")
    assert "again for $11" in visit("first") and "Type a name" in visit("second")


@pytest.mark.parametrize(
    ("since", "cause"),
    [
        (lambda: visit("stranger", "ANN\n"), "another guest is now called ANN"),
        slow(lambda: visit("ann", "annie\n"), "now plays as annie"),
        slow(lambda: run("--profile Ann"), "another profile is now called Ann"),
        slow(lambda: run("guests --restore ann"), "no removed guest 'ann'"),
    ],
)
def test_restoring_takes_nothing_from_anyone(home, since, cause):
    visit("ann", "ann\n")
    host.remove("ann")
    since()
    before, listed = contents(home / "profiles"), run_json("guests")
    done = run("guests --restore ann")
    assert done.returncode == 2 and cause in done.stderr
    assert (contents(home / "profiles"), run_json("guests")) == (before, listed)


def test_a_removal_that_was_cut_short_keeps_the_keys_and_the_ban(monkeypatch):
    admit("ann")
    host.ban("ann")
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(host, "_end_game", None)
        host.remove("ann")
    host.remove("ann")
    (guest,) = run_json("guests --restore ann")
    assert (guest["keys"], guest["banned"]) == ([key_of("ann")], True)


def test_a_guest_who_was_removed_in_mid_hand_comes_back_with_the_stake(time):
    ann = AtTable(admit("ann")).started(join=True)
    stack_shared("TS 9C 9H 8C")
    do(ann, "bet 100")
    host.remove("ann")
    host.restore("ann")
    assert run_json("bank --profile ann") == {"bankroll_cents": 100_000, "on_table_cents": 0}
