"""Commands forked from a Python that has already imported the game, which is most of a start."""

import fcntl
import gc
import json
import os
import pkgutil
import runpy
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

TEXT = {"encoding": "utf-8", "errors": "surrogateescape"}
STREAMS = ("stdin", "stdout", "stderr")


def surroundings(env):
    """What a new Python might start differently by. A fork cannot follow a change in these."""
    mask = os.umask(0o077)
    os.umask(mask)
    fixed = env.keys() - {"TERMJACK_HOME", "PYTEST_CURRENT_TEST", "TERM", "STOPPED_CLOCK", "TZ"}
    return os.getcwd(), mask, {name: env[name] for name in fixed}


class Forked:
    """As much of a Popen as the tests use. Its parent leaves the exit status in a file."""

    def __init__(self, pid, status):
        self.pid, self._status = pid, status

    def poll(self):
        with suppress(FileNotFoundError, ValueError):
            return int(self._status.read_text())

    returncode = property(poll)

    def wait(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(str(self.pid), timeout)
            time.sleep(0.002)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class ForkServer:
    def __init__(self, results):
        """`results` is the folder that has the coach's."""
        self._surroundings, self._folder = surroundings(os.environ), TemporaryDirectory()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._server = subprocess.Popen(
            [sys.executable, "-P", __file__, results], bufsize=0, **pipes
        )

    def suits(self, env):
        return surroundings(env) == self._surroundings

    def start(self, args, env, streams):
        """`streams` are the paths of three files, or of a terminal three times."""
        status = Path(mkdtemp(dir=self._folder.name), "status")
        request = json.dumps([str(status), args, dict(env), list(map(str, streams))])
        self._server.stdin.write(f"{request}\n".encode())
        return Forked(int(self._server.stdout.readline()), status)

    def run(self, args, typed, timeout, env=os.environ):
        folder = mkdtemp(dir=self._folder.name)
        stdin, *outputs = paths = [Path(folder, name) for name in STREAMS]
        stdin.write_text(typed, **TEXT)
        process = self.start(args, env, paths)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(args, status, *(p.read_text(**TEXT) for p in outputs))

    def close(self):
        self._server.communicate()
        self._folder.cleanup()


def serve(results):
    sys.path.insert(0, os.getcwd())  # as `python -m` does
    game = import_module("termjack")
    for module in pkgutil.walk_packages(game.__path__, "termjack."):
        if module.name != "termjack.__main__":
            import_module(module.name)
    import_module("tests.support.remembered").remember_the_odds(results)
    read_the_data()
    gc.freeze()
    for request in sys.stdin:
        with suppress(ChildProcessError):  # only those that are waited for count in a run's time
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        if not os.fork():
            watch(*json.loads(request))


def read_the_data():
    """The files that come with the game, which each command would parse again."""
    from termjack.modes.match.rivals import stops
    from termjack.modes.shift.content import content
    from termjack.store.tables.loading import BUILT_IN, load_table

    for name in BUILT_IN:
        load_table(name)
    stops()
    content()


def stop_the_clock():
    """As tests/release/clock does for a new Python."""
    runpy.run_path(Path(__file__).parents[1] / "release/clock/sitecustomize.py")
    import_module("termjack.modes.daily.dates").date = import_module("datetime").date


def watch(status, *command):
    if not (child := os.fork()):
        become_command(*command)
    Path(status).write_text(str(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])))
    os._exit(0)


def become_command(args, env, paths):
    """It prints its id once it has its streams, so that the test may then close its own."""
    os.setsid()
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    if "STOPPED_CLOCK" in env:
        stop_the_clock()
    streams = [os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOCTTY) for path in paths]
    if os.isatty(streams[0]):
        fcntl.ioctl(streams[0], termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores these
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    os.write(1, b"%d\n" % os.getpid())
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdout.reconfigure(line_buffering=os.isatty(1))
    os.fsync = lambda descriptor: None
    try:
        status = import_module("termjack.cli").main(args)
        sys.stdout.flush()
        sys.stderr.flush()
    except BaseException:
        status = 120  # as Python has it, when it cannot flush
    os._exit(status)


if __name__ == "__main__":
    serve(sys.argv[1])
