"""pytest-xdist runs nothing unless every worker finds the same tests, in the same order."""

import os
import subprocess
import sys

import pytest

from tests.support.drivers import ROOT


def names_of_tests(now, hash_seed):
    differences = {
        "PYTHONPATH": str(ROOT / "tests/release/clock"),
        "STOPPED_CLOCK": str(now),
        "PYTHONHASHSEED": str(hash_seed),
    }
    command = [sys.executable, "-m", "pytest", "--everything", "--collect-only", "-q"]
    listing = subprocess.check_output(command, cwd=ROOT, env=os.environ | differences, text=True)
    return [line for line in listing.splitlines() if "::" in line]


@pytest.mark.slow
def test_no_tests_name_depends_on_the_clock_or_the_process():
    first, second = names_of_tests(1_800_000_000, 1), names_of_tests(1_900_000_001, 2)
    assert len(first) == len(second) > 0
    assert [(one, other) for one, other in zip(first, second, strict=True) if one != other] == []
