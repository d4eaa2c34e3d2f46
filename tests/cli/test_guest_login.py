"""Logging in by key: names, limits and the guest list."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from termjack.errors import Failure, Refusal
from termjack.hosting import names
from termjack.hosting.limits import Limits, host_limits
from termjack.profile import guest_list
from termjack.store.slots import Slot
from tests.support.drivers import run, run_json
from tests.support.guests import admit, contents, key_of, visit
from tests.support.marks import first_quick
from tests.support.packaging import examples, manual


def test_a_key_is_asked_once_and_keeps_its_profile(home):
    assert "Hello, Ann." in visit("laptop", "Ann\n17\nn\ns\n")
    before = contents(home / "guests")
    said = visit("laptop", "scores\n")
    assert "Ann (you)" in said and "again for $17" in said and "Type a name" not in said
    assert contents(home / "guests") == before


def test_the_case_of_a_fingerprint_matters():
    run(f"--key SHA256:{'a/+' * 14}a", "ann\n")
    assert "Type a name" in run(f"--key SHA256:{'a/+' * 14}A").stdout


@pytest.mark.parametrize("name", first_quick("ANN", "Listed", "WAITING", "Default", "you", "cron"))
def test_a_taken_name_is_refused_in_any_case(home, name):
    admit("ann")
    run("bank --profile listed --set 5")
    (home / "guests.toml").write_text('reserved = ["waiting"]')
    said = visit("other", f"{name}\nbob\n")
    assert f"The name {name} is taken" in said and "Hello, bob." in said


def test_newcomers_who_race_for_a_name_get_one_each():
    def arrive(number):
        try:
            return names.claim(key_of(str(number)), "ann", Limits())
        except Refusal:
            return names.claim(key_of(str(number)), f"ann{number}", Limits())

    with ThreadPoolExecutor(8) as pool:
        given = list(pool.map(arrive, range(8)))
    assert given.count("ann") == 1
    assert [guest_list.look().with_key(key_of(str(n))).profile for n in range(8)] == given


def test_a_key_at_two_prompts_gets_one_name():
    assert [names.claim(key_of("a"), name, Limits()) for name in ("ann", "bob")] == ["ann", "ann"]


@pytest.mark.parametrize(
    "typed", first_quick("", "quit\nann\n", "../x\n\x1b[2J\nyou\n" + "x" * 2000, "\n" * 8 + "ann\n")
)
def test_a_visitor_with_no_name_leaves_nothing(home, typed):
    before = contents(home)
    said = visit("laptop", typed)
    assert said.endswith("come back any time") and "\x1b" not in said
    assert contents(home) == before


@pytest.mark.parametrize("ending", first_quick("Ctrl-C", "silence", "hang-up"))
def test_the_prompt_ends_cleanly(home, start, ending):
    before, timeout = contents(home), "1s" if ending == "silence" else "1h"
    visitor = start(f"--key {key_of('a')} --idle-timeout {timeout}", size=(40, 12))
    visitor.see("Welcome", "Type a name")
    if ending == "Ctrl-C":
        visitor.press("\x03")
    elif ending == "hang-up":
        visitor.process.send_signal(signal.SIGHUP)
    assert visitor.ended() == 1 and b"Traceback" not in visitor.raw
    assert contents(home) == before


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--key ../../etc", "not a fingerprint"),
        ("--key ''", "not a fingerprint"),
        (f"--key {key_of('a')} --profile default", "cannot go together"),
        (f"--key {key_of('a')} --money=5", "cannot go together"),
        ("guests --ban ann --remove ann", "cannot go together"),
        ("guests --remove default", "no guest"),
    ],
)
def test_a_wrong_call_gets_one_line(home, args, cause):
    before, done = contents(home), run(args)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1
    assert contents(home) == before


@pytest.mark.parametrize("limit", first_quick("profiles", "new_names_per_hour"))
def test_past_a_limit_a_newcomer_gets_one_line(home, limit):
    (home / "guests.toml").write_text(f"{limit} = 1")
    assert "Hello" in visit("ann", "ann\n")
    assert visit("bob", "bob\n").startswith("termjack: sorry")
    assert "$1,000" in visit("ann")


def test_new_names_are_allowed_again_after_an_hour(monkeypatch):
    limits, later = Limits(new_names_per_hour=1), guest_list.now() + 3700
    names.claim(key_of("a"), "ann", limits)
    with pytest.raises(Failure, match="this hour"):
        names.claim(key_of("b"), "bob", limits)
    monkeypatch.setattr(guest_list, "now", lambda: later)
    assert names.claim(key_of("b"), "bob", limits) == "bob"


def test_a_full_house_admits_a_takeover_and_a_killed_game_frees_its_slot(home, start):
    visit("bob", "bob\n")
    (home / "guests.toml").write_text("games = 1")
    first = start(f"--key {key_of('ann')}").see("Type a name").press("ann\r").see("Enter Start")
    first.process.send_signal(signal.SIGSTOP)
    assert visit("bob").startswith("termjack: sorry, too many are playing")
    second = start(f"--plain --key {key_of('ann')}").see("Type your bet")
    for game in (first, second):
        game.process.kill()
        game.process.wait()
    assert "$1,000" in visit("bob")


def test_a_rush_never_takes_too_many_slots():
    slots = [Slot() for _ in range(12)]
    with ThreadPoolExecutor(12) as pool:
        assert 0 < sum(pool.map(lambda slot: slot.take(3), slots)) <= 3
    for slot in slots:
        slot.free()


@pytest.mark.parametrize(
    "text", first_quick("game = 1", "games = -1", "games = true", "reserved = 1", "[[")
)
def test_a_wrong_limits_file_gets_one_line(home, text):
    (home / "guests.toml").write_text(text)
    for done in (run("guests"), run(f"--key {key_of('a')}", "ann\n")):
        assert done.stderr.startswith("termjack: the host must mend guests.toml: ")
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)


def test_limits_as_people_type_them(home):
    (home / "guests.toml").write_text('Games = "5"\nprofiles = 1,500\nnew-names-per-hour = 7\n')
    assert host_limits() == Limits(profiles=1500, games=5, new_names_per_hour=7)


def test_the_manual_has_the_real_limits_and_fields(home):
    (home / "guests.toml").write_text(examples("termjack-hosting.7", "GUESTS")[0])
    assert host_limits() == Limits(reserved=["ann", "bob"])
    admit("ann")
    assert all(field in manual("termjack-files.5") for field in run_json("guests")[0])


def test_a_damaged_list_loses_nothing(home):
    admit("ann")
    (home / "guests/list.json").write_text("{")
    assert "Hello, bob" in visit("bob", "bob\n")
    assert [guest["profile"] for guest in run_json("guests")] == ["ann", "bob"]
    assert (home / "guests/list.json.damaged-1").read_text() == "{"


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"format": 2}', "newer")])
def test_with_no_good_list_nobody_is_let_in(home, text, cause):
    admit("ann")
    for name in ("list.json", "copy.json"):
        (home / "guests" / name).write_text(text)
    before = contents(home / "guests")
    assert cause in visit("stranger", "bob\n")
    assert contents(home / "guests") == before


def test_a_fault_does_not_say_where_the_home_is(home):
    (home / "guests/list.json").mkdir(parents=True)
    said = visit("ann")
    assert "is a directory" in said and str(home) not in said


def test_the_list_for_the_host():
    visit("laptop", "Ann\n")
    (guest,) = json.loads(run("guests --json").stdout)
    assert guest.pop("last_seen").endswith("Z") and len(guest.pop("key_times")) == 1
    assert guest == {"profile": "Ann", "keys": [key_of("laptop")], "banned": False}
