"""What the manual has a host and its guests type, run as it is written."""

import json
import os
import shlex
import shutil
import stat
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from termjack.profile import dates
from tests.support.drivers import PATIENCE
from tests.support.packaging import examples
from tests.support.shifts import a_run

pytestmark = pytest.mark.slow


def example(sign):
    """The one that has `sign` in it."""
    (script,) = (e for e in examples("termjack-hosting.7", "ONE COMMAND") if sign in e)
    return script


def shell(script, user_home, **env):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    env = os.environ | {"HOME": str(user_home), "PATH": path, **env}
    return subprocess.check_output(["bash", "-ec", script], env=env, text=True, timeout=PATIENCE)


def test_a_host_moves_with_its_key_its_guests_and_their_hands(serve, tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    monkeypatch.setenv("TERMJACK_HOME", str(old / ".local/share/termjack"))
    with serve() as before:
        before.guest("ann")
        before.ssh("ann", "ann", typed="shift\n")
    shell(example("tar -czf"), old)
    assert stat.S_IMODE((old / "termjack.tgz").stat().st_mode) == 0o600

    new.mkdir()
    shutil.move(old / "termjack.tgz", new)
    shutil.rmtree(old)
    shell(example("tar -xzf"), new)
    monkeypatch.setenv("TERMJACK_HOME", str(new / ".local/share/termjack"))
    with serve() as after:
        assert (after.fingerprint, after.invitation) == (before.fingerprint, before.invitation)
        assert "shift" in after.ssh("ann", "ann").stdout


@pytest.mark.skipif(not (shutil.which("jq") and shutil.which("curl")), reason="needs jq and curl")
def test_the_mornings_results_reach_a_chat(tmp_path, monkeypatch):
    yesterday = dates.today().fromordinal(dates.today().toordinal() - 1)
    with monkeypatch.context() as then:
        then.setattr(dates, "today", lambda: yesterday)
        a_run("ann", tonight=True).give_up()
    posted = []

    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Chat) as chat:
        threading.Thread(target=chat.handle_request, daemon=True).start()
        shell(example("$HOOK"), tmp_path, HOOK=f"http://127.0.0.1:{chat.server_port}", no_proxy="*")
    (message,) = posted
    assert message["text"].startswith("```\n") and "1. ann" in message["text"]


def test_a_guests_prompt_has_their_status(host, tmp_path):
    host.guest("ann")
    fetch = example("* * * * *").removeprefix("* * * * * ")
    login = shlex.join(host.command("ann", "ann"))
    shell(fetch.replace("ssh -p 2222 ann@myhost", login), tmp_path)
    prompt = shell(f"PS1='> '; {example('PS1=')}; echo \"${{PS1@P}}\"", tmp_path)
    assert prompt == "Daily waits. > \n"
