"""Commands forked from a Python that has already imported the game, which is most of a start."""

import gc
import json
import os
import pkgutil
import select
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

TEXT = {"encoding": "utf-8", "errors": "surrogateescape"}
STREAMS = ("stdin", "stdout", "stderr")


def surroundings():
    """What a new Python might start differently by. A fork cannot follow a change in these."""
    mask = os.umask(0o077)
    os.umask(mask)
    fixed = os.environ.keys() - {"TERMJACK_HOME", "PYTEST_CURRENT_TEST"}
    return os.getcwd(), mask, {name: os.environ[name] for name in fixed}


class ForkServer:
    def __init__(self):
        self.surroundings = surroundings()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._server = subprocess.Popen([sys.executable, "-P", __file__], bufsize=0, **pipes)

    def run(self, args, typed, timeout):
        with TemporaryDirectory() as folder:
            stdin, *outputs = paths = [Path(folder, name) for name in STREAMS]
            stdin.write_text(typed, **TEXT)
            request = json.dumps([args, dict(os.environ), list(map(str, paths))])
            self._server.stdin.write(f"{request}\n".encode())
            child, ended = int(self._server.stdout.readline()), False
            try:
                if not (ended := select.select([self._server.stdout], [], [], timeout)[0]):
                    raise subprocess.TimeoutExpired(args, timeout)
            finally:
                if not ended:
                    os.kill(child, signal.SIGKILL)
                status = int(self._server.stdout.readline())
            said = [path.read_text(**TEXT) for path in outputs]
        return subprocess.CompletedProcess(args, status, *said)

    def close(self):
        self._server.communicate()


def serve():
    """For each request, print the child's id and then its exit status."""
    sys.path.insert(0, os.getcwd())  # as `python -m` does
    game = import_module("termjack")
    for module in pkgutil.walk_packages(game.__path__, "termjack."):
        if not module.name.startswith(("termjack.tui.", "termjack.__main__")):
            import_module(module.name)
    gc.freeze()
    for request in sys.stdin:
        if not (child := os.fork()):
            become_command(*json.loads(request))
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def become_command(args, env, paths):
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate(paths):
        with open(path, "wb" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    os.fsync = lambda descriptor: None
    status = import_module("termjack.cli").main(args)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


if __name__ == "__main__":
    serve()
