"""termjack host, with OpenSSH's own client on the loopback address."""

import json
import math
import os
import re
import signal
import socket
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from termjack.cli import main
from termjack.hosting import invitation, server
from termjack.hosting.door import Door
from termjack.hosting.visit import _is_on_offer, environment
from tests.support.drivers import PATIENCE, run, run_json, until
from tests.support.marks import first_quick
from tests.support.setups import saved
from tests.support.shifts import a_run
from tests.support.sshd import hurried


def named(host, name):
    said = host.ssh(name, host.invitation, typed=f"{name}\n").stdout
    assert f"Hello, {name}." in said
    return said


def test_an_invitation_has_forty_bits():
    assert invitation.LENGTH * math.log2(len(invitation.WORDS)) >= 40


def test_a_newcomer_is_named_and_told_a_line_that_takes_only_their_key(host):
    assert re.fullmatch(r"ssh -p \d+ ([a-z]+-){4}[a-z]+@127.0.0.1", host.line)
    assert f"ssh -p {host.port} ann@127.0.0.1" in named(host, "ann")
    assert host.logged("ann from 127.0.0.1 leaves")
    host.guest("bob")
    assert "Permission denied" in host.ssh("bob", "ann").stderr
    assert host.lets_in("bob ann", "ann") == "ann" and host.invitation not in host.log.read_text()


@pytest.mark.slow
def test_each_key_plays_its_own_profile(host):
    named(host, "ann")
    named(host, "bob")
    both = host.ssh("bob", "ann", "-i", str(host.folder / "ann"), typed="10\n")
    assert both.returncode == 0 and "From now on" not in both.stdout
    assert saved("ann").player.last_stake_cents == 1000 != saved("bob").player.last_stake_cents
    assert host.logged("ann from 127.0.0.1 leaves") and host.invitation not in host.log.read_text()


@pytest.mark.slow
def test_it_is_closed_without_the_invitation_and_a_wrong_one_waits(host):
    began = time.monotonic()
    done = host.ssh("eve", "wrong")
    assert done.returncode == 255 and time.monotonic() - began >= 1
    assert "ssh-keygen" in done.stderr and "invitation" in done.stderr
    assert host.logged("refused 127.0.0.1: 'wrong'") and run_json("guests") == []


def test_a_guests_text_is_escaped_in_the_log(host):
    host.ssh("eve", host.invitation, remote=["x\x1b[2J\nforged line"])
    assert host.logged("'x?[2J?forged line'") and "\x1b" not in host.log.read_text()


def test_each_wrong_invitation_slows_the_next_try_from_that_address():
    door = Door(None)
    assert [door.delay_for("a", is_wrong=True) for _ in range(13)] == [1, *range(1, 11), 10, 10]
    assert (door.delay_for("a", is_wrong=False), door.delay_for("b", is_wrong=False)) == (10, 0)


def test_someone_with_no_key_is_told_to_make_one(host):
    said = host.ssh("none", host.invitation, "-oPubkeyAuthentication=no").stderr
    assert "ssh-keygen" in said and "invitation" not in said  # which is right, and is no trouble


def test_open_admits_any_key_but_not_as_another_guest(serve):
    with serve("--open") as host:
        assert host.line.endswith(" guest@127.0.0.1")
        assert host.lets_in("ann", "whoever") == "a newcomer"
        host.guest("ann")
        assert "Permission denied" in host.ssh("eve", "ann").stderr


@pytest.mark.slow
def test_a_newcomer_to_an_open_host_chooses_a_name(serve):
    with serve("--open") as host:
        assert "Hello, ann." in host.ssh("ann", "whoever", typed="ann\n").stdout


def test_the_key_and_the_invitation_are_private_and_outlast_a_restart(serve, home):
    with serve() as first:
        pass
    with serve() as second:
        assert (second.invitation, second.fingerprint) == (first.invitation, first.fingerprint)
        scan = f"ssh-keyscan -p {second.port} 127.0.0.1 2>/dev/null | ssh-keygen -lf -"
        assert second.fingerprint in subprocess.check_output(scan, shell=True, text=True)
    paths = [home / "host", *(home / "host").iterdir()]
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths)


def test_a_running_host_takes_a_new_invitation(host):
    words = run("host --new-invitation").stdout.split()[-1].partition("@")[0]
    assert words != host.invitation and host.lets_in("new", words) == "a newcomer"


@pytest.mark.slow
def test_a_new_invitation_shuts_out_the_old_at_once(host):
    host.guest("ann")
    line = run("host --new-invitation").stdout.strip()
    assert line != host.line and line.startswith(f"ssh -p {host.port} ")
    assert host.ssh("ann", "ann").returncode == 0
    assert "Permission denied" in host.ssh("eve", host.invitation).stderr
    host.invitation = line.split()[-1].partition("@")[0]
    named(host, "bob")


