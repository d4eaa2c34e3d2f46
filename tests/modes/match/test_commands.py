"""Matches from outside: the command, line mode and the bot."""

import json

import pytest

from termjack.modes.match.rivals import stops
from tests.support.drivers import run, run_json
from tests.support.matches import by_estimates, play_match, typed_for

STAND = "no\ns\ns\n"
BOT = "bot --match --stop 5 --seed 7"


def states(args, typed):
    return [json.loads(line) for line in run(args, typed).stdout.splitlines()]


def test_json_plays_nothing_and_shows_the_open_match(home):
    first = {"stop": 1, "table": "downtown", "open": True, "played": 0, "won": 0}
    found = run_json("match")
    assert (found["stops"][0], found["stops"][1]["open"], found["match"]) == (first, False, None)
    assert not (home / "save.json").exists()
    run("match --plain", f"25\n{STAND}")
    match = run_json("match")["match"]
    (own,) = [seat for seat in match["log"][0]["seats"] if seat["name"] == "You"]
    assert (match["hand"], match["place"], own["stake_cents"]) == (2, None, 2500)
    assert match["players"][0]["chips_cents"] == 100000 + own["net_cents"]
    assert "Welcome back" in run("match --plain").stdout and run_json("match")["match"] == match


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("match --stop 3", "Stop 3 is closed; win stop 1, at Downtown, first"),
        ("match --stop 6", "give 1 to 5"),
        ("bot --stop 2", "add --match"),
        ("bot --match --table vegas", "choose one with --stop"),
    ],
)
def test_a_bad_start_gets_one_line_and_changes_nothing(home, args, cause):
    done = run(args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr and not (home / "save.json").exists()


def test_a_practice_match_is_at_any_stop_repeats_and_saves_nothing(home):
    told = [run("match --plain --seed 1 --stop 5", f"50\n{STAND}").stdout for _ in range(2)]
    assert told[0] == told[1] and "Vegas Strip" in told[0] and "Hand 2 of 6" in told[0]
    assert not (home / "save.json").exists()


def test_line_mode_tells_a_whole_match_and_goes_on_to_the_next_stop():
    seed = next(
        n
        for n in range(99)
        if play_match(stops()[0], f"{n}/match/0", by_estimates).places()[0] == 1
    )
    typed = typed_for(stops()[0], f"{seed}/match/0")
    told = run(f"match --plain --seed {seed}", f"{typed}next\n").stdout
    said = [
        "Have the most chips after 6 hands.",
        'Cron bets $100. "Right on schedule."',
        "Smallest stack after this hand is out.",
        "is knocked out.",
        "Largest stack after this hand wins.",
        "You win at Downtown, without hints!",
        "The stacks, hand by hand:",
        "Stop 2: Jacks BlackJack.",
    ]
    assert sorted(said, key=told.index) == said


def test_line_mode_refuses_bad_bets_hints_gives_up_and_goes_back_to_the_table():
    told = run(
        "--plain", "tour\nmatch 2\nmatch\n9\n501\nhint\ndaily\ngive up\nno\nx\nyes\nback\n"
    ).stdout
    said = [
        "Stop 5: Vegas Strip, against Daemon, Grep, Kernel and Root. Closed.",
        "Stop 2 is closed",
        "The least you can stake is $10.",
        "The most you can stake is $500.",
        "Chances are of winning the match.",
        "That is not part of a match",
        "You gave up, which counts as a loss.",
    ]
    assert sorted(said, key=told.index) == said
    assert told.splitlines()[-2].startswith("Bankroll $1,000.")
    assert run_json("match")["stops"][0]["played"] == 1


def test_one_who_is_out_may_watch_the_rest():
    told = run("match --plain --seed 7 --stop 5", f"all\n{STAND}" * 6 + "watch\n").stdout
    out, _, watched = told.partition("Type watch")
    assert "You finish" in out and "wins the match by" in watched


def test_the_bot_plays_a_match_to_its_place_and_then_another():
    typed = typed_for(stops()[4], "7/match/0")
    *playing, over, refused, fresh = states(BOT, f"{typed}hit\nagain\n")
    for state in playing:
        match = state["match"]
        you = match["players"][0]
        assert "error" not in state and state["legal"] and you["you"] and match["place"] is None
        assert len(match["log"]) == match["hand"] - 1
        if state["phase"] == "bet" and match["log"]:
            assert state["dealer"] == match["log"][-1]["dealer"]
        assert bool(you["stake_cents"]) == bool(you["hands"]) == (state["phase"] != "bet")
        assert (state["dealer"][1:] == ["?"]) == (state["phase"] != "bet")
    final = play_match(stops()[4], "7/match/0", by_estimates)
    assert (over["phase"], over["legal"]) == ("over", ["again"])
    assert over["match"]["place"] == final.places()[0]
    assert [player["chips_cents"] for player in over["match"]["players"]] == final.stacks()
    assert "again" in refused["error"] and refused["match"] == over["match"]
    assert (fresh["phase"], fresh["match"]["hand"], fresh["match"]["log"]) == ("bet", 1, [])


def test_the_bot_refuses_a_bet_outside_the_limits():
    first, *refused = states(BOT, "bet 9\nbet 501\nrebuy\n")
    assert all(state.pop("error") and state == first for state in refused) and len(refused) == 3
