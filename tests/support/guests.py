"""Guests who are known by a key."""

from base64 import b64encode
from hashlib import sha256

from termjack.hosting import names
from termjack.hosting.limits import Limits
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from tests.support.drivers import run


def key_of(machine):
    return "SHA256:" + b64encode(sha256(machine.encode()).digest()).decode().rstrip("=")


def visit(machine, typed=""):
    """All that a login from this machine says, on one line."""
    done = run(f"--plain --key {key_of(machine)}", typed)
    return " ".join((done.stdout + done.stderr).split())


def admit(name):
    """A new guest's open profile. Their machine has their name."""
    opened = OpenProfile.open(profile(names.claim(key_of(name), name, Limits())))
    opened.hold_by(key_of(name))
    return opened


def contents(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}
