"""Play one move again and again, with an ending signal one line later each time.

    python -m tests.support.signalled FOLDER STRIDE KEYS ARGUMENT...

Each game is forked from this process, so that it starts at once, and has its own copy of the home
in FOLDER. Each line counts once, from the `do` of the move up to the end of leaving.
"""

import os
import pty
import shutil
import signal
import sys
from contextlib import suppress
from importlib import import_module
from itertools import count
from pathlib import Path

from termjack.cli import main
from termjack.engine.moves import Move

ENDINGS = [signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT]
_USED = ("cli.play", "cli.daily", "line.loop", "tui.app", "modes.shared.session")
_CHANGING = tuple(f"termjack/{folder}/" for folder in ("game", "modes", "profile", "store"))
_ONLY_READING = (
    "codec.py",
    "keys.py",
    "loading.py",
    "paths.py",
    "stored_room.py",
    "stored_table.py",
)


def signal_at(step, number, sent):
    lines, begun = set(), False

    def trace(frame, event, _):
        nonlocal begun
        path, name = frame.f_code.co_filename, frame.f_code.co_name
        begun = begun or (name == "do" and isinstance(frame.f_locals.get("command"), Move))
        if event == "line":
            lines.add((path, frame.f_lineno))
        if len(lines) > step:
            sys.settrace(None)
            sent.touch()
            signal.raise_signal(number)
        counted = any(part in path for part in _CHANGING) and not path.endswith(_ONLY_READING)
        return trace if begun and counted and not name.startswith("<") else None

    sys.settrace(trace)


def play(home, keys, args, step, number):
    """Returns whether the game lasted long enough to get its signal."""
    pid, terminal = pty.fork()
    if not pid:
        os.environ.update(TERMJACK_HOME=str(home), TERM="xterm-256color")
        sys.stdout = os.fdopen(1, "w")  # the old one believes that it can seek
        os.fsync = lambda _: None
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        signal.signal(signal.SIGQUIT, lambda *_: os._exit(3))  # with no core file
        signal_at(step, number, home / "signalled")
        try:
            main(args)
        finally:
            os._exit(0)
    with suppress(OSError):
        os.read(terminal, 1)
        os.write(terminal, keys.encode())
        while os.read(terminal, 65536):
            pass
    os.close(terminal)
    os.waitpid(pid, 0)
    return (home / "signalled").exists()


def run(folder, stride, keys, args):
    for name in _USED:
        import_module(f"termjack.{name}")
    for turn in count():
        home = folder / str(turn)
        shutil.copytree(os.environ["TERMJACK_HOME"], home, symlinks=True)
        if not play(home, keys, args, turn * stride, ENDINGS[turn % len(ENDINGS)]):
            return


if __name__ == "__main__":
    run(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3], sys.argv[4:])
