"""One connection to termjack host: which key it may come in by, and what it may then do."""

import asyncio
import hmac
from typing import Any

import asyncssh

from termjack.errors import Displaced, Failure, explain, quote
from termjack.hosting import invitation as secrets
from termjack.hosting import key_use, pairing
from termjack.hosting.door import Door
from termjack.hosting.limits import host_limits
from termjack.hosting.listener import MOST_KEYS
from termjack.hosting.log import log
from termjack.hosting.visit import Visit, Visitor
from termjack.profile import guest_list
from termjack.profile.guest_list import Guest, GuestList

_SPARE = 20  # connections, beyond the limit on games, for status and for being told that it is full
_UNUSED_SECONDS = 30  # for a connection that has logged in to ask for something
# A client with no key only gives up, so this must be said before it is known to be needed.
_NO_KEY = "termjack knows you by your SSH key. (No key? Run ssh-keygen.)\n"
_CLOSED = "A new key needs the host's invitation as its user name; ask them for the line.\n"
_GET_A_CODE = (
    "To play as {} from this machine, get a code: from Add a key, in the menu\n"
    "on your other machine, or from the host. Then connect like this again.\n"
)
_OTHER_NAME = "That key has another name here. Connect by that name's line, or with a new key.\n"

Prints = tuple[str, str]  # a key's fingerprints: SHA256, and MD5 as an sshd may have given it


def _owner(guests: GuestList, key: Prints) -> Guest | None:
    return guests.with_key(key[0]) or guests.with_key(key[1])


def _in_words(error: Failure | OSError) -> str:
    return explain(error) if isinstance(error, OSError) else str(error)


