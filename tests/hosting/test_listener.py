"""Where termjack host listens, and its limits at their real values."""

import asyncio
import inspect
import os
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import asyncssh
import pytest

from termjack.cli import main
from termjack.hosting import listener, server
from tests.support.drivers import PATIENCE, ROOT, run, until
from tests.support.packaging import examples

# AsyncSSH's other settings. Its defaults for these suit, or are for what is turned off.
LEFT_ALONE = """
    self loop last_config reload canonical final accept_addr accept_port username client_host
    client_addr server_factory server_version host port tunnel proxy_command family local_addr
    tcp_keepalive utf8_decode_errors canonicalize_hostname canonical_domains
    canonicalize_fallback_local canonicalize_max_dots canonicalize_permitted_cnames
    encryption_algs mac_algs signature_algs pubkey_signature_algs hostbased_signature_algs
    ca_signature_algs public_key_auth kbdint_auth x509_trusted_cert_paths x509_purposes
    rekey_bytes rekey_seconds connect_timeout per_source_max_startups per_source_net_block_size
    max_sessions server_host_keys server_host_certs server_host_key_algs send_server_host_keys
    passphrase known_client_hosts trust_client_host authorized_client_keys gss_store gss_kex
    gss_auth allow_pty env line_echo line_history max_line_length rdns_lookup x11_auth_path
    process_factory session_factory errors sftp_factory sftp_version allow_scp max_pktsize
"""


def waiting(host, stack):
    """A connection that the host has greeted, and that does not log in."""
    link = stack.enter_context(socket.create_connection(("127.0.0.1", host.port), PATIENCE))
    assert link.recv(100).startswith(b"SSH-2.0")
    return link


@pytest.mark.slow
def test_asyncssh_has_no_setting_that_was_not_looked_at():
    """A newer one may bring a limit of its own, which turns guests away."""
    settings = inspect.signature(asyncssh.SSHServerConnectionOptions.prepare).parameters
    assert set(settings) - set(listener.SETTINGS) == set(LEFT_ALONE.split())


def test_a_hundred_may_wait_to_log_in_and_then_the_oldest_makes_room(host):
    host.guest("ann")
    with ExitStack() as stack:
        oldest, *_ = [waiting(host, stack) for _ in range(100)]
        assert "refused" not in host.log.read_text()
        assert host.lets_in("ann", "ann") == "ann" and not oldest.recv(100)
        assert host.log.read_text().count("too many are waiting") == 1


@pytest.mark.slow
def test_a_full_house_can_log_in_at_once(host):
    host.guest("ann")
    with ThreadPoolExecutor(80) as pool:
        done = pool.map(lambda _: host.ssh("ann", "ann", remote=["nothing"]), range(80))
        assert [each.stderr.count("is not on offer") for each in done] == [1] * 80


@pytest.mark.slow
def test_past_the_games_and_twenty_more_a_guest_is_told_that_it_is_full(host):
    host.guest("ann")

    async def crowd():
        said, links = [], []
        for count in (80, 1):
            for _ in range(count):
                links.append(link := await host.other_client("ann", host.folder / "ann"))
            said.append((await link.run("nothing")).stderr)
        for link in links:
            link.close()
        return said

    last_in, first_out = asyncio.run(crowd())
    assert "is not on offer" in last_in and "too many are playing" in first_out


@pytest.mark.slow
def test_the_real_clocks(host):
    """30 seconds to ask for something, 40 for a frozen link, and 120 to log in."""
    host.guest("ann")
    frozen = host.connect("ann", "ann").see("Quit")
    frozen.read(1)
    with ExitStack() as stack:
        began, link = time.monotonic(), waiting(host, stack)
        frozen.process.send_signal(signal.SIGSTOP)
        host.ssh("ann", "ann", "-N")
        assert 30 <= time.monotonic() - began < 40
        assert host.logged("ann from 127.0.0.1 has dropped") and 35 < time.monotonic() - began < 50
        until(lambda: not host.games())
        link.settimeout(100)
        assert not link.recv(100) and 120 <= time.monotonic() - began < 130
    assert host.logged("did not log in (Login timeout expired)")


def test_a_guest_has_as_long_as_sshd_gives_to_check_the_fingerprint():
    assert (
        asyncssh.SSHServerConnectionOptions(
            server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")], **listener.SETTINGS
        ).login_timeout
        == 120
    )


@pytest.mark.slow
def test_too_many_keys_are_refused_in_the_log(host):
    host.guest("ann")
    assert not host.lets_in(" ".join(f"other{number}" for number in range(100)), "ann")
    assert host.logged("no key of ann's was offered (Too many authentication failures)")


