"""The host command."""

import asyncio
import os
import socket
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_address

from termjack.errors import Failure, Refusal
from termjack.hosting import invitation
from termjack.hosting.limits import host_limits
from termjack.profile import guest_list

_IDLE_SECONDS = 30 * 60


def host(options: Namespace) -> None:
    listen = (options.listen or "").strip("[]")
    if options.new_invitation:
        _replace_invitation(options, listen)
        return
    if not find_spec("asyncssh"):
        raise Failure(
            "hosting needs the extra termjack[host]; in a copy of the source, "
            "run pip install '.[host]', or else pipx inject termjack asyncssh"
        )
    if os.geteuid() == 0 and not _is_loopback(listen):
        raise Refusal(
            "guests' games would run as root; host from another account, "
            "or try it with --listen 127.0.0.1"
        )
    from termjack.hosting.server import Options, Server

    host_limits()  # the host should hear of a wrong file before the guests do
    guest_list.look()
    port = invitation.USUAL_PORT if options.port is None else options.port
    idle = options.idle_timeout or _IDLE_SECONDS
    asyncio.run(Server(Options(listen, _name_for(listen), port, options.open, idle)).run())


def _replace_invitation(options: Namespace, listen: str) -> None:
    """The line has the address that was last served, unless another is given."""
    last = invitation.invitation() or invitation.Invitation("")
    name = last.host if last.host and not listen else _name_for(listen)
    print(invitation.keep_invitation(name, options.port or last.port, is_new=True).line())


def _is_loopback(listen: str) -> bool:
    with suppress(ValueError):
        return ip_address(listen).is_loopback
    return listen == "localhost"


def _name_for(listen: str) -> str:
    return socket.gethostname() if listen in ("", "0.0.0.0", "::") else listen
