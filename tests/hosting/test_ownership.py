"""A guest's profile is played only with their own keys."""

import pytest

from tests.support.drivers import run, run_json
from tests.support.guests import admit, contents, key_of, visit
from tests.support.marks import first_quick


@pytest.mark.parametrize(
    "command", first_quick("play", "join", "match", "daily", "daily --twist", "drill")
)
def test_no_way_of_playing_opens_a_guests_profile(home, command):
    visit("stranger", "ann\n17\nn\ns\n")
    before = contents(home / "profiles")
    done = run(f"{command} --profile ANN", "25\nn\ns\n")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "ann belongs to a guest's key" in done.stderr and "another --profile" in done.stderr
    assert contents(home / "profiles") == before


def test_the_refusal_leaves_the_guests_game_running(start):
    game = start(f"--plain --key {key_of('ann')}").see("Type a name").press("ann\r").see("your bet")
    assert run("--profile ann").returncode == 2
    assert game.press("scores\r").see("ann (you)").press("quit\r").ended() == 0


@pytest.mark.slow
def test_the_host_can_still_read_a_guests_profile_and_set_its_bankroll():
    visit("stranger", "ann\n17\nn\ns\n")
    assert run_json("history --profile ann")["stake_cents"] == 17_00
    for command in ("bank", "stats", "status", "scores", "match", "daily"):
        assert run_json(f"{command} --profile ann")
    assert run_json("bank --profile ann --set 5")["bankroll_cents"] == 5_00


def test_the_host_can_set_a_guests_bankroll():
    admit("ann").close(True)
    assert run_json("bank --profile ann --set 5")["bankroll_cents"] == 5_00


def test_a_damaged_list_opens_nobodys_profile(home):
    visit("stranger", "ann\n")
    for name in ("list.json", "copy.json"):
        (home / "guests" / name).write_text("{")
    assert "the guest list is damaged" in run("--profile ann").stderr
    assert run("--plain").returncode == 0


def test_the_host_can_hand_a_shared_profile_to_the_listed_key(home):
    visit("stranger", "ann\n17\nn\ns\n")
    run("guests --remove ann")
    (home / "profiles/ann.removed-1").rename(home / "profiles/ann")
    assert "again for $17" in run("--profile ann").stdout
    assert "The name ann is taken" in visit("stranger", "ann\n")
