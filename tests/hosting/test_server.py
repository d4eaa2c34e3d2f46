"""termjack host, with OpenSSH's own client on the loopback address."""

import json
import math
import os
import re
import shutil
import signal
import socket
import stat
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from termjack.cli import main
from termjack.hosting import invitation, server
from termjack.hosting.visit import environment
from tests.support.drivers import PATIENCE, run, run_json, until
from tests.support.setups import saved
from tests.support.sshd import Host

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="ssh is not installed")


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as running:
        yield running


def ssh(host, key, user, *options, remote=(), typed=""):
    if not (host.folder / key).exists():
        host.new_key(key)
    command = [*host.command(key, user, *options), *remote]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=PATIENCE)


def named(host, name):
    said = ssh(host, name, host.invitation, typed=f"{name}\n").stdout
    assert f"Hello, {name}." in said
    return said


def games(host):
    listing = subprocess.run(["pgrep", "-P", str(host.process.pid)], capture_output=True, text=True)
    return list(map(int, listing.stdout.split()))


def logged(host, text):
    return until(lambda: text in host.log.read_text(), host.log.read_text)


def hurried(**constants):
    """A command for a host with other limits."""
    changes = "".join(f"s.{name} = {value}; " for name, value in constants.items())
    code = f"import termjack.hosting.server as s, termjack.cli as c; {changes}exit(c.main())"
    return [sys.executable, "-c", code]


def test_an_invitation_has_forty_bits():
    assert invitation.LENGTH * math.log2(len(invitation.WORDS)) >= 40


def test_a_newcomer_is_named_and_told_a_line_that_takes_only_their_key(host):
    assert re.fullmatch(r"ssh -p \d+ ([a-z]+-){4}[a-z]+@127.0.0.1", host.line)
    assert f"ssh -p {host.port} ann@127.0.0.1" in named(host, "ann")
    named(host, "bob")
    assert "Permission denied" in ssh(host, "bob", "ann").stderr
    both = ssh(host, "bob", "ann", "-i", str(host.folder / "ann"), typed="10\n")
    assert both.returncode == 0 and "From now on" not in both.stdout
    assert saved("ann").player.last_stake_cents == 1000 != saved("bob").player.last_stake_cents
    assert logged(host, "ann from 127.0.0.1 leaves") and host.invitation not in host.log.read_text()


def test_it_is_closed_without_the_invitation_and_a_wrong_one_waits(host):
    began = time.monotonic()
    done = ssh(host, "eve", "wrong")
    assert done.returncode == 255 and time.monotonic() - began >= 1
    assert logged(host, "refused 127.0.0.1: 'wrong'") and run_json("guests") == []


def test_a_guests_text_is_escaped_in_the_log(host):
    ssh(host, "eve", host.invitation, remote=["x\x1b[2J\nforged line"])
    assert logged(host, "'x?[2J?forged line'") and "\x1b" not in host.log.read_text()


def test_each_wrong_invitation_slows_the_next_try_from_that_address():
    door = server.Server(None)
    assert [door.delay_for("a", is_wrong=True) for _ in range(13)] == [1, *range(1, 11), 10, 10]
    assert (door.delay_for("a", is_wrong=False), door.delay_for("b", is_wrong=False)) == (10, 0)


def test_someone_with_no_key_is_told_to_make_one(host):
    command = host.command("none", host.invitation, "-oPubkeyAuthentication=no")
    command.remove("-oLogLevel=ERROR")
    said = subprocess.run(command, capture_output=True, text=True).stderr
    assert "ssh-keygen" in said and "invitation" not in said  # which is right, and is no trouble
    command[-1] = "wrong@127.0.0.1"
    said = subprocess.run(command, capture_output=True, text=True).stderr
    assert "ssh-keygen" in said and "invitation" in said


def test_open_admits_any_key_but_not_as_another_guest(tmp_path):
    with Host(tmp_path, "--open") as host:
        assert host.line.endswith(" guest@127.0.0.1")
        assert "Hello, ann." in ssh(host, "ann", "whoever", typed="ann\n").stdout
        assert "Permission denied" in ssh(host, "eve", "ann").stderr


