"""A real OpenSSH server of our own, on loopback, with throwaway keys."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

from tests.support.drivers import Pty, until

SSHD = shutil.which("sshd", path=f"/usr/sbin:/usr/local/sbin:{os.environ['PATH']}")


def why_no_sshd():
    if not (SSHD and shutil.which("ssh")):
        return "OpenSSH's server and client are not installed"
    return "sshd needs root to hand out a terminal" if os.geteuid() else None


class Sshd:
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
