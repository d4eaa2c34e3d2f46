"""What the manual has a host and its guests type, run as it is written."""

import json
import os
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


def type_in(sign, user_home, **env):
    """Run the one example that has `sign` in it."""
    (script,) = (e for e in examples("termjack-hosting.7", "ONE COMMAND") if sign in e)
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    env = os.environ | {"HOME": str(user_home), "PATH": path, **env}
    subprocess.run(["sh", "-ec", script], env=env, check=True, timeout=PATIENCE)


def test_a_host_moves_with_its_key_its_guests_and_their_hands(serve, tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    monkeypatch.setenv("TERMJACK_HOME", str(old / ".local/share/termjack"))
    with serve() as before:
        before.guest("ann")
        before.ssh("ann", "ann", typed="shift\n")
    type_in("tar -czf", old)
    assert stat.S_IMODE((old / "termjack.tgz").stat().st_mode) == 0o600

    new.mkdir()
    shutil.move(old / "termjack.tgz", new)
    shutil.rmtree(old)
    type_in("tar -xzf", new)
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
        type_in("$HOOK", tmp_path, HOOK=f"http://127.0.0.1:{chat.server_port}", no_proxy="*")
    (message,) = posted
    assert message["text"].startswith("```\n") and "1. ann" in message["text"]