class Login(asyncssh.SSHServer):
    """One connection. It has one user name, one key and one visit."""

    def __init__(self, door: Door) -> None:
        self._door, self.address = door, ""
        self._user: str | None = None
        self._guests = GuestList(0, [])  # only until it has logged in, since the list can be long
        self._came_as = ""  # the guest whose name the user name is
        self._named: list[Guest] = []  # whose name, or old name, the user name is
        self._is_invited = False
        self._passed_over: set[Prints] = set()
        self._key: Prints = ("", "")
        self._advice = ""  # for when every key has failed
        self._why_not = ""
        self.visit: Visit | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = (conn.get_extra_info("peername") or ["?"])[0]
        self._door.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        door = self._door
        if self in door.waiting:
            door.waiting.remove(self)
        if self not in door.logged_in:
            cause = f" ({exc.reason[:100]})" if isinstance(exc, asyncssh.Error) else ""
            log(f"refused {self.address}: {self._why_not or 'it did not log in'}{cause}")
        door.logged_in.discard(self)

    def turn_away(self, why: str) -> None:
        self._why_not = why
        self._connection.abort()

    async def part(self) -> None:
        """The client hangs up first, since one that is hung up on drops what it has not shown."""
        if self.visit and self.visit.has_begun:
            self.visit.end()
            await self.visit.ended()
        else:
            self._connection.close()
        await self._connection.wait_closed()

    # The user name

    async def begin_auth(self, username: str) -> bool:
        if self._user is not None:  # or one connection could try many invitations
            self._named, self._is_invited = [], False
            self.turn_away("it tried a second user name")
            return True
        self._user = username
        try:
            kept, self._guests = secrets.invitation(), guest_list.look()
        except (Failure, OSError) as error:
            self._why_not = _in_words(error)
            self._connection.send_auth_banner(f"termjack: {self._why_not}\n")
            return True
        is_right = bool(
            kept and hmac.compare_digest(username.lower().encode(), kept.words.encode())
        )
        if guest := self._guests.named(username):
            self._came_as = guest.profile
            self._expect([guest], f"no key of {guest.profile}'s was offered")
        elif not is_right and (renamed := self._guests.once_named(username)):
            why_not = f"{username} is an old name, and no key of that guest's was offered"
            self._expect(renamed, why_not)
        elif is_right or self._door.options.is_open:
            await self._answer_newcomer(True, "no key was offered")
        elif kept:
            await self._answer_newcomer(False, f"{quote(username)} is no invitation")
        else:
            why_not = "the invitation is damaged or gone; run termjack host --new-invitation"
            await self._answer_newcomer(False, why_not)
        return True

    def _expect(self, guests: list[Guest], why_not: str) -> None:
        self._named, self._why_not = guests, why_not
        self._advice = _NO_KEY + _GET_A_CODE.format(self._user)

    async def _answer_newcomer(self, is_invited: bool, why_not: str) -> None:
        self._why_not = why_not
        await asyncio.sleep(self._door.delay_for(self.address, is_wrong=not is_invited))
        self._connection.send_auth_banner(_NO_KEY if is_invited else _NO_KEY + _CLOSED)
        self._is_invited = is_invited

    # The key

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """A client may ask about any number of keys that it cannot sign with (RFC 4252, 7).

        This is called again for the one that it signs with, just before the signature is checked.
        So when the login succeeds, the last key to have come here is the one that was proved.
        """
        self._key = (key.get_fingerprint(), key.get_fingerprint("md5"))
        return username == self._user and self._admits(self._key)

    def _admits(self, key: Prints) -> bool:
        owner = _owner(self._guests, key)
        if not self._named:
            if self._is_invited and not owner and {*key} & {*self._guests.revoked}:
                self._why_not = f"the key {key[0]} is revoked"
                self._connection.send_auth_banner(f"termjack: {guest_list.REVOKED}\n")
                return False
            return self._is_invited
        if owner in self._named:
            return True
        if self._may_have_a_better_key(key):
            return False
        if any(guest in self._named for guest in pairing.awaited(self._guests)):
            if not owner:
                return True  # only as far as the question for the code
            self._advice = self._advice and _OTHER_NAME
        self._advise()
        return False

    def _may_have_a_better_key(self, key: Prints) -> bool:
        """A guest whose own key comes later should get neither a question nor advice.

        A client does not say which key is its last. But after each refusal that is marked as a
        partial success, OpenSSH is ready to offer them all again. So a key that comes a second time
        shows that there are no others.
        """
        if "OpenSSH" not in self._connection.get_extra_info("client_version"):
            return False
        if key in self._passed_over or len(self._passed_over) >= MOST_KEYS:
            return False
        self._passed_over.add(key)
        self._connection.send_userauth_failure(partial_success=True)
        return True

    def _advise(self) -> None:
        if self._advice:
            self._connection.send_auth_banner(self._advice)
        self._advice = ""

    def kbdint_auth_supported(self) -> bool:
        """It lets nobody in. A client with no key at all falls back on it, and so gets advice."""
        return bool(self._advice)

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._advise()
        return False

    def auth_completed(self) -> None:
        if self in self._door.waiting:
            self._door.waiting.remove(self)
        self._door.logged_in.add(self)
        self._guests = GuestList(0, [])
        asyncio.get_running_loop().call_later(_UNUSED_SECONDS, self._close_if_unused)

    # What it asks for

    def _close_if_unused(self) -> None:
        if not self.visit or not self.visit.has_begun:
            self._connection.close()

    def session_requested(self) -> Any:
        if self.visit:
            return self._forbid("a second session")
        try:
            guest, most = _owner(guest_list.look(), self._key), host_limits().games + _SPARE
            refusal = guest_list.FULL if len(self._door.logged_in) > most else ""
        except (Failure, OSError) as error:
            guest, refusal = None, _in_words(error)
        options, (key, md5) = self._door.options, self._key
        if guest:
            key = key if key in guest.keys else md5
            key_use.note(guest, key)
        visitor = Visitor(
            address=self.address,
            key=key,
            name=guest.profile if guest else "",
            refusal=str(Displaced("ban")) if guest and guest.banned else refusal,
            own_line=secrets.Invitation("{}", options.host, options.port).line(),
            came_as=self._came_as,
            is_invited=self._is_invited,
        )
        self.visit = Visit(visitor, options.idle_seconds, self._connection.close)
        return self.visit

    def _forbid(self, what: str) -> bool:
        log(f"refused {self.address}: {what}")
        return False

    # Every other request is refused by default. These two are the ones worth a line in the log.

    def connection_requested(self, host: str, port: int, from_host: str, from_port: int) -> bool:
        return self._forbid("forwarding")

    def server_requested(self, listen_host: str, listen_port: int) -> bool:
        return self._forbid("forwarding")