@pytest.mark.slow
def test_a_damaged_invitation_is_named_in_the_log(serve, home):
    with serve() as first:
        for path in (home / "host").glob("*.json"):
            path.write_text("junk")
        assert "Permission denied" in first.ssh("ann", first.invitation).stderr
        assert first.logged("the invitation is damaged")
    with serve() as second:
        assert second.logged("this one is new") and second.invitation != first.invitation


def test_repairs_give_the_line_to_send(host):
    host.guest("ann")
    assert f"ssh -p {host.port} anna@127.0.0.1" in run("guests --rename ann anna").stdout
    assert f"ssh -p {host.port} anna@127.0.0.1" in run("guests --code anna").stdout


@pytest.mark.slow
def test_the_full_screen_hears_of_a_resize(host):
    named(host, "ann")
    game = host.connect("ann", "ann").see("Stake $0", "F10 Quit")
    game.resize(30, 8)
    game.see("too small").resize(80, 24)
    assert game.see("F10 Quit").press("q").ended() == 0


def test_a_command_is_refused_and_a_ban_is_told(host):
    host.guest("ann")
    done = host.ssh("ann", "ann", remote=["status --profile bob"])
    assert done.returncode == 2 and "is not on offer" in done.stderr
    run("guests --ban ann")
    assert "banned" in host.ssh("ann", "ann", remote=["status"]).stderr


@pytest.mark.slow
def test_status_who_and_scores_are_the_only_commands(host, tmp_path):
    host.guest("ann")
    assert host.ssh("ann", "ann", remote=["status"]).stdout == "Daily waits.\n"
    assert "leaders" in json.loads(host.ssh("ann", "ann", remote=["status --json"]).stdout)
    assert host.ssh("ann", "ann", remote=["who --json"]).stdout == "[]\n"
    a_run("ann", tonight=True).give_up()
    for command in ("scores --board shift --json", "scores --json --board=week --date today"):
        assert json.loads(host.ssh("ann", "ann", remote=[command]).stdout)[0]["profile"] == "ann"
    mark = tmp_path / "mark"
    for command in (f"touch {mark}", f"status; touch {mark}", "scores --profile bob", "bank"):
        for tty in ("-T", "-tt"):
            done = host.ssh("ann", "ann", tty, remote=[command])
            assert done.returncode == 2 and "is not on offer" in done.stdout + done.stderr
    assert not mark.exists()
    assert "no name yet" in host.ssh("new", host.invitation, remote=["status"]).stderr


def test_there_is_no_subsystem_or_forwarding(host, tmp_path):
    host.guest("ann")
    assert "subsystem request failed" in host.ssh("ann", "ann", "-s", remote=["sftp"]).stderr
    with socket.create_server(("127.0.0.1", 0)) as own:
        own.setblocking(False)
        place = f"127.0.0.1:{own.getsockname()[1]}"
        assert host.ssh("ann", "ann", "-W", place).returncode == 255
        for listen in ("0", str(tmp_path / "socket")):
            options = ["-oExitOnForwardFailure=yes", "-N", "-R", f"{listen}:{place}"]
            assert "forwarding failed" in host.ssh("ann", "ann", *options).stderr
        with pytest.raises(BlockingIOError):
            own.accept()
    assert host.logged("forwarding") and not (tmp_path / "socket").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.slow
def test_no_agent_and_no_variable_but_the_locale_reaches_the_game(host, tmp_path):
    host.guest("ann")
    sent = "-oSetEnv=LANG=en_GB.UTF-8 LC_ALL=../../x PYTHONINSPECT=1 TERMJACK_HOME=/x NOTE=x"
    with socket.socket(socket.AF_UNIX) as agent:
        agent.bind(path := str(tmp_path / "agent"))
        agent.listen()
        command = host.command("ann", "ann", sent, f"-oForwardAgent={path}")
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
            client.stdout.readline()
            pairs = Path(f"/proc/{host.games()[0]}/environ").read_text().split("\0")
            client.stdin.close()
    env = dict(pair.split("=", 1) for pair in pairs if pair)
    assert (env["LANG"], env["TERMJACK_HOME"]) == ("en_GB.UTF-8", os.environ["TERMJACK_HOME"])
    assert not {"LC_ALL", "PYTHONINSPECT", "NOTE", "SSH_AUTH_SOCK"} & set(env)


def test_only_the_locale_is_taken_from_a_client():
    env = environment({"LANG": "en_GB.UTF-8", "LC_ALL": "../x", "PYTHONINSPECT": "1"}, "vt100")
    assert env["LANG"] == "en_GB.UTF-8" and not {"LC_ALL", "PYTHONINSPECT"} & set(env)


@pytest.mark.parametrize("term", ["../x", "/etc/passwd", "a b", "x" * 65, "-x", "x\n"])
def test_an_odd_terminal_name_is_dropped(term):
    assert "TERM" not in environment({}, term) and environment({}, "vt100")["TERM"] == "vt100"


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
@pytest.mark.slow
def test_a_dropped_or_frozen_link_leaves_no_process(serve, how):
    with serve(command=hurried(keepalive_interval=0.3)) as host:
        named(host, "ann")
        game = host.connect("ann", "ann").see("Stake $0").press("7\r")
        until(lambda: saved("ann").player.last_stake_cents == 700)
        game.process.send_signal(how)
        until(lambda: not host.games())
        assert host.logged("has dropped")


