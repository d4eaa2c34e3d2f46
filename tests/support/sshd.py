"""A real OpenSSH server, or termjack host, on loopback, with throwaway keys."""

import os
import shutil
import socket
import subprocess
import sys
from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path

from termjack.hosting import names
from termjack.hosting.limits import Limits
from tests.support import drivers
from tests.support.drivers import PATIENCE, TERMJACK, Pty, until

SSHD = shutil.which("sshd", path=f"/usr/sbin:/usr/local/sbin:{os.environ['PATH']}")


def why_no_sshd():
    if not (SSHD and shutil.which("ssh")):
        return "OpenSSH's server and client are not installed"
    return "sshd needs root to hand out a terminal" if os.geteuid() else None


class Server:
    """It has a `folder`, a `port`, a `process` and `clients`."""

    def new_key(self, name):
        """Make a key pair, and return its public half."""
        subprocess.run(
            ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", self.folder / name], check=True
        )
        return (self.folder / f"{name}.pub").read_text().strip()

    def command(self, key, user, *options):
        settings = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"]
        settings += ["KexAlgorithms=ecdh-sha2-nistp256"] * bool(drivers.fork_server)  # the quickest
        settings += ["IdentitiesOnly=yes", "IdentityAgent=none", "BatchMode=yes"]
        return [
            *("ssh", "-F", "/dev/null", "-e", "none", "-p", str(self.port)),
            *("-i", str(self.folder / key), *(f"-o{setting}" for setting in settings), *options),
            f"{user}@127.0.0.1",
        ]

    def connect(self, key, user="root", remote=""):
        self.clients.append(Pty(remote, command=self.command(key, user, "-tt")))
        return self.clients[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for client in self.clients:
            client.close()
        self.process.terminate()
        self.process.wait()


class Sshd(Server):
    def __init__(self, folder, config, first_line=""):
        self.folder, self.clients = folder, []
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.new_key("host")
        Path("/run/sshd").mkdir(exist_ok=True)
        self.config = folder / "sshd_config"
        self.config.write_text(
            f"{first_line}\n"
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {folder}/host\nPidFile none\n"
            f"UsePAM no\nStrictModes no\nMaxStartups 100\n{config}\n"
        )
        self.log = folder / "sshd.log"
        self.log.touch()
        self.process = subprocess.Popen([SSHD, "-D", "-E", self.log, "-f", self.config])
        until(lambda: "listening" in self.log.read_text(), self.log.read_text)


class Host(Server):
    """termjack host, on loopback. `line` is the one that it printed."""

    def __init__(self, folder, *args, command=TERMJACK):
        self.folder, self.clients, self.log = folder, [], folder / "host.log"
        args, said = ["host", "--listen", "127.0.0.1", "--port", "0", *args], folder / "host.out"
        for path in (said, self.log):
            path.write_text("")
        if (forks := drivers.fork_server) and command is TERMJACK and forks.suits(os.environ):
            self.process = forks.start(args, os.environ, [os.devnull, said, self.log])
        else:
            with said.open("w") as out, self.log.open("w") as log:
                self.process = subprocess.Popen([*command, *args], stdout=out, stderr=log)
        until(lambda: said.read_text().count("\n") == 2 or self.process.poll() is not None)
        assert self.process.poll() is None, self.log.read_text()
        self.line, about_key = said.read_text().splitlines()
        self.fingerprint = about_key.split()[-1]
        _, _, port, address = self.line.split()
        self.port, self.invitation = int(port), address.partition("@")[0]

    def key(self, name):
        """The fingerprint of this key, which is made if need be."""
        if not (public := self.folder / f"{name}.pub").exists():
            self.new_key(name)
        digest = sha256(b64decode(public.read_text().split()[1])).digest()
        return "SHA256:" + b64encode(digest).decode().rstrip("=")

    def guest(self, name):
        """Give a new key its own name, without the time that a game takes to start."""
        names.claim(self.key(name), name, Limits())

    def ssh(self, keys, user, *options, remote=(), typed="", before=None):
        """`keys` are names with spaces between, in the order that they are offered."""
        for key in (keys := keys.split()):
            self.key(key)
        more = [word for key in keys[1:] for word in ("-i", str(self.folder / key))]
        command = [*self.command(keys[0], user, *more, *options), *remote]
        command[1:1] = [before] if before else []  # where an option beats the usual ones
        command.remove("-oLogLevel=ERROR")  # which hides what the server says before a login
        return subprocess.run(
            command, input=typed, capture_output=True, text=True, timeout=PATIENCE
        )

    def other_client(self, user, *keys):
        """AsyncSSH's, with these keys and nothing of this account's."""
        import asyncssh  # few of the tests that use a server need it

        options = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": [*keys]}
        return asyncssh.connect("127.0.0.1", self.port, username=user, **options)

    def lets_in(self, keys, user, *options):
        """Whom the log takes this client for, or None. It asks for what starts no game."""
        if self.ssh(keys, user, *options, remote=["nothing"]).returncode == 255:
            return None
        (*_, line) = (line for line in self.log.read_text().splitlines() if "'nothing'" in line)
        return line.split(" refused ")[1].split(" from ")[0]

    def logged(self, text):
        return until(lambda: text in self.log.read_text(), self.log.read_text)

    def games(self):
        found = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return list(map(int, found.stdout.split()))


def hurried(**settings):
    """The command for a host with other settings of AsyncSSH's."""
    change = f"from termjack.hosting.listener import SETTINGS; SETTINGS.update({settings})"
    return [sys.executable, "-c", f"{change}; import termjack.cli as c; exit(c.main())"]
