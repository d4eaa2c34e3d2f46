"""The SSH server behind termjack host: who gets in, and how many."""

import asyncio
import errno
import hmac
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import asyncssh

from termjack.errors import Displaced, Failure, explain, printable, quote
from termjack.hosting import invitation as secrets
from termjack.hosting.limits import host_limits
from termjack.hosting.visit import Visit, Visitor
from termjack.profile import guest_list

LOGIN_SECONDS, MOST_WAITING = 30, 64  # for connections that have not logged in
_SPARE = 20  # connections, beyond the limit on games, for status and for being told that it is full
_KEEPALIVE_SECONDS, _KEEPALIVES = 10, 3  # that go unanswered, before a link counts as frozen
_LONGEST_DELAY, _MEMORY_SECONDS = 10, 600  # for wrong invitations
_PARTING_SECONDS = 6
_ANYONE = "guest"  # which no guest can take as a name
# A client with no key only gives up, so this must be said before it is known to be needed.
_NO_KEY = "termjack knows you by your SSH key. (No key? Run ssh-keygen.)\n"
_CLOSED = "A new key needs the host's invitation as its user name; ask them for the line.\n"


class Options(NamedTuple):
    listen: str  # empty for every address
    host: str  # as guests should write it
    port: int
    is_open: bool
    idle_seconds: float


def log(text: str) -> None:
    with suppress(OSError):  # a log that has gone away ends no game
        print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {printable(text)}", file=sys.stderr, flush=True)


