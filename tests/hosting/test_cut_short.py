"""A removal or a restoring that is killed at any step can be run again."""

import os
from contextlib import suppress
from itertools import count

import pytest

from termjack.cli.guest_login import _known
from termjack.errors import Failure, Refusal
from termjack.hosting import host
from termjack.profile import guest_list
from termjack.store.paths import profile
from tests.support.guests import admit, key_of
from tests.support.marks import first_quick
from tests.support.setups import saved


class Killed(BaseException):
    pass


def killed_at(step, action, name="ann"):
    """Whether it got as far as that many changes to the disk's names. None is made from there."""
    steps = count()

    def dying(change):
        def changed(*args, **options):
            if next(steps) >= step:
                raise Killed
            return change(*args, **options)

        return changed

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        for change in ("rename", "replace", "unlink"):
            patch.setattr(os, change, dying(getattr(os, change)))
        action(name)
        return False
    return True


def folders(home):
    return sorted(path.name for path in (home / "profiles").iterdir())


def check_is_back(home):
    assert folders(home) == ["ann"] and not profile("ann").guest.exists()
    assert _known(key_of("ann")) == "ann" and saved("ann").player.settings.coach


@pytest.fixture(autouse=True)
def ann():
    (opened := admit("ann")).change(coach=True)
    opened.close(True)


def test_a_removal(home):
    for step in count():
        if not killed_at(step, host.remove):
            break
        assert host.remove("ann") == ("ann", home / "profiles/ann.removed-1")
        assert folders(home) == ["ann.removed-1"] and not guest_list.look().members
        host.restore("ann")
        check_is_back(home)
    assert step >= 6
    with pytest.raises(Refusal, match="removed already"):
        host.remove("ann")


@pytest.mark.parametrize("name", first_quick("ANN", "ann.removed-1"))
def test_a_restoring_and_no_fresh_profile_meanwhile(home, name):
    for step in count():
        host.remove("ann")
        if not killed_at(step, host.restore, name):
            break
        with suppress(Failure):
            assert not _known(key_of("ann"))
        assert host.restore(name) == "ann"
        check_is_back(home)
    assert step >= 6


def test_half_a_removal_can_be_undone_and_takes_no_other_repair(home):
    halves = 0
    for step in count():
        if not killed_at(step, host.remove):
            break
        if not guest_list.look().named("ann").keys:
            halves += 1
            for repair in (host.code, lambda name: host.rename(name, "anna")):
                with pytest.raises(Refusal, match="first finish removing"):
                    repair("ann")
        else:
            host.remove("ann")
        host.restore("ann")
        check_is_back(home)
    assert halves >= 3


def test_half_a_restoring_is_not_removed():
    host.remove("ann")
    assert killed_at(2, host.restore)
    with pytest.raises(Refusal, match="first finish restoring"):
        host.remove("ann")


def test_a_keyless_guest_is_not_taken_for_an_earlier_owner_of_the_name(home):
    host.remove("ann")
    guest_list.transact(lambda guests: guests.members.append(guest_list.Guest("ann", [], 1)))
    assert host.remove("ann")[1].name == "ann.removed-2"
