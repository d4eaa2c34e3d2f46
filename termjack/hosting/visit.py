"""One guest's game, as a process of its own behind an SSH session."""

import asyncio
import fcntl
import os
import re
import signal
import socket
import struct
import sys
import termios
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import asyncssh

from termjack.errors import Failure, explain, quote
from termjack.hosting import terminal_modes
from termjack.hosting.log import log
from termjack.hosting.pairing import CAME_AS, NEEDS_CODE, OWN_LINE
from termjack.profile import guest_list
from termjack.store.paths import home

# What a guest may ask for, with the options of each. None of them names a file or a profile.
_COMMANDS = {
    "status": ["--json"],
    "who": ["--json"],
    "scores": ["--json", "--ascii", "--board", "--date"],
}
_LONGEST_COMMAND = 100
LOCALE = ("LANG", "LC_ALL", "LC_CTYPE")
_PLAIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+@-]{0,63}")  # a name, and never a path
_VALUE = re.compile(r"[A-Za-z0-9][A-Za-z0-9./-]*")  # a board or a date, and never an option
_OF_THE_HOST = re.compile("PATH|HOME|TZ|TMPDIR|LD_LIBRARY_PATH|TERMINFO.*|PYTHON.*")
_WIDEST, _TALLEST = 1000, 500  # or a guest could have the game draw on a huge screen
_GRACE_SECONDS = 5  # for a game to end by itself
_DELIVERY_SECONDS = 30  # for the client to show the last words, and close the session
_LINGER_SECONDS = 2  # for it then to take its leave


class Visitor(NamedTuple):
    address: str
    key: str  # a fingerprint
    name: str  # empty for a newcomer
    refusal: str  # why nothing can be played now
    own_line: str  # with {} for the name
    came_as: str  # their name, if that was the user name
    is_invited: bool  # and so may choose a name


def environment(sent: Mapping[str, str], term: str | None) -> dict[str, str]:
    """Of all that a guest sends, only a plain locale and terminal name get through."""
    guests = {name: sent.get(name, "") for name in LOCALE} | {"TERM": term or ""}
    own = {name: value for name, value in os.environ.items() if _OF_THE_HOST.fullmatch(name)}
    passed = {name: value for name, value in guests.items() if _PLAIN.fullmatch(value)}
    return own | passed | {"TERMJACK_HOME": str(home().absolute())}


def _is_on_offer(command: str) -> bool:
    name, *words = command.split() or [""]
    if name not in _COMMANDS or len(command) > _LONGEST_COMMAND:
        return False
    takes_values = name == "scores"
    return all(
        word in _COMMANDS[name] or (takes_values and _VALUE.fullmatch(word))
        for word in " ".join(words).replace("=", " ").split()
    )


