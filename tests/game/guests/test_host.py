"""Bans and removal."""

import pytest

from termjack.game.guests import host
from termjack.game.shared import storage
from termjack.store.write_guard import Displaced
from tests.support.company import join, stack_shared
from tests.support.drivers import run, run_json
from tests.support.guests import admit, key_of, visit
from tests.support.setups import AtTable, do, saved


@pytest.mark.parametrize("mode", ["", "--plain"])
@pytest.mark.parametrize(("action", "reason"), [("ban", "has banned"), ("remove", "has removed")])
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
    assert not list((home / "profiles").iterdir())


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
