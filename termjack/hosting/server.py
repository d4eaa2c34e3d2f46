"""The SSH server behind termjack host: starting, stopping, and how many may wait to log in."""

import asyncio
import signal
import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import asyncssh

from termjack.errors import Failure
from termjack.hosting import invitation as secrets
from termjack.hosting.listener import listen
from termjack.hosting.log import log
from termjack.hosting.login import Login

MOST_WAITING = 100  # to log in, which is more than a full house all coming back at once
_LONGEST_DELAY, _MEMORY_SECONDS = 10, 600  # for wrong invitations
_PARTING_SECONDS = 10  # for the games to end, and their last words to arrive
_ANYONE = "guest"  # which no guest can take as a name


class Options(NamedTuple):
    listen: str  # empty for every address
    host: str  # as guests should write it
    port: int
    is_open: bool
    idle_seconds: float


class Server:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.waiting: list[Login] = []  # oldest first
        self.logged_in: set[Login] = set()
        self._wrong: list[tuple[float, str]] = []  # each wrong invitation's time and address

    def add(self, login: Login) -> None:
        """Past the limit, the address with the most waiting loses its oldest."""
        self.waiting.append(login)
        if len(self.waiting) > MOST_WAITING:
            busiest = Counter(each.address for each in self.waiting).most_common(1)[0][0]
            oldest = next(each for each in self.waiting if each.address == busiest)
            self.waiting.remove(oldest)
            oldest.turn_away("too many are waiting to log in")

    def delay_for(self, address: str, is_wrong: bool) -> int:
        """A right invitation waits too after a wrong one, or a quick answer would give it away."""
        now = time.monotonic()
        self._wrong = [each for each in self._wrong[-1000:] if now - each[0] < _MEMORY_SECONDS]
        earlier = sum(source == address for _, source in self._wrong)
        self._wrong += [(now, address)] * is_wrong
        return min(earlier or is_wrong, _LONGEST_DELAY)

    async def run(self) -> None:
        """Until a signal ends it."""
        options, key, stop = self.options, _host_key(), asyncio.Event()
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(lambda _, about: log(f"a fault: {about.get('exception')!r}"))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # by nohup
                loop.add_signal_handler(number, stop.set)
        listener = await listen(lambda: Login(self), key, options.listen, options.port)
        self.options = options._replace(port=listener.get_port())
        if secrets.is_damaged():
            log("the invitation was damaged, so this one is new, and the old line is dead")
        kept = secrets.keep_invitation(options.host, self.options.port)
        print(kept.line(_ANYONE if options.is_open else ""), flush=True)
        print(f"The host's key is {key.get_fingerprint()}", flush=True)
        log(f"serving {'any key' if options.is_open else 'by invitation'}; Ctrl-C ends it")
        await stop.wait()
        listener.close()
        for login in [*self.waiting]:
            login.turn_away("the host has stopped serving")
        partings = asyncio.gather(*(login.part() for login in self.logged_in))
        with suppress(TimeoutError):
            await asyncio.wait_for(partings, _PARTING_SECONDS)


def _host_key() -> asyncssh.SSHKey:
    data = secrets.host_key(
        lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    try:
        return asyncssh.import_private_key(data)
    except ValueError:
        cure = "restore it, or remove it for a new one that guests must accept again"
        raise Failure(f"{secrets.key_path()} is damaged; {cure}") from None