class Server:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.waiting: list[Login] = []  # oldest first
        self.logged_in: set[Login] = set()
        self._wrong: list[tuple[float, str]] = []  # each wrong invitation's time and address

    def add(self, login: "Login") -> None:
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
        listener = await self._listen(key)
        self.options = options._replace(port=listener.get_port())
        if secrets.is_damaged():
            log("the invitation was damaged, so this one is new, and the old line is dead")
        kept = secrets.keep_invitation(options.host, self.options.port)
        print(kept.line(_ANYONE if options.is_open else ""), flush=True)
        print(f"The host's key is {key.get_fingerprint()}", flush=True)
        log(f"serving {'any key' if options.is_open else 'by invitation'}; Ctrl-C ends it")
        await stop.wait()
        listener.close()
        visits = [login.visit for login in self.logged_in if login.visit]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(v.end() for v in visits)), _PARTING_SECONDS)
        logins = [*self.waiting, *self.logged_in]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(login.close() for login in logins)), 1)

    async def _listen(self, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        listen, port = self.options.listen, self.options.port
        try:
            return await asyncssh.create_server(
                lambda: Login(self),
                listen,
                port,
                config=None,
                server_host_keys=[key],
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=["none"],
                login_timeout=LOGIN_SECONDS,
                keepalive_interval=_KEEPALIVE_SECONDS,
                keepalive_count_max=_KEEPALIVES,
            )
        except OSError as error:
            raise Failure(_cannot_listen(error, listen, port)) from None


def _cannot_listen(error: OSError, listen: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"port {port} is in use; end what has it, or choose another with --port"
    if error.errno == errno.EACCES:
        return f"port {port} is only for root; choose one above 1023 with --port"
    return f"cannot listen on {quote(listen)}; give --listen an address of this machine"


def _host_key() -> asyncssh.SSHKey:
    data = secrets.host_key(
        lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    try:
        return asyncssh.import_private_key(data)
    except ValueError:
        cure = "restore it, or remove it for a new one that guests must accept again"
        raise Failure(f"{secrets.key_path()} is damaged; {cure}") from None


class Login(asyncssh.SSHServer):
    """One connection. It has one user name, one key and one visit."""

    def __init__(self, server: Server) -> None:
        self._server, self.address = server, ""
        self._user: str | None = None
        self._keys: list[str] | None = []  # that this user name lets in; None for any
        self._key = self._md5 = self._why_not = ""
        self.visit: Visit | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = (conn.get_extra_info("peername") or ["?"])[0]
        self._server.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        server = self._server
        if self in server.waiting:
            server.waiting.remove(self)
        if self not in server.logged_in or self._why_not:
            log(f"refused {self.address}: {self._why_not or 'it did not log in'}")
        server.logged_in.discard(self)

    def turn_away(self, why: str) -> None:
        self._why_not = why
        self._connection.abort()

    async def close(self) -> None:
        self._connection.close()
        await self._connection.wait_closed()

    async def begin_auth(self, username: str) -> bool:
        if self._user is not None:  # or one connection could try many invitations
            self._keys = []
            self.turn_away("it tried a second user name")
            return True
        self._user = username
        try:
            kept, guests = secrets.invitation(), guest_list.look()
        except (Failure, OSError) as error:
            self._refuse(explain(error) if isinstance(error, OSError) else str(error))
            return True
        if guest := guests.named(username):
            self._keys, self._why_not = guest.keys, f"no key of {guest.profile}'s was offered"
            return True
        is_invited = bool(
            kept and hmac.compare_digest(username.lower().encode(), kept.words.encode())
        )
        is_welcome = is_invited or self._server.options.is_open
        if not is_invited and (renamed := guests.once_named(username)):
            self._keys = [key for guest in renamed for key in guest.keys]
            self._why_not = f"{username} is an old name, and no key of that guest's was offered"
            return True
        if is_welcome:
            self._why_not = "no key was offered"
        elif kept:
            self._why_not = f"{quote(username)} is no invitation"
        else:
            self._why_not = "the invitation is damaged or gone; run termjack host --new-invitation"
        await asyncio.sleep(self._server.delay_for(self.address, is_wrong=not is_welcome))
        self._connection.send_auth_banner(_NO_KEY if is_welcome else _NO_KEY + _CLOSED)
        self._keys = None if is_welcome else []
        return True

    def _refuse(self, why: str) -> None:
        self._why_not = why
        self._connection.send_auth_banner(f"termjack: {why}\n")

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This comes before the key is proved, so only the first that fits may go on."""
        offered = key.get_fingerprint()
        fits = self._keys is None or bool({offered, key.get_fingerprint("md5")} & {*self._keys})
        if fits and username == self._user and not self._key:
            self._key, self._md5 = offered, key.get_fingerprint("md5")
        return fits and username == self._user and offered == self._key

    def auth_completed(self) -> None:
        self._why_not = ""
        if self in self._server.waiting:
            self._server.waiting.remove(self)
        self._server.logged_in.add(self)
        asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._close_if_unused)

    def _close_if_unused(self) -> None:
        if not self.visit or not self.visit.has_begun:
            self._connection.close()

    def session_requested(self) -> Any:
        if self.visit:
            return self._forbid("a second session")
        try:
            guests, most = guest_list.look(), host_limits().games + _SPARE
            guest = guests.with_key(self._key) or guests.with_key(self._md5)
            refusal = guest_list.FULL if len(self._server.logged_in) > most else ""
        except (Failure, OSError) as error:
            guest, refusal = None, explain(error) if isinstance(error, OSError) else str(error)
        options, name = self._server.options, guest.profile if guest else ""
        visitor = Visitor(
            address=self.address,
            key=self._md5 if guest and self._key not in guest.keys else self._key,
            name=name,
            refusal=str(Displaced("ban")) if guest and guest.banned else refusal,
            own_line=secrets.Invitation("{}", options.host, options.port).line(),
            came_as=name if name.lower() == (self._user or "").lower() else "",
        )
        self.visit = Visit(visitor, options.idle_seconds, log, self._connection.close)
        return self.visit

    def _forbid(self, what: str) -> bool:
        log(f"refused {self.address}: {what}")
        return False

    # Every other request is refused by default. These two are the ones worth a line in the log.

    def connection_requested(self, host: str, port: int, from_host: str, from_port: int) -> bool:
        return self._forbid("forwarding")

    def server_requested(self, listen_host: str, listen_port: int) -> bool:
        return self._forbid("forwarding")
