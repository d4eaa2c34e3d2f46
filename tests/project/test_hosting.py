"""The manual's hosting recipe, followed to the letter, through a real OpenSSH server."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from termjack import __version__
from termjack.modes.friends import storage as match_storage
from tests.support.company import play_out
from tests.support.drivers import PATIENCE, Pty, until
from tests.support.packaging import copy_source, examples, section
from tests.support.sshd import SSHD, Sshd, why_no_sshd

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(bool(why_no_sshd()), reason=why_no_sshd() or ""),
]
USER = f"termjack{os.getpid()}"
LOCAL = "Match Address 127.0.0.1"


def forget_the_guests():
    """Wait for their games to end, since one that was hung up on may still be saving."""
    playing = ["pgrep", "-u", USER, "-f", "bin/termjack"]
    until(lambda: not subprocess.run(playing, capture_output=True).stdout)
    shutil.rmtree(Path(f"~{USER}/.local").expanduser(), ignore_errors=True)


class Recipe:
    """The manual's steps, with a throwaway account and folder in place of the real ones."""

    def __init__(self, folder):
        self.folder = folder
        self.steps = self.blocks_of("WITH SSHD")

    def blocks_of(self, title):
        return [
            re.sub(r"(?<!/)blackjack", USER, block)
            .replace("/opt/termjack", f"{self.folder}/termjack")
            .replace("/etc/ssh", str(self.folder))
            for block in examples("termjack-hosting.7", title)
        ]

    def step(self, start):
        (found,) = (step for step in self.steps if step.startswith(start))
        return found

    def install(self):
        """As a root whose python3, like a pyenv's, and whose new files are closed to others."""
        (private := self.folder / "private").mkdir(mode=0o700)
        (private / "python3").symlink_to("/usr/bin/python3")
        self.said = subprocess.check_output(
            ["sh", "-ec", self.step("useradd")],
            cwd=copy_source(self.folder),
            env=os.environ | {"PATH": f"{private}:/usr/sbin:/usr/bin:/sbin:/bin"},
            umask=0o077,
            text=True,
        )

    def serve(self, folder, config):
        """Add the recipe to a host's own settings, and list the keys `first` and `second`."""
        forget_the_guests()
        (self.folder / "blackjack.conf").write_text(self.step("Match") + "\n")
        server = Sshd(folder, config, first_line=self.step("Include"))
        lines = (
            self.step("restrict").replace("NAME", name).replace("KEY", server.new_key(name))
            for name in ("first", "second")
        )
        (self.folder / "blackjack_authorized_keys").write_text("\n".join(lines))
        return server

    def serve_any_key(self, folder, config=""):
        """With the key `listed` in the file, and no other."""
        forget_the_guests()
        changed = self.step("    AuthorizedKeysCommand")
        block = self.step("Match").replace("    AuthorizedKeysCommand none", changed)
        (self.folder / "blackjack.conf").write_text(block + "\n")
        server = Sshd(folder, config, first_line=self.step("Include"))
        line = self.step("restrict").replace("NAME", "listed")
        keys = self.folder / "blackjack_authorized_keys"
        keys.write_text(line.replace("KEY", server.new_key("listed")))
        return server


@pytest.fixture(scope="module")
def recipe():
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    try:
        recipe = Recipe(folder)
        recipe.install()
        yield recipe
        forget_the_guests()
    finally:
        subprocess.run(["/usr/sbin/userdel", "--force", "--remove", USER], capture_output=True)
        shutil.rmtree(folder)


