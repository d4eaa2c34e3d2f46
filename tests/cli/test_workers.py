"""A simulation's workers, when termjack is called from someone's own script."""

import json
import subprocess
import sys

import pytest

from tests.support.drivers import PATIENCE, run_json

COMMAND = "simulate --table ti85 --rounds 20001 --seed 1"


def script(path, before, after=""):
    path.write_text(
        "import multiprocessing, sys, time\nfrom termjack.cli import main\n"
        f"{before}\nstatus = main('{COMMAND} --jobs 2 --json'.split())\n{after}\nsys.exit(status)"
    )
    done = subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize("method", ["forkserver", "spawn"])
@pytest.mark.slow
def test_a_script_needs_no_main_guard(tmp_path, method):
    default = f"multiprocessing.set_start_method('{method}', force=True)"
    assert script(tmp_path / "mine.py", default) == run_json(f"{COMMAND} --jobs 1")


def test_a_scripts_own_processes_are_left_running(tmp_path):
    own = "multiprocessing.get_context('fork').Process(target=time.sleep, args=[99], daemon=True)"
    after = "own.terminate(); own.join(); assert own.exitcode == -15"
    script(tmp_path / "mine.py", f"(own := {own}).start()", after)
