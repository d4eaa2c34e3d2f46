"""Listening for SSH, with each of AsyncSSH's defaults either replaced or known to suit."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh

from termjack.errors import Failure, quote
from termjack.hosting.visit import LOCALE

MOST_KEYS = 100  # that a client may offer, since an agent offers all that it holds
SETTINGS: dict[str, Any] = {
    "config": None,
    # Before logging in
    "max_startups": None,  # it drops good logins at random, and in silence; Server.add is our limit
    "login_timeout": 120,  # as in sshd, since a guest may be checking the fingerprint
    "max_auth_tries": MOST_KEYS,
    "kex_algs": "-diffie-hellman-*",  # working these out holds up every game
    "compression_algs": ["none"],
    "gss_host": None,
    "host_based_auth": False,
    "password_auth": False,
    "x509_trusted_certs": None,
    # After it
    "keepalive_interval": 10,
    "keepalive_count_max": 3,  # that go unanswered, before a link counts as frozen
    "accept_env": list(LOCALE),
    "agent_forwarding": False,
    "x11_forwarding": False,
    "encoding": None,
    "line_editor": False,
    "window": 65536,  # bytes that a guest can type ahead of their game
}
_PORT_TRIES = 10


async def listen(
    new_login: Callable[[], asyncssh.SSHServer], key: asyncssh.SSHKey, address: str, port: int
) -> asyncssh.SSHAcceptor:
    """On one port, however many addresses there are. An empty address means all of them."""

    async def on(port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.create_server(
            new_login, address, port, server_host_keys=[key], backlog=socket.SOMAXCONN, **SETTINGS
        )

    try:
        for _ in range(_PORT_TRIES):
            if (listener := await on(port)).get_port():
                return listener
            first = listener.get_addresses()[0][1]  # for port 0, each address got its own
            listener.close()
            with suppress(OSError):  # it is taken at another address
                return await on(first)
    except OSError as error:
        raise Failure(_cannot_listen(error, address, port)) from None
    raise Failure("found no port that is free at every address; choose one with --port")


def _cannot_listen(error: OSError, address: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"port {port} is in use; end what has it, or choose another with --port"
    if error.errno == errno.EACCES:
        return f"port {port} is only for root; choose one above 1023 with --port"
    return f"cannot listen on {quote(address)}; give --listen an address of this machine"
