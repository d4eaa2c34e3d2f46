"""A real OpenSSH server, or termjack host, on loopback, with throwaway keys."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

from tests.support.drivers import TERMJACK, Pty, until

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
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "host", "--listen", "127.0.0.1", "--port", "0", *args],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        with self.process.stdout as said:
            self.line, self.fingerprint = said.readline().strip(), said.readline().split()[-1]
        _, _, port, address = self.line.split()
        self.port, self.invitation = int(port), address.partition("@")[0]
