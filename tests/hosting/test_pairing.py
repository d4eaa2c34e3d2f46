"""Adding another machine's key."""

import re

import pytest

from termjack.errors import Failure, Refusal
from termjack.hosting import host, pairing
from termjack.profile import guest_list
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from tests.support.drivers import run
from tests.support.guests import admit, key_of, visit
from tests.support.player import Player


def code_in(text):
    return re.search(r"Your code is (\d{4} \d{4})", text)[1]


def redeem(machine, code):
    return pairing.redeem(key_of(machine), pairing.code_in(code))


def test_a_code_adds_a_key_once_even_when_no_names_are_given(home):
    code = code_in(visit("laptop", "ann\nkey\n"))
    (home / "guests.toml").write_text("profiles = 1")
    assert "Hello, ann." in visit("desk", f"{code}\n")
    assert guest_list.look().named("ann").keys == [key_of("laptop"), key_of("desk")]
    with pytest.raises(pairing.WrongCode):
        redeem("stranger", code)


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
def test_the_menu_gives_a_guest_a_code(size):
    opened = admit("ann")
    opened.player.presence = "seated"
    player = Player(opened, size).press("\ty").see("Add a key", "play as you.")
    assert redeem("desk", code_in(player.text)) == "ann"


def test_the_guests_own_line_stands_alone_on_the_smallest_screen(monkeypatch):
    monkeypatch.setenv(pairing.OWN_LINE, "ssh -p 2222 {}@cards.example.org")
    (opened := admit("ann")).player.presence = "seated"
    player = Player(opened, (40, 12)).press("\ty").see("Your code is", "play as you.")
    assert "ssh -p 2222 ann@cards.example.org" in map(str.strip, player.text.splitlines())


def test_other_players_are_offered_no_code():
    opened = OpenProfile.open(profile("listed"))
    opened.player.presence = "seated"
    assert "Add a key" not in Player(opened).press("\t").see("Records").text
    assert "Only a guest" in run("--plain", "key\n").stdout


@pytest.mark.parametrize("cause", ["time", "a newer code", "a ban"])
def test_a_code_ends(monkeypatch, cause):
    code, later = pairing.new_code(ann := admit("ann")), guest_list.now() + 601
    if cause == "time":
        monkeypatch.setattr(guest_list, "now", lambda: later)
    elif cause == "a ban":
        host.ban("ann")
    else:
        pairing.new_code(ann)
    with pytest.raises(pairing.WrongCode):
        redeem("desk", code)


def test_guessing_is_slowed_and_then_stopped_across_keys(monkeypatch):
    code, waits = pairing.new_code(ann := admit("ann")), []
    for number in range(10):
        with pytest.raises(pairing.WrongCode) as wrong:
            redeem(f"stranger{number}", "00000")
        waits.append(wrong.value.seconds)
    assert waits == list(range(1, 11))
    with pytest.raises(Failure, match="too many wrong codes"):
        redeem("desk", code)
    later = guest_list.now() + 601
    monkeypatch.setattr(guest_list, "now", lambda: later)
    assert redeem("desk", pairing.new_code(ann)) == "ann"


@pytest.mark.slow
def test_a_mistyped_code_does_not_become_a_name():
    assert "That code is wrong" in visit("desk", "1234-567\n")


def test_a_code_with_a_digit_missing_is_still_taken_for_a_code():
    assert pairing.code_in("1234-567") == "1234567"


def test_a_guest_has_only_so_many_keys():
    ann = admit("ann")
    for number in range(7):
        redeem(f"desk{number}", pairing.new_code(ann))
    with pytest.raises(Refusal, match="8 keys"):
        pairing.new_code(ann)