class Visit(asyncssh.SSHServerSession[bytes]):
    """Bytes pass both ways through one descriptor: a pty's, or else a socket's."""

    def __init__(self, visitor: Visitor, idle: float, leave: Callable[[], None]) -> None:
        self._visitor, self._idle, self._leave = visitor, idle, leave
        self._loop = asyncio.get_running_loop()
        self._who = f"{visitor.name or 'a newcomer'} from {visitor.address}"
        self._descriptor: int | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._task: asyncio.Task[None] | None = None
        self._has_pty = self._is_gone = self._is_stopped = self._input_has_ended = False
        self._typed = b""  # that the game has yet to take
        self._drained = asyncio.Event()

    @property
    def has_begun(self) -> bool:
        return self._task is not None

    # What the guest asks for

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(self, *_: object) -> bool:
        self._has_pty = True
        return True

    def shell_requested(self) -> bool:
        return not self.has_begun

    def exec_requested(self, command: str) -> bool:
        return not self.has_begun

    def subsystem_requested(self, subsystem: str) -> bool:
        log(f"refused {self._who}: the subsystem {quote(subsystem)}")
        return False

    def session_started(self) -> None:
        self._task = self._task or self._loop.create_task(self._run())

    def _arguments(self) -> list[str] | str:
        """Or why there are none."""
        visitor, command = self._visitor, self._channel.get_command()
        if visitor.refusal or command is None:
            return visitor.refusal or ["--key", visitor.key, "--idle-timeout", str(self._idle)]
        if not _is_on_offer(command):
            cure = f"give {', '.join(_COMMANDS)}, or no command to play"
            return f"{quote(command)} is not on offer; {cure}"
        if not visitor.name:
            return "this key has no name yet; connect with no command to choose one"
        words = command.split()
        return words if words[0] == "who" else [*words, "--profile", visitor.name]

    async def _run(self) -> None:
        arguments = self._arguments()
        try:
            status = 2 if isinstance(arguments, str) else await self._play(arguments)
        except OSError as error:
            arguments, status = f"the game cannot start: {explain(error)}", 1
        if isinstance(arguments, str):
            log(f"refused {self._who}: {arguments}")
            self._say(arguments)
        self._close()
        self._channel.exit(status)
        self._loop.call_later(_DELIVERY_SECONDS, self._leave)

    def _say(self, text: str) -> None:
        with suppress(OSError):
            if self._has_pty:  # in one stream, so that it cannot overtake the game's last frame
                self._channel.write(f"termjack: {text}\r\n".encode())
            else:
                self._channel.write_stderr(f"termjack: {text}\n".encode())

    def _who_now(self) -> str:
        """A newcomer may have chosen a name."""
        with suppress(Failure, OSError):
            if not self._visitor.name and (guest := guest_list.look().with_key(self._visitor.key)):
                return f"{guest.profile} from {self._visitor.address}"
        return self._who

    async def _play(self, arguments: list[str]) -> int:
        env = environment(self._channel.get_environment(), self._channel.get_terminal_type())
        env |= {OWN_LINE: self._visitor.own_line, CAME_AS: self._visitor.came_as}
        env[NEEDS_CODE] = "" if self._visitor.is_invited else "1"
        ours, theirs = (
            os.openpty() if self._has_pty else map(socket.socket.detach, socket.socketpair())
        )
        self._descriptor = ours
        os.set_blocking(ours, False)
        try:
            if self._has_pty:
                terminal_modes.apply(self._channel.get_terminal_modes(), theirs)
            self.terminal_size_changed(*self._channel.get_terminal_size())
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "termjack", *arguments),
                stdin=theirs,
                stdout=theirs,
                stderr=theirs,
                env=env,
                preexec_fn=partial(os.login_tty, 0) if self._has_pty else os.setsid,
            )
        finally:
            os.close(theirs)
        is_game = arguments[0] not in _COMMANDS
        does = "arrives" if is_game else f"asks for {arguments[0]}"
        log(f"{self._who} {does}, key {self._visitor.key}")
        if self._is_gone:
            self._hang_up()
        elif self._is_stopped:
            self.end()
        self.resume_writing()
        self._pass_input()
        status = await self._process.wait()
        await self._drained.wait()
        if is_game:
            log(f"{self._who_now()} {'has dropped' if self._is_gone else 'leaves'}")
        if self._is_stopped:
            self._say("the host has stopped serving; nothing is lost")
        return status if status >= 0 else 1

    # From the game to the guest. A slow link holds up only its own game.

    def pause_writing(self) -> None:
        if self._descriptor is not None:
            self._loop.remove_reader(self._descriptor)

    def resume_writing(self) -> None:
        if self._descriptor is not None and not self._drained.is_set():
            self._loop.add_reader(self._descriptor, self._pass_output, self._descriptor)

    def _pass_output(self, descriptor: int) -> None:
        try:
            if data := os.read(descriptor, 65536):
                self._channel.write(data)
                return
        except BlockingIOError:
            return
        except OSError:  # which is how a pty ends
            pass
        self.pause_writing()
        self._drained.set()

    # From the guest to the game

    def data_received(self, data: bytes, datatype: object) -> None:
        self._typed += data
        self._pass_input()

    def eof_received(self) -> bool:
        self._input_has_ended = True
        self._pass_input()
        return True

    def _pass_input(self) -> None:
        if (descriptor := self._descriptor) is None or not self._process:
            return
        try:
            self._typed = self._typed[os.write(descriptor, self._typed) if self._typed else 0 :]
        except BlockingIOError:
            pass
        except OSError:  # the game has ended
            self._typed = b""
        if self._typed:
            self._channel.pause_reading()
            self._loop.add_writer(descriptor, self._pass_input)
        elif self._loop.remove_writer(descriptor):
            self._channel.resume_reading()
        if self._input_has_ended and not self._typed and not self._has_pty:
            with suppress(OSError), socket.socket(fileno=os.dup(descriptor)) as ours:
                ours.shutdown(socket.SHUT_WR)

    def terminal_size_changed(self, width: int, height: int, *_: int) -> None:
        if self._has_pty and self._descriptor is not None:
            size = struct.pack("4H", min(height, _TALLEST), min(width, _WIDEST), 0, 0)
            fcntl.ioctl(self._descriptor, termios.TIOCSWINSZ, size)

    # Ending

    async def ended(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_gone = True
        self._hang_up()
        self._loop.call_later(_LINGER_SECONDS, self._leave)

    def _hang_up(self) -> None:
        if self._process:
            self._close()
            self._signal(signal.SIGHUP)

    def end(self) -> None:
        """The game puts the guest's terminal back as it was."""
        self._is_stopped = True
        self._signal(signal.SIGTERM)

    def _signal(self, number: int) -> None:
        """A game that does not heed it is killed."""
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.send_signal(number)
                self._process.send_signal(signal.SIGCONT)
            if number != signal.SIGKILL:
                self._loop.call_later(_GRACE_SECONDS, self._signal, signal.SIGKILL)

    def _close(self) -> None:
        self._drained.set()
        if (descriptor := self._descriptor) is not None:
            self._descriptor = None
            self._loop.remove_reader(descriptor)
            self._loop.remove_writer(descriptor)
            os.close(descriptor)
