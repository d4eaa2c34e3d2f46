"""When keys were added and used, and what a revoked one can still do."""

import json
import os
from datetime import UTC, datetime

import pytest

from termjack.errors import Failure
from termjack.hosting import host, names, pairing
from termjack.hosting.limits import Limits
from termjack.profile import guest_list
from tests.support.drivers import run, run_json
from tests.support.guests import admit, key_of, visit


def test_each_key_has_its_own_times(monkeypatch):
    began = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    monkeypatch.setattr(guest_list, "now", lambda: 0)
    admit("ann").close(True)
    monkeypatch.setattr(guest_list, "now", lambda: 86400)
    pairing.redeem(key_of("desk"), pairing.code_in(host.code("ann")))
    visit("ann")
    host.rename("ann", "anna")
    laptop, desk = run_json("guests")[0]["key_times"]
    assert laptop["added"] == "1970-01-01T00:00:00Z" and laptop["last_used"] >= began
    day_two = "1970-01-02T00:00:00Z"
    assert desk == {"key": key_of("desk"), "added": day_two, "last_used": day_two}
    assert f"  {key_of('desk')}\n    added {day_two}, last used {day_two}\n" in run("guests").stdout


def test_a_list_from_before_keys_had_times_opens(home):
    ann = {"profile": "ann", "keys": [key_of("ann")], "named_at": 1}
    os.mkdir(home / "guests")
    (home / "guests/list.json").write_text(json.dumps({"format": 1, "members": [ann]}))
    assert run_json("guests")[0]["key_times"] == [
        {"key": key_of("ann"), "added": None, "last_used": None}
    ]
    assert "added at an unknown time" in run("guests").stdout
    assert not host.revoke(key_of("ann")).keys


def test_a_revoked_key_takes_no_name_and_only_a_new_code_lets_it_in():
    admit("ann").close(True)
    host.revoke(key_of("ann"))
    assert visit("ann", "anna\n").startswith("termjack: the host has revoked this key")
    with pytest.raises(Failure, match="revoked"):
        names.claim(key_of("ann"), "anna", Limits())
    assert "Hello, ann." in visit("ann", f"anna\n{host.code('ann')}\n")
    assert not guest_list.look().revoked


def test_restoring_a_guest_does_not_bring_back_a_key_that_was_revoked_since():
    admit("ann").close(True)
    host.remove("ann")
    names.claim(key_of("ann"), "annie", Limits())
    host.revoke(key_of("ann"))
    host.restore("ann")
    assert not guest_list.look().with_key(key_of("ann"))
