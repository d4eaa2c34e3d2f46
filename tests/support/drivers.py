"""Ways to run the real program, for the tests and the benchmark."""

import fcntl
import json
import os
import re
import select
import shlex
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

from tests.support.forks import no_room

ROOT = Path(__file__).parents[2]
TERMJACK = [sys.executable, "-m", "termjack"]
# In seconds. Only a failure waits so long.
PATIENCE = int(os.environ.get("TERMJACK_TEST_PATIENCE", 60))
F = {n: f"\x1bO{letter}" for n, letter in enumerate("PQRS", 1)}
F |= {n: f"\x1b[{code}~" for n, code in enumerate([15, 17, 18, 19, 20, 21], 5)}
fork_server = None  # set for the everyday tests
TABS = {"Statistics": "s", "History": "h", "Scores": "o", "Calendar": "c", "Feats": "f"}
BEHIND = {
    "Learn": ("Lesson", "Strategy", "Counting"),
    "Settings": ("Coach", "Hi-Lo", "Cards", "Colours"),
}


def run(args="", typed="", command=TERMJACK, **options):
    """Run a command to its end, with no terminal. Any option ensures a new Python."""
    if fork_server and command is TERMJACK and not options and fork_server.suits(os.environ):
        return fork_server.run(shlex.split(args), typed, 5 * PATIENCE)
    return subprocess.run(
        [*command, *shlex.split(args)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        timeout=5 * PATIENCE,
        **options,
    )


def run_json(args):
    done = run(f"{args} --json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def until(condition, describe=str):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{describe()}"
        time.sleep(0.01)
    return result


class Hands:
    """What a player does with the keys. It needs `press`, `text` and `wait_until`."""

    def see(self, *texts):
        """Wait for all of these, whatever the spacing and line breaks."""

        def shown():
            words = " ".join(self.text.split())
            return all(text in words for text in texts)

        return self.wait_until(shown)

    def holds(self, total):
        """Wait for this total under the word You, or over it among other players."""

        def shown():
            lines = self.lines
            spots = [(y, line.find("You ")) for y, line in enumerate(lines[:-1]) if "You " in line]
            return any(
                lines[y + 1][: x + 3].endswith(f" {total} ")
                or str(total) in lines[y - 1][max(x - 6, 0) : x + 3].split()
                for y, x in spots
            )

        return self.wait_until(shown)

    def choose(self, item):
        """Press the key beside an item in a list."""
        beside = re.compile(rf"(\w)  {re.escape(item)}")
        self.wait_until(lambda: beside.search(self.text))
        return self.press(beside.search(self.text)[1])

    def open_menu(self, item):
        """Go to anything in the menu, or one step behind it."""
        if item in TABS:
            return self.press("\t").choose("Records").press(TABS[item])
        self.press("\t")
        for entry in (entry for entry, items in BEHIND.items() if item.startswith(items)):
            self.choose(entry)
        return self.choose(item)

    def give_up(self):
        return self.press("x").see("Give up this").press("y")

    def go_back(self):
        return self.press("\t")


class Pty(Hands):
    """A program on a terminal of its own: press keys, and wait for text."""

    def __init__(self, args="", size=(80, 24), command=TERMJACK, before=None, **env):
        self.fd, self.tty = os.openpty()
        self._probe = os.open(os.ttyname(self.tty), os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw, self._lines = b"", {}
        self.resize(*size)

        def attach():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            for number in (signal.SIGINT, signal.SIGQUIT):  # which a background job ignores
                signal.signal(number, signal.SIG_DFL)
            if before:
                before()

        env = os.environ | {"TERM": "xterm-256color"} | env
        if (
            fork_server
            and fork_server.suits(env)
            and command is TERMJACK
            and before in (None, no_room)
        ):
            streams = [os.ttyname(self.tty)] * 3
            self.process = fork_server.start(shlex.split(args), env, streams, before is no_room)
            return
        self.process = subprocess.Popen(
            [*command, *shlex.split(args)],
            stdin=self.tty,
            stdout=self.tty,
            stderr=self.tty,
            start_new_session=True,
            preexec_fn=attach,
            env=env,
        )

    @property
    def lines(self):
        screen, columns = self.screen, range(self.screen.columns)
        for y in screen.dirty:
            self._lines[y] = "".join([screen.buffer[y][x].data for x in columns])
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def resize(self, width, height):
        self.screen.resize(height or 24, width or 80)
        self.screen.dirty.update(range(self.screen.lines))
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def read(self, timeout=0.02):
        """Take in all that has been written, waiting this long for it to begin."""
        data = b""
        with suppress(OSError):
            while self._has_more() if data else select.select([self.fd], [], [], timeout)[0]:
                if not (more := os.read(self.fd, 65536)):
                    break
                data += more
        self.raw += data
        if data:
            self._stream.feed(data)
        return data

    def _has_more(self):
        """A test must not see half a frame, and on a busy machine no short silence ends one.

        Linux passes a write on in pieces of 2,048 bytes, and may run others in between. Until the
        last piece it refuses any other write, even an empty one.
        """
        for _ in range(1000):  # a write to a terminal that is held never ends
            is_writing = self._is_writing()
            if (ready := select.select([self.fd], [], [], 0.002)[0]) or not is_writing:
                break
        return ready

    def _is_writing(self):
        try:
            os.write(self._probe, b"")
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def press(self, keys):
        os.write(self.fd, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def wait_until(self, condition):
        until(lambda: self.read() is not None and condition(), lambda: self.text)
        return self

    def ended(self):
        """The exit status."""
        self.wait_until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def hang_up(self):
        os.close(self.fd)
        self.fd = None

    def close(self):
        self.process.kill()
        for fd in (self.fd, self.tty, self._probe):
            if fd is not None:
                os.close(fd)
        self.process.wait()