@pytest.mark.slow
def test_a_game_goes_on_through_new_session_keys(host):
    host.guest("ann")
    done = host.ssh("ann", "ann", "-oRekeyLimit=1K", typed="help\n" * 20 + "scores\n")
    assert done.returncode == 0 and "ann (you)" in done.stdout


def test_no_slow_key_exchange_is_on_offer(host):
    done = host.ssh("ann", "ann", before="-oKexAlgorithms=diffie-hellman-group18-sha512")
    assert "no matching key exchange" in done.stderr and host.logged("No matching key exchange")


@pytest.mark.parametrize("address", ["::", "[::]", "::0"])
def test_every_address_means_both_families_on_the_one_port_that_is_printed(
    monkeypatch, capsys, address
):
    """Here every address is the two of loopback."""
    find, reached = socket.getaddrinfo, []
    if not socket.has_dualstack_ipv6():
        pytest.skip("there is no IPv6")

    def loopback(host, port, family=0, type=0, proto=0, flags=0):
        return find(host, port, family, type, proto, flags & ~socket.AI_PASSIVE)

    async def listen(new_login, key, address, port):
        assert address == ""
        return await listener.listen(new_login, key, address, port)

    def log(text):
        if text.startswith("serving"):
            port = int(capsys.readouterr().out.split()[2])
            for family, host in ((socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1")):
                with socket.socket(family) as link:
                    reached.append(link.connect_ex((host, port)) == 0)
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(socket, "getaddrinfo", loopback)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(server, "listen", listen)
    monkeypatch.setattr(server, "log", log)
    assert main(["host", "--listen", address, "--port", "0"]) == 0
    assert reached == [True, True]


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(f"host --listen 127.0.0.1 --port {taken.getsockname()[1]}")
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "is in use" in done.stderr


def test_a_second_host_on_one_home_stops_but_a_killed_one_is_no_obstacle(serve, home):
    with serve() as first:
        before = (home / "host/invitation.json").read_text()
        done = run("host --listen 127.0.0.1 --port 0")
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert f"serving this home on port {first.port}" in done.stderr
        assert (home / "host/invitation.json").read_text() == before
        first.process.kill()
    with serve() as second:
        assert second.invitation == first.invitation


def test_the_name_is_in_every_line_that_the_host_prints(serve):
    with serve("--name", "cards.example.org") as host:
        host.guest("ann")
        for command in ("host --new-invitation", "guests --code ann", "guests --rename ann anna"):
            assert run(command).stdout.endswith("@cards.example.org\n")
    assert host.line.endswith("@cards.example.org")
    assert run("host --new-invitation --name [2001:db8::1]").stdout.endswith("@2001:db8::1\n")


@pytest.mark.slow
def test_the_name_is_in_a_guests_own_line(serve):
    with serve("--name", "cards.example.org") as host:
        assert "ann@cards.example.org" in host.ssh("ann", host.invitation, typed="ann\n").stdout


@pytest.mark.parametrize("name", ["", "a b", "a;b", "-x", "me@x", "x:22", "{}", "x\n", "x" * 254])
def test_a_name_that_a_shell_would_misread_is_refused(capsys, name):
    assert main(["host", "--new-invitation", f"--name={name}"]) == 2
    assert "is not a host's name" in capsys.readouterr().err


def test_an_older_asyncssh_is_neither_installed_nor_used(monkeypatch, capsys):
    project = (ROOT / "pyproject.toml").read_text()
    assert project.count('"asyncssh') == project.count('"asyncssh>=2.26"') > 0
    monkeypatch.setattr(asyncssh, "__version__", "2.25.1")
    monkeypatch.setattr(server, "serve", None)
    assert main(["host", "--listen", "127.0.0.1"]) == 1 and "2.26" in capsys.readouterr().err


def test_the_systemd_unit_starts_what_the_readme_installs(tmp_path):
    (source := tmp_path / "a copy").mkdir()
    (script,) = (e for e in examples("termjack-hosting.7", "ONE COMMAND") if "[Unit]" in e)
    env = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run(["sh", "-ec", script], cwd=source, env=env, check=True)
    unit = (tmp_path / ".config/systemd/user/termjack.service").read_text().splitlines()
    assert "\n.venv/bin/termjack host\n" in (ROOT / "README.md").read_text()
    assert {f'ExecStart="{source}/.venv/bin/termjack" host', "OOMPolicy=continue"} <= set(unit)
