"""A released version's source, out of this repository's history."""

import subprocess

from tests.support.drivers import ROOT

LAST_RELEASE = "06ac517"


def in_history(commit):
    asked = subprocess.run(f"git cat-file -e {commit}", shell=True, cwd=ROOT, capture_output=True)
    return asked.returncode == 0


def extract(commit, folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit, "termjack"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder
