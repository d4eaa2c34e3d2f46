"""What may be a guest's name, and giving up one that was a mistake."""

import pytest

from termjack.cli.options import COMMANDS
from termjack.engine.moves import MOVE_WORDS
from termjack.errors import Refusal
from termjack.hosting import names, pairing
from termjack.hosting.limits import Limits
from termjack.modes.catalog import ENTRIES
from termjack.profile import guest_list
from tests.support.drivers import run, run_json
from tests.support.guests import admit, key_of, visit
from tests.support.marks import first_quick


def claim(name):
    return names.claim(key_of(name), name, Limits())


def guests():
    return {guest["profile"]: guest["keys"] for guest in run_json("guests")}


def test_the_games_own_words_are_not_names():
    for word in (
        *(entry.word for entry in ENTRIES),
        *MOVE_WORDS,
        *(set(COMMANDS) - {"host"}),  # which poses as the host
        "help",
        "HELP",
        "yes",
        "n",
        "code",
        "key",
    ):
        with pytest.raises(Refusal, match="a word of the game's"):
            claim(word)


@pytest.mark.parametrize(
    "name", ["host", "Admin", "the-host", "TheHost", "h0st", "admin2", "ann_admin", "termjack-team"]
)
def test_nobody_poses_as_the_host(name):
    with pytest.raises(Refusal, match="taken for the host"):
        claim(name)


@pytest.mark.parametrize(
    "typed", first_quick("1234", "12", "12 34", "1234-", "l234", "1234 567O", "x12345678")
)
def test_part_of_a_code_is_not_a_name(typed):
    said = visit("desk", f"{typed}\nann\n")
    assert "A code has 8 digits" in said and "Hello, ann." in said


@pytest.mark.parametrize("name", ["ghost", "Hostel", "modesty", "helper", "Jo", "R2D2", "ann1990"])
def test_names_that_only_come_close_are_given(name):
    assert claim(name) == name


@pytest.mark.parametrize("form", first_quick("{}.", "Your code is {}.", "code: {}", "'{}'"))
def test_a_code_as_people_copy_it(form):
    assert "Hello, ann." in visit("desk", form.format(pairing.new_code(admit("ann"))) + "\n")


def test_a_taken_name_tells_its_owner_how_to_get_in():
    admit("ann")
    run("--profile listed")
    guest, listed, rival = (visit("desk", f"{name}\n") for name in ("ann", "listed", "cron"))
    assert "type a code" in guest and "ssh -i" in guest
    assert "type a code" not in listed and "ssh -i" in listed
    assert "The name cron is taken; choose another." in rival


def test_a_name_that_has_never_played_gives_way_to_a_code():
    visit("desk", "annn\nhelp\nscores\n")
    code = pairing.new_code(admit("ann"))
    said = visit("desk", f"1234\n{code}\nscores\n")
    assert "not played as annn" in said and "Hello, ann." in said and "ann (you)" in said
    assert guests() == {"ann": [key_of("ann"), key_of("desk")]}
    assert claim("annn") == "annn"


def test_an_empty_answer_keeps_a_name_that_has_never_played():
    claim("bob")
    pairing.new_code(admit("ann"))
    said = visit("bob", "\nscores\n")
    assert "not played as bob" in said and "bob (you)" in said


def test_the_name_stays_with_its_other_keys():
    pairing.redeem(key_of("desk"), pairing.code_in(pairing.new_code(admit("bob"))))
    visit("desk", pairing.new_code(admit("ann")) + "\n")
    assert guests() == {"ann": [key_of("ann"), key_of("desk")], "bob": [key_of("bob")]}


@pytest.mark.slow
def test_without_a_code_the_name_plays_on(start):
    visit("desk", "bob\n")
    assert "code" not in visit("desk")
    pairing.new_code(admit("ann"))
    assert "bob (you)" in visit("desk", "00000000\n\nscores\n")
    game = start(f"--key {key_of('desk')}", size=(40, 12)).see("not played as bob", "press Enter")
    game.press("\r").see("$1,000")
    assert guests()["bob"] == [key_of("desk")]


@pytest.mark.parametrize(
    "typed",
    first_quick(
        "17\nn\ns\n", "daily\nn\ns\n", "twist\ns\n", "match\n10\n", "shift\nskip\n", "shift\nx\ny\n"
    ),
)
def test_a_name_that_has_played_takes_no_code(typed):
    visit("desk", f"bob\n{typed}")
    code = pairing.new_code(admit("ann"))
    assert "not played" not in visit("desk", f"{code}\n")
    assert guest_list.look().with_key(key_of("desk")).profile == "bob"
