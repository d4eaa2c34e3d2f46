"""Who is at the shared table, for a prompt. Loading the whole table would take too long."""

from contextlib import suppress

from termjack.store import saves, wakeup
from termjack.store.paths import is_name
from termjack.store.shared_file import TABLE


def at_table() -> list[str]:
    """Those whose games are running, in order of arrival. Nothing is written."""
    with suppress(OSError):
        match TABLE.find(saves.read)[0]:
            case {"guests": list(guests)}:
                return [name for guest in guests if (name := _name_if_there(guest))]
    return []


def _name_if_there(guest: object) -> str:
    match guest:
        case {"profile": str(name), "bell": str(pipe), "presence": "here" | "out"}:
            return name if is_name(name) and wakeup.is_listening(pipe) else ""
    return ""
