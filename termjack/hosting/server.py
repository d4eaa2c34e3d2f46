"""The SSH server behind termjack host: starting it, and stopping it."""

import asyncio
import signal
from contextlib import suppress

import asyncssh

from termjack.errors import Failure
from termjack.hosting import invitation as secrets
from termjack.hosting.door import Door, Options
from termjack.hosting.listener import listen
from termjack.hosting.log import log
from termjack.hosting.login import Login

_PARTING_SECONDS = 10  # for the games to end, and their last words to arrive
_ANYONE = "guest"  # which no guest can take as a name


async def serve(options: Options) -> None:
    """Until a signal ends it."""
    door, key, stop = Door(options), _host_key(), asyncio.Event()
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda _, about: log(f"a fault: {about.get('exception')!r}"))
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # by nohup
            loop.add_signal_handler(number, stop.set)
    listener = await listen(lambda: Login(door), key, options.listen, options.port)
    door.options = options._replace(port=listener.get_port())
    if secrets.is_damaged():
        log("the invitation was damaged, so this one is new, and the old line is dead")
    kept = secrets.keep_invitation(options.host, door.options.port)
    print(kept.line(_ANYONE if options.is_open else ""), flush=True)
    print(f"The host's key is {key.get_fingerprint()}", flush=True)
    log(f"serving {'any key' if options.is_open else 'by invitation'}; Ctrl-C ends it")
    await stop.wait()
    listener.close()
    for login in [*door.waiting]:
        login.turn_away("the host has stopped serving")
    partings = asyncio.gather(*(login.part() for login in door.logged_in))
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
