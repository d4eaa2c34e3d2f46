"""The host command."""

import asyncio
import os
import re
import socket
from argparse import Namespace
from contextlib import suppress
from ipaddress import ip_address

from termjack.errors import Failure, Refusal
from termjack.hosting import invitation
from termjack.hosting.door import Options
from termjack.hosting.limits import host_limits
from termjack.profile import guest_list

_IDLE_SECONDS = 30 * 60
_OLDEST_ASYNCSSH = (2, 26)  # earlier ones have faults that need no login


def host(options: Namespace) -> None:
    listen = (options.listen or "").strip("[]")
    if options.new_invitation:
        _replace_invitation(options, listen)
        return
    _check_asyncssh()
    if os.geteuid() == 0 and not _is_loopback(listen):
        raise Refusal(
            "guests' games would run as root; host from another account, "
            "or try it with --listen 127.0.0.1"
        )
    from termjack.hosting.server import serve

    host_limits()  # the host should hear of a wrong file before the guests do
    guest_list.look()
    port = invitation.USUAL_PORT if options.port is None else options.port
    idle = options.idle_timeout or _IDLE_SECONDS
    name = options.name or _name_for(listen)
    address = "" if _is_any(listen) and ":" in listen else listen  # or :: would leave out IPv4
    with invitation.sole_host():
        asyncio.run(serve(Options(address, name, port, options.open, idle)))


def _check_asyncssh() -> None:
    try:
        from asyncssh import __version__ as version
    except ImportError:
        version = "0"
    if tuple(map(int, re.findall(r"\d+", version))) < _OLDEST_ASYNCSSH:
        raise Failure(
            "hosting needs the extra termjack[host], with AsyncSSH {}.{} or later; in a copy of "
            "the source, run pip install '.[host]', or pipx install --force '.[host]'".format(
                *_OLDEST_ASYNCSSH
            )
        )


def _replace_invitation(options: Namespace, listen: str) -> None:
    """The line has the address that was last served, unless another is given."""
    last = invitation.invitation() or invitation.Invitation("")
    name = options.name or (last.host if last.host and not listen else _name_for(listen))
    print(invitation.keep_invitation(name, options.port or last.port, is_new=True).line())


def _is_loopback(listen: str) -> bool:
    with suppress(ValueError):
        return ip_address(listen).is_loopback
    return listen == "localhost"


def _is_any(listen: str) -> bool:
    with suppress(ValueError):
        return ip_address(listen).is_unspecified
    return not listen


def _name_for(listen: str) -> str:
    return socket.gethostname() if _is_any(listen) else listen