def ask(server, key, user, command, *options, typed=""):
    """All that comes back, with no terminal."""
    done = subprocess.run(
        [*server.command(key, user, "-T", *options), command],
        input=typed,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    return done.stdout + done.stderr


def test_the_account_can_run_the_game_whatever_roots_python_and_umask(recipe, tmp_path):
    with recipe.serve(tmp_path, "") as server:
        assert "$1,000" in ask(server, "first", USER, "id")
    assert recipe.said.endswith(f"termjack {__version__}\n")


def test_a_guest_has_the_game_and_nothing_else(recipe, tmp_path):
    with recipe.serve(tmp_path, "") as server:
        first = server.connect("first", USER).see("Enter Start").press("\r").see("Stake $0")
        first.press("\x1a").wait_until(lambda: first.raw.count(b"Stake $0") == 2)  # no shell
        first.open_menu("Scores").press("nnn").see("1. first (you)")

        asked = "termjack bank --set 5000 --profile first; id"
        typed = "bank --set 5000\ntable /etc/passwd\n!id\n--profile first\nscores\n"
        command = [*server.command("second", USER, "-T"), asked]
        said = subprocess.check_output(command, input=typed, text=True, timeout=PATIENCE)
        assert "first" in said and "second (you)" in said
        assert said.endswith("$1,000.\n")
        assert "uid=" not in said and "5,000" not in said

        assert "forwarding failed" in ask(server, "second", USER, "", f"-W127.0.0.1:{server.port}")

        first.go_back().go_back().see("$1,000")
        assert first.press("q").ended() == 0


@pytest.fixture(params=["global", "in a Match block", "in an included Match block"])
def place(request, tmp_path):
    """Put a host's own settings in each place where they may stand."""

    def place(settings):
        (tmp_path / "10-site.conf").write_text(f"{LOCAL}\n{settings}\n")
        return {
            "global": settings,
            "in a Match block": f"{LOCAL}\n{settings}",
            "in an included Match block": f"Include {tmp_path}/*.conf",
        }[request.param]

    return place


def test_the_hosts_other_keys_stay_out(recipe, tmp_path, place):
    elsewhere = (
        f"AuthorizedKeysFile {recipe.folder}/filed.pub\n"
        f"AuthorizedKeysCommand /bin/cat {tmp_path}/staff.pub\nAuthorizedKeysCommandUser root\n"
        f"TrustedUserCAKeys {tmp_path}/authority.pub"
    )
    with recipe.serve(tmp_path, place(elsewhere)) as server:
        for name in ("filed", "staff", "authority", "certified"):
            server.new_key(name)
        shutil.copy(tmp_path / "filed.pub", recipe.folder)  # where the account can read it
        sign = ["ssh-keygen", "-qs", "authority", "-I", "test", "-n", f"{USER},root"]
        subprocess.run([*sign, "certified.pub"], cwd=tmp_path, check=True)
        for key in ("filed", "staff", "certified"):
            assert "Permission denied (publickey)" in ask(server, key, USER, "id")
            assert "uid=0" in ask(server, key, "root", "id")


def test_other_accounts_keep_their_settings(recipe, tmp_path):
    """A block ended by `Match all` would make the global command beat the later one."""
    config = f"AuthorizedKeysFile {tmp_path}/first.pub\nForceCommand echo global\n"
    with recipe.serve(tmp_path, f"{config}{LOCAL}\nForceCommand echo local") as server:
        assert ask(server, "first", "root", "id") == "local\n"


@pytest.mark.parametrize(
    "setting", ["ForceCommand echo staff only", "ChrootDirectory /run/sshd", "PermitTTY no"]
)
def test_no_setting_of_the_hosts_replaces_the_game(recipe, tmp_path, setting):
    with recipe.serve(tmp_path, f"{setting}\n{LOCAL}\n{setting}") as server:
        guest = server.connect("second", USER)
        guest.wait_until(lambda: "Enter Start" in guest.text or guest.process.poll() is not None)
        assert "Enter Start" in guest.text


@pytest.mark.parametrize("way", ["serve", "serve_any_key"])
def test_keys_work_on_a_host_that_has_turned_them_off(recipe, tmp_path, way):
    with getattr(recipe, way)(tmp_path, "PubkeyAuthentication no") as server:
        assert "$1,000" in ask(server, "first" if way == "serve" else "listed", USER, "")


def test_a_guest_is_known_by_the_hosts_kind_of_fingerprint(recipe, tmp_path):
    with recipe.serve_any_key(tmp_path, "FingerprintHash md5") as server:
        server.new_key("ann")
        assert "Hello, ann" in ask(server, "ann", USER, "", typed="ann\n")
        assert "Type a name" not in ask(server, "ann", USER, "")
    guests = Path(f"~{USER}/.local/share/termjack/guests/list.json").expanduser()
    assert '"MD5:' in guests.read_text()


def test_a_guest_sets_the_locale_and_no_other_variable(recipe, tmp_path):
    """With PYTHONINSPECT, Python would end at its prompt."""
    with recipe.serve(tmp_path, "AcceptEnv *") as server:
        sent = "-oSetEnv=PYTHONINSPECT=1 LC_ALL=C"
        guest = Pty(command=server.command("second", USER, "-tt", sent))
        server.clients.append(guest)
        guest.see("Enter Start").press("q")
        guest.wait_until(lambda: b">>>" in guest.raw or guest.process.poll() is not None)
        assert b">>>" not in guest.raw
        assert guest.raw.isascii()


def pairs(lines):
    """Settings, as sshd prints them: in lower case, with one value each."""
    return {(key.lower(), value) for key, *values in map(str.split, lines) for value in values}


def differences(recipe, server):
    """Run the manual's check, and compare what it prints with the block, as the host is told to."""
    check = recipe.step("sshd").replace("ADDRESS", "127.0.0.1")
    check = check.replace("sshd", f"{SSHD} -f {server.config}", 1)
    printed = subprocess.check_output(["sh", "-ec", check], text=True)
    block = (recipe.folder / "blackjack.conf").read_text()
    return pairs(printed.splitlines()) ^ pairs(block.splitlines()[1:])


def test_the_checks_pass_on_a_host_that_followed_the_recipe(recipe, tmp_path, place):
    with recipe.serve(tmp_path, place("ForceCommand id\nAuthenticationMethods password")) as server:
        assert not differences(recipe, server)
        _, option, _, remote = recipe.step("ssh ").split()
        server.new_key("unlisted")
        assert "Permission denied" in ask(server, "unlisted", USER, remote)
        server.clients.append(Pty(remote, command=server.command("second", USER, option)))
        server.clients[-1].see("Enter Start")


def test_the_check_shows_a_block_that_comes_too_late(recipe, tmp_path):
    config = f"{LOCAL}\nAuthorizedKeysFile /staff\n{recipe.step('Match')}"
    (recipe.folder / "blackjack.conf").write_text(recipe.step("Match"))
    with Sshd(tmp_path, config) as server:
        assert ("authorizedkeysfile", "/staff") in differences(recipe, server)


@pytest.mark.parametrize("mended", [False, True])
def test_the_check_shows_variables_that_a_later_block_adds(recipe, tmp_path, mended):
    """AcceptEnv adds up over all the blocks that fit."""
    (mend,) = re.findall(
        r"^\.B (User .*)", section("termjack-hosting.7", "WITH SSHD"), re.MULTILINE
    )
    match = f"{LOCAL} {mend.replace('blackjack', USER)}" if mended else LOCAL
    with recipe.serve(tmp_path, f"{match}\nAcceptEnv *") as server:
        assert differences(recipe, server) == (set() if mended else {("acceptenv", "*")})


def newcomer(server, name):
    """Connect with a new key, which has this name too, and stop at the title."""
    server.new_key(name)
    return server.connect(name, USER).see("Type a name").press(f"{name}\r").see("Enter Start")


def test_unlisted_keys_choose_names_and_come_back_to_their_own_records(recipe, tmp_path):
    with recipe.serve_any_key(tmp_path) as server:
        assert not differences(recipe, server)
        for guest in [newcomer(server, name) for name in ("ann", "bob")]:
            guest.press("\r").see("Stake $0")
            guest.press("\x1a").wait_until(lambda g=guest: g.raw.count(b"Stake $0") == 2)
            assert guest.press("q").ended() == 0

        for name, stake in (("ann", 11), ("bob", 22), ("listed", 33)):
            ask(server, name, USER, "", typed=f"{stake}\nn\ns\n")
        for name, stake in (("ann", 11), ("bob", 22), ("listed", 33)):
            said = ask(server, name, USER, "", typed="scores\n")
            assert f"{name} (you)" in said and f"again for ${stake}." in said
            assert "Type a name" not in said


def test_unlisted_keys_play_a_match_through_a_drop_and_a_return(recipe, tmp_path, monkeypatch):
    keys = ({"bet": "500\r", "play": "s"}, "n", "n ")
    with recipe.serve_any_key(tmp_path) as server:
        monkeypatch.setenv(
            "TERMJACK_HOME", str(Path(f"~{USER}/.local/share/termjack").expanduser())
        )
        ann = newcomer(server, "ann").press("s").see("Shared table")
        bob = newcomer(server, "bob").see("ann is at the shared table").press("s").see("w Match")
        ann.press("w")
        bob.see("ann calls a match").press("w").see("Hand 1 of 6")
        bob.process.kill()
        play_out({"ann": ann}, {"bet": "10\r", "play": "s"}, "n", "n ", lambda p: p.match.log)
        assert "away" in ann.text and match_storage.look().match.view(1).bets[1] in (0, 10_00)
        bob = server.connect("bob", USER).see("of 6")
        play_out({"ann": ann, "bob": bob}, *keys)
        friends_match = match_storage.look()
        stakes = [
            r.stake_cents for hand in friends_match.match.log for r in hand.seats if r.seat == 1
        ]
        assert stakes[0] == 10_00 and 500_00 in stakes
        places = friends_match.places()
        for name, other in (("ann", "bob"), ("bob", "ann")):
            said = " ".join(ask(server, name, USER, "", typed="scores\n").split("With")[1].split())
            record = f"{places[name] < places[other]:d}-{places[name] > places[other]:d}"
            assert f"{name} (you)" in said and f"{other} {places[other] == 1:d} 1 {record}" in said


def test_any_key_has_the_game_and_nothing_else(recipe, tmp_path):
    config = "Subsystem shell /usr/bin/id\nAcceptEnv *\nForceCommand id"
    with recipe.serve_any_key(tmp_path, config) as server:
        server.new_key("ann")
        for options, command in [((), "id"), (("-s",), "shell")]:
            said = ask(server, "ann", USER, command, *options, typed="$(id)\n")
            assert "Type a name" in said and "uid=" not in said
        assert "forwarding failed" in ask(server, "ann", USER, "", f"-W127.0.0.1:{server.port}")
        back = (f"-R0:127.0.0.1:{server.port}", "-oExitOnForwardFailure=yes")
        assert "forwarding failed" in ask(server, "ann", USER, "", *back)

        typed = "ann\ntable /etc/passwd\n!id\n"
        said = ask(server, "ann", USER, "", f"-oSetEnv=TERMJACK_HOME={tmp_path}", typed=typed)
        assert said.endswith("$1,000.\n") and "root:" not in said and "uid=" not in said


def test_the_host_sees_who_plays_and_bans_them(recipe, tmp_path):
    def as_root(script, **env):
        return subprocess.check_output(["sh", "-ec", script], text=True, env=os.environ | env)

    message = recipe.step("#!/bin/sh")
    home = Path(f"~{USER}/.local/share/termjack").expanduser()
    with recipe.serve_any_key(tmp_path) as server:
        ann = newcomer(server, "ann").press("\r").see("Stake $0")
        assert as_root(message) == ""
        ann.open_menu("Shared table")
        until(lambda: as_root(message).endswith("@localhost: ann.\n"))
        ban = recipe.blocks_of("GUESTS")[-1].replace("termjack guests", "termjack guests --ban Ann")
        assert "ann is banned" in as_root(ban)
        assert ann.ended() == 1 and b"has banned" in ann.raw

        as_root(
            f"{recipe.folder}/termjack/bin/termjack guests --unban ann", TERMJACK_HOME=str(home)
        )
        assert {path.owner() for path in home.rglob("*")} == {USER}
        assert "$1,000" in ask(server, "ann", USER, "")


def test_a_new_version_is_installed_under_a_running_game(recipe, tmp_path):
    with recipe.serve(tmp_path, "") as server:
        guest = server.connect("first", USER).see("Enter Start").press("\r").see("Stake $0")
        upgrade = ["sh", "-ec", recipe.step("umask")]
        said = subprocess.check_output(upgrade, cwd=copy_source(tmp_path), umask=0o077, text=True)
        assert said.endswith(f"termjack {__version__}\n")
        assert guest.press("a").ended() == 1 and b"termjack has changed" in guest.raw
        assert "$1,000" in ask(server, "first", USER, "")