@pytest.mark.parametrize("how", first_quick(signal.SIGTERM, signal.SIGINT))
def test_a_signal_ends_every_game_cleanly(host, how):
    host.guest("ann")
    game = host.connect("ann", "ann").see("Quit")
    (pid,) = host.games()
    game.process.send_signal(signal.SIGSTOP)  # as a busy machine or a slow link holds a client up
    host.process.send_signal(how)
    host.logged("ann from 127.0.0.1 leaves")
    time.sleep(0.05)
    game.process.send_signal(signal.SIGCONT)
    assert game.ended() is not None and host.process.wait(PATIENCE) == 0
    assert b"Disconnected" not in game.raw
    assert b"the host has stopped" in game.raw.partition(b"\x1b[?1049l")[2]
    assert "Traceback" not in host.log.read_text()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.slow
def test_bans_limits_and_the_idle_timeout_apply(serve, home):
    with serve("--idle-timeout", "2") as host:
        named(host, "ann")
        assert host.connect("ann", "ann").see("You were idle").ended() == 0
        (home / "guests.toml").write_text("new_names_per_hour = 0")
        assert "no room" in host.ssh("bob", host.invitation).stdout
        run("guests --ban ann")
        for remote in ([], ["status"]):
            assert "banned" in host.ssh("ann", "ann", remote=remote).stderr


@pytest.mark.parametrize("listen", ["", "0.0.0.0", "::"])
def test_root_may_listen_only_on_loopback(monkeypatch, capsys, listen):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(server, "serve", None)  # so that nothing listens, whatever happens
    assert main(["host", "--listen", listen]) == 2 and "as root" in capsys.readouterr().err


def test_an_old_name_takes_only_its_guests_key(host):
    host.guest("ann")
    run("guests --rename ann anna")
    assert host.lets_in("eve ann", "ann") == "anna" and not host.lets_in("eve", "ann")


@pytest.mark.slow
def test_a_renamed_guests_old_line_takes_only_their_key_and_tells_the_new_one(host):
    host.guest("ann")
    run("guests --rename ann anna")
    run("guests --rename anna hannah")
    assert f"ssh -p {host.port} hannah@127.0.0.1" in host.ssh("ann", "ann").stdout
    assert "Permission denied" in host.ssh("eve", "ann").stderr
    assert "Hello, ann." in host.ssh("eve", host.invitation, typed="ann\n").stdout
    assert "Permission denied" in host.ssh("ann", "ann").stderr


@pytest.mark.slow
def test_one_who_joins_another_name_by_a_code_is_told_its_line(host):
    host.guest("temp")
    host.guest("ann")
    code = run("guests --code ann").stdout.partition(".")[0][-9:]
    assert f"ssh -p {host.port} ann@" in host.ssh("temp", "temp", typed=f"{code}\n").stdout


@pytest.mark.slow
def test_an_old_name_picks_its_guests_key_on_an_open_host_too(serve):
    with serve("--open") as host:
        assert "Hello, ann." in host.ssh("ann", "guest", typed="ann\n").stdout
        run("guests --rename ann anna")
        assert "anna@" in host.ssh("spare", "ann", "-i", str(host.folder / "ann")).stdout


@pytest.mark.slow
def test_ten_guests_all_get_the_goodbye_even_one_whose_game_is_starting(host):
    for name in (guests := [f"guest{number}" for number in range(10)]):
        host.guest(name)
    games = [game.see("Quit") for game in [host.connect(name, name) for name in guests[1:]]]
    games.append(host.connect(guests[0], guests[0]))
    until(lambda: len(host.games()) == 10)
    host.process.terminate()
    for game in games:
        assert game.ended() is not None and b"the host has stopped" in game.raw
        assert b"Disconnected" not in game.raw
    assert host.process.wait(PATIENCE) == 0


@pytest.mark.slow
def test_the_last_words_wait_for_a_slow_link(host):
    host.guest("ann")
    game = host.connect("ann", "ann").see("Quit")
    game.process.send_signal(signal.SIGSTOP)
    run("guests --ban ann")
    time.sleep(3)
    game.process.send_signal(signal.SIGCONT)
    assert game.ended() == 1 and b"has banned" in game.raw and b"Disconnected" not in game.raw


@pytest.mark.parametrize(
    "command",
    ["", "nights", "who --board shift", "status shift", "scores --prof bob", "scores --profile=bob",
     "scores -h", "scores --date ../x", "scores --date $(id)", "scores " + "--json " * 20],
)  # fmt: skip
def test_no_other_command_or_option_is_on_offer(command):
    assert not _is_on_offer(command)
