"""A home that a release has hosted: the same key, the same invitation and the same guest."""

import json
import shutil

import pytest

from tests.release.test_pinned import without_additions
from tests.support.drivers import ROOT, run_json
from tests.support.sshd import Host

HOSTED = ROOT / "tests/fixtures/release-1.3.0/host"
SHOWN = json.loads((HOSTED / "shown.json").read_text())


@pytest.fixture(autouse=True)
def hosted(home):
    shutil.copytree(HOSTED / "home", home, dirs_exist_ok=True)
    for secret in (home / "host").iterdir():
        secret.chmod(0o600)  # as it was, before git


def test_the_guest_list_opens():
    pinned = [{key: guest[key] for key in guest if key != "last_seen"} for guest in SHOWN["guests"]]
    assert without_additions(run_json("guests"), pinned) == pinned


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is not installed")
def test_the_host_is_the_same_and_its_guest_gets_in(home, tmp_path):
    shutil.copy(HOSTED / "guest-key", tmp_path)
    (tmp_path / "guest-key").chmod(0o600)
    with Host(tmp_path) as host:
        assert (host.invitation, host.fingerprint) == (SHOWN["invitation"], SHOWN["fingerprint"])
        guest = host.connect("guest-key", "ann").see("night shift")
        assert guest.press("q").ended() == 0
    assert [guest["profile"] for guest in run_json("guests")] == ["ann"]
    assert not list(home.rglob("*damaged*"))
