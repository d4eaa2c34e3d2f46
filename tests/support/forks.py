"""Commands forked from a Python that has already imported the game, which is most of a start."""

import fcntl
import gc
import json
import os
import pkgutil
import resource
import runpy
import select
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path
from tempfile import mkdtemp

TEXT = {"encoding": "utf-8", "errors": "surrogateescape"}
STREAMS = ("stdin", "stdout", "stderr")


def surroundings(env):
    """What a new Python might start differently by. A fork cannot follow a change in these."""
    mask = os.umask(0o077)
    os.umask(mask)
    fixed = env.keys() - {"TERMJACK_HOME", "PYTEST_CURRENT_TEST", "TERM", "STOPPED_CLOCK", "TZ"}
    fixed -= {"NO_COLOR"}
    return os.getcwd(), mask, {name: env[name] for name in fixed}


class Forked:
    """As much of a Popen as the tests use. Its parent leaves the exit status in a file."""

    def __init__(self, pid, status):
        self.pid, self._status, self._code = pid, status, None

    def poll(self):
        if self._code is None and os.access(self._status, os.F_OK):
            with suppress(ValueError):  # it is being written
                self._code = int(self._status.read_text())
        return self._code

    returncode = property(poll)

    def wait(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(str(self.pid), timeout)
            time.sleep(0.003)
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
    def __init__(self, results, folder):
        """`results` has the coach's, and `folder` is for the commands' streams."""
        self._surroundings, self._folder = surroundings(os.environ), folder
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._server = subprocess.Popen(
            [sys.executable, "-P", __file__, results, folder], bufsize=0, **pipes
        )

    def suits(self, env):
        return surroundings(env) == self._surroundings

    def start(self, args, env, streams, full_disk=False):
        """`streams` are the paths of three files, or of a terminal three times."""
        request = json.dumps([args, dict(env), list(map(str, streams)), full_disk])
        self._server.stdin.write(f"{request}\n".encode())
        pid = int(self._server.stdout.readline())
        return Forked(pid, Path(self._folder, str(pid)))

    def run(self, args, typed, timeout, env=os.environ):
        folder = mkdtemp(dir=self._folder)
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


def serve(results, folder):
    sys.path.insert(0, os.getcwd())  # as `python -m` does
    game = import_module("termjack")
    for module in pkgutil.walk_packages(game.__path__, "termjack."):
        if module.name != "termjack.__main__":
            import_module(module.name)
    import_module("tests.support.remembered").remember_the_odds(results)
    read_the_data()
    warm_up()
    gc.freeze()
    signal.signal(signal.SIGCHLD, lambda *_: leave_statuses(folder))
    for request in requests():
        if not os.fork():
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.closerange(3, 64)
            Path(folder, str(os.getpid())).unlink(missing_ok=True)  # ids are used again
            become_command(*json.loads(request))


def requests():
    """One comes at a time. In a plain read, a signal just before it would wait for the next."""
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    while True:
        if woken in select.select([0, woken], [], [])[0]:
            os.read(woken, 4096)
        elif request := sys.stdin.readline():
            yield request
        else:
            return


def leave_statuses(folder):
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            Path(folder, str(ended[0])).write_text(str(os.waitstatus_to_exitcode(ended[1])))


def read_the_data():
    """The files that come with the game, which each command would parse again."""
    from termjack.modes.match.rivals import stops
    from termjack.modes.shift.content import content
    from termjack.store.tables.loading import BUILT_IN, load_table

    for name in BUILT_IN:
        load_table(name)
    stops()
    content()


def warm_up():
    """What else each start would work out anew. The tests of upgrading start a new Python."""
    from termjack.cli import options
    from termjack.engine.table import Table
    from termjack.store.tables.loading import load_table
    from termjack.tui.term.capabilities import capabilities

    installed = import_module("termjack.cli.installed")
    installed._stamps = cache(installed._stamps)
    installed._stamps()
    options.parse(["--seed", "1"])
    Table.fresh(load_table("vegas"), 100, "tests").view()
    xterm = capabilities("xterm-256color")  # blessed remembers each sequence that it has made
    for row, column in product(range(24), range(80)):
        xterm.jump(row, column)
    for number in range(256):
        xterm.ink(number), xterm.paper(number), xterm.across(number - 128)


def no_room():
    """In a child process: no file can grow, as on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)


def stop_the_clock():
    """As tests/release/clock does for a new Python."""
    runpy.run_path(Path(__file__).parents[1] / "release/clock/sitecustomize.py")
    import_module("termjack.profile.dates").date = import_module("datetime").date


def become_command(args, env, paths, full_disk):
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
    if full_disk:
        no_room()
    try:
        status = import_module("termjack.cli").main(args)
        sys.stdout.flush()
        sys.stderr.flush()
    except BaseException:
        status = 120  # as Python has it, when it cannot flush
    os._exit(status)


if __name__ == "__main__":
    serve(*sys.argv[1:])
