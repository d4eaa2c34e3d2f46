"""A released version's source, out of this repository's history."""

import subprocess
import sys

from tests.support.drivers import ROOT, Pty

LAST_RELEASE = "557eea7"


def in_history(commit):
    asked = subprocess.run(f"git cat-file -e {commit}", shell=True, cwd=ROOT, capture_output=True)
    return asked.returncode == 0


def extract(commit, folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit, "termjack"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def join_as_released(source, profile, start=Pty, **env):
    """That source's game, at the shared table in line mode."""
    command = [sys.executable, "-P", "-m", "termjack"]
    args = f"join --plain --profile {profile}"
    return start(args, size=(200, 100), command=command, PYTHONPATH=str(source), **env)