def test_the_key_and_the_invitation_are_private_and_outlast_a_restart(tmp_path, home):
    with Host(tmp_path) as first:
        pass
    with Host(tmp_path) as second:
        assert (second.invitation, second.fingerprint) == (first.invitation, first.fingerprint)
        scan = f"ssh-keyscan -p {second.port} 127.0.0.1 2>/dev/null | ssh-keygen -lf -"
        assert second.fingerprint in subprocess.check_output(scan, shell=True, text=True)
    paths = [home / "host", *(home / "host").iterdir()]
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths)


def test_a_new_invitation_shuts_out_the_old_at_once(host):
    named(host, "ann")
    line = run("host --new-invitation").stdout.strip()
    assert line != host.line and line.startswith(f"ssh -p {host.port} ")
    assert "Permission denied" in ssh(host, "eve", host.invitation).stderr
    assert ssh(host, "ann", "ann").returncode == 0
    host.invitation = line.split()[-1].partition("@")[0]
    named(host, "bob")


def test_a_damaged_invitation_is_named_in_the_log(tmp_path, home):
    with Host(tmp_path) as first:
        for path in (home / "host").glob("*.json"):
            path.write_text("junk")
        assert "Permission denied" in ssh(first, "ann", first.invitation).stderr
        assert logged(first, "the invitation is damaged")
    with Host(tmp_path) as second:
        assert logged(second, "this one is new") and second.invitation != first.invitation


def test_the_log_names_a_newcomer_who_leaves(host):
    named(host, "ann")
    assert logged(host, "ann from 127.0.0.1 leaves")


def test_repairs_give_the_line_to_send(host):
    named(host, "ann")
    assert f"ssh -p {host.port} anna@127.0.0.1" in run("guests --rename ann anna").stdout
    assert host.line in run("guests --code anna").stdout


def test_the_full_screen_hears_of_a_resize(host):
    named(host, "ann")
    game = host.connect("ann", "ann").see("Stake $0", "F10 Quit")
    game.resize(30, 8)
    game.see("too small").resize(80, 24)
    assert game.see("F10 Quit").press("q").ended() == 0


def test_status_is_the_only_command(host, tmp_path):
    named(host, "ann")
    assert ssh(host, "ann", "ann", remote=["status"]).stdout == "Daily waits.\n"
    assert "leaders" in json.loads(ssh(host, "ann", "ann", remote=["status --json"]).stdout)
    mark = tmp_path / "mark"
    for command in (f"touch {mark}", f"status; touch {mark}", "status --profile bob", "bank"):
        for tty in ("-T", "-tt"):
            done = ssh(host, "ann", "ann", tty, remote=[command])
            assert done.returncode == 2 and "is not on offer" in done.stdout + done.stderr
    assert not mark.exists()
    assert "no name yet" in ssh(host, "new", host.invitation, remote=["status"]).stderr


def test_there_is_no_subsystem_or_forwarding(host, tmp_path):
    named(host, "ann")
    assert "subsystem request failed" in ssh(host, "ann", "ann", "-s", remote=["sftp"]).stderr
    with socket.create_server(("127.0.0.1", 0)) as own:
        own.setblocking(False)
        place = f"127.0.0.1:{own.getsockname()[1]}"
        assert ssh(host, "ann", "ann", "-W", place).returncode == 255
        for listen in ("0", str(tmp_path / "socket")):
            options = ["-oExitOnForwardFailure=yes", "-N", "-R", f"{listen}:{place}"]
            assert "forwarding failed" in ssh(host, "ann", "ann", *options).stderr
        with pytest.raises(BlockingIOError):
            own.accept()
    assert logged(host, "forwarding") and not (tmp_path / "socket").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_agent_and_no_variable_but_the_locale_reaches_the_game(host, tmp_path):
    named(host, "ann")
    sent = "-oSetEnv=LANG=en_GB.UTF-8 LC_ALL=../../x PYTHONINSPECT=1 TERMJACK_HOME=/x NOTE=x"
    with socket.socket(socket.AF_UNIX) as agent:
        agent.bind(path := str(tmp_path / "agent"))
        agent.listen()
        command = host.command("ann", "ann", sent, f"-oForwardAgent={path}")
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
            client.stdout.readline()
            pairs = Path(f"/proc/{games(host)[0]}/environ").read_text().split("\0")
            client.stdin.close()
    env = dict(pair.split("=", 1) for pair in pairs if pair)
    assert (env["LANG"], env["TERMJACK_HOME"]) == ("en_GB.UTF-8", os.environ["TERMJACK_HOME"])
    assert not {"LC_ALL", "PYTHONINSPECT", "NOTE", "SSH_AUTH_SOCK"} & set(env)


