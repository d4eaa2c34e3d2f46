"""Letting in a guest by their key, and asking a newcomer for a name."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from termjack import signals
from termjack.cli.output import width
from termjack.errors import Failure, Idle, Refusal, explain
from termjack.hosting import key_use, pairing
from termjack.hosting.limits import Limits, host_limits
from termjack.profile import guest_list
from termjack.stdin import Lines
from termjack.store import wakeup
from termjack.store.slots import Slot
from termjack.text.layout import fold
from termjack.text.narration import sentence

_SECONDS, _TRIES = 120, 8  # for giving a name
_NO_NAME = "no name was chosen, so nothing is kept; come back any time"
_NO_CODE = "no code was taken; come back any time"
_NEW_KEY = "this key is new here, and needs a code from Add a key, in the menu, or from the host"
_WELCOME = (
    "Welcome to termjack. Other players will see the name that you choose, and your SSH key "
    "will bring you back to it. If you already play here from another machine, get a code "
    "there with Add a key, in the menu."
)


@contextmanager
def admitted(options: Namespace) -> Iterator[str]:
    """The key's profile. It counts as one of the games at once until the block ends."""
    try:
        with signals.held():
            limits, name = host_limits(), _known(options.key)
            slot = Slot(name)
            try:
                takes_over = name and wakeup.wake_all(name)  # even past a limit that was lowered
                if not slot.take(sys.maxsize if takes_over else limits.games):
                    raise Failure(guest_list.FULL)
                if not name:
                    slot.pass_to(name := _ask_name(options, limits))
                elif pairing.may_change_name(name):
                    slot.pass_to(name := _offer_code(options, name))
                yield name
            finally:
                slot.free()
    except BrokenPipeError:
        raise
    except OSError as error:  # without its file, as guests are not told where the home is
        raise Failure(explain(error)) from None


def _known(key: str) -> str:
    guests = guest_list.look()
    if not (guest := guests.with_key(key)):
        return ""
    key_use.note(guest_list.check_welcome(guests, key, guest.profile), key)
    return guest.profile


def _ask_name(options: Namespace, limits: Limits) -> str:
    from termjack.hosting import names

    guests = guest_list.look()
    opening, question, farewell = _WELCOME, "Type a name, or a code.", _NO_NAME
    if codes_only := _why_only_a_code(options.key, guests):
        farewell = _NO_CODE
    if closed := codes_only or names.why_no_names(guests, limits):
        if not pairing.awaited(guests):
            raise Failure(closed)
        opening = sentence(closed[0].upper() + closed[1:])
        question = "If you have a code, type it."
    prompt = _Prompt(options.idle_timeout)
    try:
        prompt.say(opening)
        for _ in range(_TRIES):
            try:
                if not (typed := prompt.ask(question)):
                    continue
                if code := pairing.code_in(typed):
                    name = pairing.redeem(options.key, code)
                elif codes_only:
                    raise Refusal(pairing.WHOLE_CODE)
                else:
                    name = names.claim(options.key, typed, limits)
                prompt.say(f"Hello, {name}.")
                return name
            except Refusal as refusal:
                prompt.refuse(refusal)
    except (Idle, EOFError, KeyboardInterrupt):
        pass
    raise Failure(farewell)


def _why_only_a_code(key: str, guests: guest_list.GuestList) -> str:
    if key in guests.revoked:
        return guest_list.REVOKED
    return _NEW_KEY if os.environ.get(pairing.NEEDS_CODE) else ""


def _offer_code(options: Namespace, name: str) -> str:
    """The name may be a mistake, made by a guest who came without their code."""
    from termjack.hosting import host

    prompt = _Prompt(options.idle_timeout)
    try:
        prompt.say(f"You have not played as {name} yet, so this key can still join another name.")
        for _ in range(_TRIES):
            typed = prompt.ask(f"Type a code, or press Enter to play as {name}.")
            if not (code := pairing.code_in(typed)) and not pairing.resembles_code(typed):
                return name
            try:
                if not code:
                    raise Refusal(pairing.WHOLE_CODE)
                joined = pairing.redeem(options.key, code, leaving=name)
            except Refusal as refusal:
                prompt.refuse(refusal)
                continue
            if (left := guest_list.look().named(name)) and not left.keys:
                host.remove(name)
            prompt.say(f"Hello, {joined}.")
            return joined
    except (Idle, EOFError, KeyboardInterrupt):
        pass
    raise Failure(_NO_CODE)


class _Prompt:
    """Plain lines, with one time limit for them all. Past it, `ask` raises Idle."""

    def __init__(self, idle_timeout: float | None) -> None:
        self._end = time.monotonic() + min(_SECONDS, idle_timeout or _SECONDS)
        self._lines = Lines(read_ahead=False)  # what follows the name is for the game

    @property
    def _left(self) -> float:
        return max(0, self._end - time.monotonic())

    def say(self, text: str, then: str = "") -> None:
        with signals.time_limit(self._left or 1), signals.interruptible():
            print(*fold(text, width()), then, sep="\n", end="", flush=True)

    def ask(self, question: str) -> str:
        if not self._left:
            raise Idle
        self.say(question, then="> " if os.isatty(0) else "")
        with signals.time_limit(self._left or 1):
            line = self._lines.read()
        if line is None or line.strip().lower() in ("q", "quit", "exit"):
            raise EOFError
        return line.strip()

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, pairing.WrongCode):
            with signals.interruptible():
                time.sleep(min(refusal.seconds, self._left))
        self.say(sentence(refusal))
