"""Adding a second machine's key to a profile, with a code that works once."""

import os
import re
from collections.abc import Callable
from random import SystemRandom
from unicodedata import normalize

from termjack.errors import Failure, Refusal, explain
from termjack.game.browsing import TextPage
from termjack.game.game import MAIN, Entry, Game
from termjack.modes.shared import settlement
from termjack.profile import guest_list, recovery
from termjack.profile.guest_list import Guest, GuestList
from termjack.profile.open_profile import OpenProfile
from termjack.profile.tries import KINDS
from termjack.store.paths import profile as files_of
from termjack.text.layout import Heading, fold

MINUTES = 10  # that a code lasts, and that a wrong guess is remembered
MOST_KEYS, MOST_WRONG = 8, 10
_DIGITS = 8
OWN_LINE = "TERMJACK_OWN_LINE"  # by which termjack host gives a game its address
CAME_AS = "TERMJACK_CAME_AS"  # and the name whose line the guest knows already
NEEDS_CODE = "TERMJACK_NEEDS_CODE"  # and that a new key, with no invitation, may choose no name
WHOLE_CODE = f"A code has {_DIGITS} digits; type them all on one line"


class WrongCode(Refusal):
    def __init__(self, recently: int) -> None:
        super().__init__("That code is wrong or too old; get a new one from the menu")
        self.seconds = recently  # to wait before another try


def new_code(profile: OpenProfile) -> str:
    """It replaces any earlier one."""
    if not profile.key:
        raise Refusal("Only a guest who chose a name at the first login can add a key")
    return code_for(lambda guests: guest_list.check_welcome(guests, profile.key, profile.name))


def code_for(find: Callable[[GuestList], Guest]) -> str:
    code = f"{SystemRandom().randrange(10**_DIGITS):0{_DIGITS}}"

    def note(guests: GuestList) -> None:
        guest = find(guests)
        if len(guest.keys) >= MOST_KEYS:
            raise Refusal(f"You have {MOST_KEYS} keys, which is the most; use one of those")
        guest.code, guest.code_at = code, guest_list.now()

    try:
        guest_list.transact(note)
    except OSError as error:
        raise Refusal(f"No code can be made: {explain(error)}") from None
    return f"{code[:4]} {code[4:]}"


def offer_in(game: Game) -> None:
    """It is listed only for a guest who chose a name. Anyone else who asks is told why not."""
    entry = Entry("key", "y", "Add a key", "", f"{__name__}:code_page")
    about = "add a key, to play as yourself from another machine"
    game.entries["key"] = entry._replace(group=MAIN, about=about) if game.profile.key else entry


def code_page(game: Game, _: str) -> TextPage:
    heading = Heading(f"Your code is {new_code(game.profile)}.")
    line = os.environ.get(OWN_LINE, "").replace("{}", game.profile.name)
    way = f"Within {MINUTES} minutes, connect from your other machine"
    parts = [
        *([f"{way} with:", line] if line else [f"{way} as a newcomer."]),
        "Type this code when it asks. It works once. Whoever has it can play as you.",
    ]

    def lines(width: int) -> list[str]:
        return [heading, "", *(line for part in parts for line in fold(part, min(width, 60)))]

    return TextPage(game, "Add a key", lines)


def code_in(typed: str) -> str:
    """Its digits, if this was meant as a whole code. It may have been copied with its sentence."""
    bare = re.sub(r"[\W_]", "", normalize("NFKC", typed).lower())
    found = re.fullmatch("(?:(?:your)?code(?:is)?)?([0-9]{5,})", bare)
    return found[1] if found else ""


def resembles_code(typed: str) -> bool:
    """Part of one, or one with a slip of the finger."""
    digits, letters = sum(map(str.isdigit, typed)), sum(map(str.isalpha, typed))
    return digits > 2 * letters


def awaited(guests: GuestList) -> list[Guest]:
    """Those whose codes would work now."""
    return [m for m in guests.members if m.code and guest_list.recent([m.code_at], 60 * MINUTES)]


def may_change_name(name: str) -> bool:
    """Whether another guest's code is waiting, and this one has nothing to lose by taking it."""
    if all(guest.profile == name for guest in awaited(guest_list.look())):
        return False
    files = files_of(name)
    if any(
        path.exists()
        for path in (files.history, *(files.folder / kind.name for kind in KINDS), files.friends)
    ):
        return False
    save, damaged, _ = recovery.read(files)
    if damaged or settlement.has_hand(name):
        return False
    settlement.peek(save, name)
    player, tour, shifts = save.player, save.player.tour, save.player.shifts
    is_open = save.table.is_open or tour.match or shifts.open
    return not (is_open or player.career.entries or tour.played or shifts.played)


def redeem(key: str, code: str, leaving: str = "") -> str:
    """Returns the key's profile. Wrong guesses count across keys, which are free to make.

    `leaving` is a name that the key has, and gives up.
    """

    def add(guests: GuestList) -> str | WrongCode:
        if (known := guests.with_key(key)) and (known.profile != leaving or known.banned):
            return known.profile
        guests.wrong_codes = guest_list.recent(guests.wrong_codes, 60 * MINUTES)
        if len(guests.wrong_codes) >= MOST_WRONG:
            raise Failure(f"sorry, too many wrong codes were tried; try again in {MINUTES} minutes")
        for guest in awaited(guests):
            if guest.code == code:
                if known:
                    known.drop_key(key)
                if key in guests.revoked:
                    guests.revoked.remove(key)
                guest.add_key(key)
                guest.code = ""
                return guest.profile
        guests.wrong_codes.append(guest_list.now())
        return WrongCode(len(guests.wrong_codes))  # raising it here would undo the count

    if isinstance(result := guest_list.transact(add), WrongCode):
        raise result
    return result
