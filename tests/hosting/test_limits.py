"""guests.toml, as hosts type and save it."""

import os

import pytest

from termjack.errors import Failure
from termjack.hosting.limits import host_limits
from tests.support.drivers import run
from tests.support.guests import admit, visit
from tests.support.marks import first_quick

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act for another account")
ACCOUNT = 54321


@pytest.mark.parametrize(
    "value",
    [
        '["ann", "bob"]',
        '["ann, bob"]',
        '["ann; bob", ""]',
        '[" ann ", "bob "]',
        '"ann bob"',
        "ann, bob  # listed",
        "[ann, bob]",
        "[“ann”, “bob”]  # ann’s friends",
        "[‘ann’, ‘bob’]",
        '[“ann", "bob”]',
        "[„ann“, „bob“]",
        "[\n  “ann”,\n  “bob”,\n]",
        "“ann”, “bob”",
        '["“ann”", "ｂｏｂ"]',
    ],
)
def test_reserved_names_as_people_type_them(home, value):
    (home / "guests.toml").write_text(f"reserved = {value}\n", encoding="utf-8")
    assert host_limits().reserved == ["ann", "bob"]


def test_the_host_sees_the_names_that_a_newcomer_is_refused(home):
    (home / "guests.toml").write_text('reserved = ["ann, bob"]')
    assert run("guests").stdout.endswith("\nReserved: ann, bob.\n")
    assert "The name bob is taken" in visit("stranger", "bob\n")


@pytest.mark.parametrize("name", first_quick("ann@laptop", "zoë", "a" * 25))
def test_what_cannot_be_a_name_is_pointed_out(home, name):
    (home / "guests.toml").write_text(f'reserved = ["bob", "{name}"]', encoding="utf-8")
    done = run("guests")
    assert done.returncode == 1 and f"reserved has '{name}', which cannot be a name" in done.stderr


def test_a_link_to_nothing_does_not_lift_the_limits(home):
    (home / "guests.toml").symlink_to("moved.toml")
    assert "the host must mend guests.toml" in visit("stranger", "ann\n")


@as_root
@pytest.mark.parametrize("file", first_quick("guests.toml", "guests/list.json"))
def test_root_hears_of_a_file_that_the_games_account_cannot_read(home, file):
    os.chown(home, ACCOUNT, ACCOUNT)
    admit("ann")
    (home / "guests.toml").write_text("games = 5")
    (home / "guests.toml").chmod(0o644)
    assert run("guests").returncode == 0
    os.chown(home / file, 0, 0)
    (home / file).chmod(0o640)
    done = run("guests")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "cannot read" in done.stderr and f"chown {ACCOUNT} {home / file}" in done.stderr
    os.chown(home / file, ACCOUNT, 0)
    assert run("guests").returncode == 0


def test_a_guest_is_told_which_file_cannot_be_read(home, monkeypatch):
    def denied(path):
        raise PermissionError(13, "Permission denied", str(path))

    (home / "guests.toml").touch()
    monkeypatch.setattr("pathlib.Path.read_bytes", denied)
    with pytest.raises(
        Failure, match=r"^the host must mend guests\.toml: permission denied; check"
    ):
        host_limits()