@pytest.mark.parametrize("term", ["../x", "/etc/passwd", "a b", "x" * 65, "-x", "x\n"])
def test_an_odd_terminal_name_is_dropped(term):
    assert "TERM" not in environment({}, term) and environment({}, "vt100")["TERM"] == "vt100"


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_a_dropped_or_frozen_link_leaves_no_process(tmp_path, how):
    with Host(tmp_path, command=hurried(_KEEPALIVE_SECONDS=0.3)) as host:
        named(host, "ann")
        game = host.connect("ann", "ann").see("Stake $0").press("7\r")
        until(lambda: saved("ann").player.last_stake_cents == 700)
        game.process.send_signal(how)
        until(lambda: not games(host))
        assert logged(host, "has dropped")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_every_game_cleanly(host, how):
    named(host, "ann")
    game = host.connect("ann", "ann").see("Stake $0")
    (pid,) = games(host)
    host.process.send_signal(how)
    assert host.process.wait(PATIENCE) == 0 and game.ended() is not None
    assert b"the host has stopped" in game.raw.partition(b"\x1b[?1049l")[2]
    assert "Traceback" not in host.log.read_text()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_connections_that_do_not_log_in_are_limited_in_number_and_time(tmp_path):
    with Host(tmp_path, command=hurried(MOST_WAITING=3, LOGIN_SECONDS=3)) as host, ExitStack() as s:
        for _ in range(5):
            s.enter_context(socket.create_connection(("127.0.0.1", host.port))).recv(100)
        until(lambda: host.log.read_text().count("too many are waiting") == 2)
        named(host, "ann")
        until(lambda: host.log.read_text().count("refused") == 5, host.log.read_text)


def test_bans_limits_and_the_idle_timeout_apply(tmp_path, home):
    with Host(tmp_path, "--idle-timeout", "2") as host:
        named(host, "ann")
        assert host.connect("ann", "ann").see("You were idle").ended() == 0
        (home / "guests.toml").write_text("new_names_per_hour = 0")
        assert "no room" in ssh(host, "bob", host.invitation).stdout
        run("guests --ban ann")
        for remote in ([], ["status"]):
            assert "banned" in ssh(host, "ann", "ann", remote=remote).stderr


def test_a_port_in_use_is_one_line(host):
    done = run(f"host --listen 127.0.0.1 --port {host.port}")
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "is in use" in done.stderr


@pytest.mark.parametrize("listen", ["", "0.0.0.0", "::"])
def test_root_may_listen_only_on_loopback(monkeypatch, capsys, listen):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(server.Server, "run", None)  # so that nothing listens, whatever happens
    assert main(["host", "--listen", listen]) == 2 and "as root" in capsys.readouterr().err


def test_a_renamed_guests_old_line_takes_only_their_key_and_tells_the_new_one(host):
    named(host, "ann")
    run("guests --rename ann anna")
    run("guests --rename anna hannah")
    assert f"ssh -p {host.port} hannah@127.0.0.1" in ssh(host, "ann", "ann").stdout
    assert "Permission denied" in ssh(host, "eve", "ann").stderr
    assert "Hello, ann." in ssh(host, "eve", host.invitation, typed="ann\n").stdout
    assert "Permission denied" in ssh(host, "ann", "ann").stderr


def test_the_code_for_another_machine_says_to_come_by_the_invitation_but_does_not_give_it(host):
    named(host, "ann")
    said = " ".join(ssh(host, "ann", "ann", typed="key\n").stdout.split())
    assert "the line that the host gave out" in said and host.invitation not in said


def test_one_who_joins_another_name_by_a_code_is_told_its_line(host):
    named(host, "temp")
    named(host, "ann")
    code = run("guests --code ann").stdout.partition(".")[0][-9:]
    assert f"ssh -p {host.port} ann@" in ssh(host, "temp", "temp", typed=f"{code}\n").stdout


def test_an_old_name_picks_its_guests_key_on_an_open_host_too(tmp_path):
    with Host(tmp_path, "--open") as host:
        assert "Hello, ann." in ssh(host, "ann", "guest", typed="ann\n").stdout
        run("guests --rename ann anna")
        assert "anna@" in ssh(host, "spare", "ann", "-i", str(host.folder / "ann")).stdout
