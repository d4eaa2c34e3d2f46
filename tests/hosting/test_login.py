"""Which keys termjack host lets in, and as whom."""

import asyncio
import subprocess

import asyncssh
import pytest

from termjack.hosting import pairing
from termjack.hosting.host import code, revoke
from termjack.profile import guest_list
from tests.support.drivers import run, run_json
from tests.support.marks import first_quick

NEWCOMER = "a newcomer"


def lock(host, name):
    """Its public half can still be asked about, but no passphrase is given to sign with it."""
    host.key(name)
    change = ["ssh-keygen", "-qpa1", "-P", "", "-N", "a passphrase", "-f", host.folder / name]
    subprocess.run(change, check=True, capture_output=True)


def other_client(host, user, *keys):
    """What one that is not OpenSSH is told, when it asks for a command."""

    async def ask():
        async with host.other_client(user, *keys) as link:
            return (await link.run("nothing")).stderr

    return asyncio.run(ask())


@pytest.mark.parametrize("place", first_quick(7, 100))
def test_a_guests_key_may_come_after_many_others(host, place):
    host.guest("ann")
    others = " ".join(f"other{number}" for number in range(1, place))
    done = host.ssh(f"{others} ann", "ann", remote=["nothing"])
    assert done.returncode == 2 and "code" not in done.stderr and host.logged("refused ann from")


def test_a_key_that_cannot_sign_does_not_lock_out_the_next(host):
    lock(host, "locked")
    assert host.lets_in("locked good", host.invitation) == NEWCOMER


def test_a_client_is_the_key_that_it_signed_with_and_not_one_that_it_asked_about(host):
    host.guest("ann")
    host.guest("bob")
    lock(host, "ann")
    assert host.lets_in("ann bob", host.invitation) == "bob"
    assert host.lets_in("ann eve", host.invitation) == NEWCOMER
    assert not host.lets_in("ann eve", "ann")


def test_a_key_that_was_accepted_does_not_vouch_for_anothers_signature(host):
    host.guest("ann")
    host.guest("bob")
    (mixed,) = asyncssh.load_keypairs(str(host.folder / "bob"))
    mixed.public_data = asyncssh.read_public_key(host.folder / "ann.pub").public_data
    with pytest.raises(asyncssh.PermissionDenied):
        other_client(host, "ann", mixed)
    other_client(host, host.invitation, mixed, host.folder / "bob")
    assert host.logged("refused bob from") and "ann from" not in host.log.read_text()


def test_a_new_key_on_a_guests_line_is_told_how_to_get_a_code(host):
    host.guest("ann")
    host.guest("bob")
    code("bob")
    said = host.ssh("new newer", "ann").stderr
    assert said.count("Add a key") == 1 and "Permission denied (publickey)" in said
    keyless = host.ssh("none", "ann", "-oPubkeyAuthentication=no", before="-oBatchMode=no").stderr
    assert "ssh-keygen" in keyless and "Add a key" in keyless and "Permission denied" in keyless


def test_with_a_code_waiting_a_new_key_is_asked_for_it_and_can_take_no_name(host):
    host.guest("ann")
    said = host.ssh("new", "ann", typed=f"eve\n{code('ann')}\n").stdout
    assert "If you have a code" in said and "Hello, ann." in said and "From now on" not in said
    assert [guest.keys for guest in guest_list.look().members] == [
        [host.key("ann"), host.key("new")]
    ]
    assert not host.lets_in("third", "ann")


def test_a_waiting_code_is_not_asked_of_a_machine_that_has_the_guests_key_too(host):
    host.guest("ann")
    host.guest("bob")
    code("ann")
    assert host.lets_in("spare bob ann", "ann") == "ann"
    assert "another name" in host.ssh("bob", "ann").stderr
    other_client(host, "ann", host.folder / "spare")
    assert host.logged("refused a newcomer")


@pytest.mark.slow
def test_wrong_codes_on_a_guests_line_have_the_usual_limit(host):
    host.guest("ann")
    right = code("ann")
    assert "wrong or too old" in host.ssh("new", "ann", typed="00000000\n").stdout
    for _ in range(pairing.MOST_WRONG - 1):
        with pytest.raises(pairing.WrongCode):
            pairing.redeem(host.key("new"), "00000")
    assert "too many wrong codes" in host.ssh("new", "ann", typed=f"{right}\n").stdout
    assert run_json("guests")[0]["keys"] == [host.key("ann")]


@pytest.mark.slow
def test_the_page_with_the_code_gives_the_guests_own_line_and_not_the_invitation(host):
    host.guest("ann")
    said = " ".join(host.ssh("ann", "ann", typed="key\n").stdout.split())
    assert f"ssh -p {host.port} ann@127.0.0.1" in said and host.invitation not in said


@pytest.mark.parametrize("args", first_quick((), ("--open",)))
def test_a_revoked_key_does_not_come_back_by_the_invitation(serve, args):
    with serve(*args) as host:
        host.guest("ann")
        revoke(host.key("ann"))
        run("guests --remove ann")
        said = host.ssh("ann", host.invitation, typed="anna\n").stderr
        assert "has revoked this key" in said and "Permission denied" in said
        assert host.logged("is revoked") and host.lets_in("ann new", host.invitation) == NEWCOMER


def test_asking_the_host_for_anything_is_a_use_of_the_key(host, home):
    host.guest("ann")
    (home / "profiles/ann").mkdir(parents=True)
    guest_list.transact(lambda guests: guests.members[0].added_at.clear())
    host.lets_in("ann", "ann")
    assert run_json("guests")[0]["key_times"][0]["last_used"]
