"""Giving a new key a name."""

import re

from termjack.errors import Failure, Refusal, quote
from termjack.hosting import pairing
from termjack.hosting.limits import Limits
from termjack.modes.match.rivals import all_rivals
from termjack.profile import guest_list
from termjack.profile.guest_list import Guest, GuestList
from termjack.store.paths import DEFAULT, NAME_RULE, is_name, profiles

_HOUR = 3600
# What a newcomer might type in the belief that the game has begun, or that a command would work.
_GAME_WORDS = """
    accept again all alone back bank bell bet blackjack boss bot calendar cancel chart check coach
    code count daily deal decline double drill drills edge feats filters guest guests help hint
    history hit insure join key learn lesson login look match menu name new next nights no odds ok
    oops overtime pass play pop rebuy records refresh rematch replay report reports rules save say
    scores settings shift shuffle simulate spectate split stand start stash stats status surrender
    table tables tour twist undo upgrade view watch watchers who yes
"""
_HOST = re.compile(
    "(the|real|your|game)?"
    "(host|admin|administrator|mod|moderator|official|operator|owner|staff|support|sysadmin|sysop"
    "|server|system|termjack)"
)
_AS_LETTERS = str.maketrans("013457", "oieast")
_OTHER_KEY = "connect with ssh -i and the key that you play it with"


def _in_use(guests: GuestList) -> set[str]:
    names = [
        *(m.profile for m in guests.members),
        *(m.new_name for m in guests.members if m.new_name),
        *(found.name for found in profiles()),
    ]
    return {name.lower() for name in names}


def why_no_names(guests: GuestList, limits: Limits) -> str:
    if len(_in_use(guests) - {DEFAULT}) >= limits.profiles or not limits.new_names_per_hour:
        return "sorry, there is no room for new players; ask the host to make some"
    if len(guest_list.recent(guests.new_names, _HOUR)) >= limits.new_names_per_hour:
        return "sorry, too many new players have come this hour; please try again later"
    return ""


def _poses_as_host(name: str) -> bool:
    words = [*re.split("[-_]|(?<=[a-z])(?=[A-Z])", name), re.sub("[-_]", "", name)]
    return any(
        _HOST.fullmatch(w.rstrip("0123456789").lower().translate(_AS_LETTERS)) for w in words
    )


def _check_wording(name: str) -> None:
    if pairing.resembles_code(name):
        raise Refusal(f"{pairing.WHOLE_CODE}, or a name with more letters")
    if not is_name(name):
        raise Refusal("A name has up to 24 of A-Z, 0-9, - and _, and starts with a letter or digit")
    if len(name) == 1 or name.lower() in _GAME_WORDS.split():
        raise Refusal("That is a word of the game's. Choose a name first, or type quit to leave")
    if _poses_as_host(name):
        raise Refusal(f"The name {name} could be taken for the host's; choose another")


def _check_free(name: str, guests: GuestList, limits: Limits) -> None:
    taken = f"The name {name} is taken; choose another"
    if (guest := guests.named(name)) and not guest.keys:
        raise Refusal(f"{taken}. If it is yours, ask the host for a code")
    if guest:
        raise Refusal(
            f"{taken}. If it is yours, type a code from Add a key, in the menu on your other "
            f"machine. Or, if you have two keys here, {_OTHER_KEY}"
        )
    if name.lower() in map(str.lower, (DEFAULT, "You", "Dealer", *all_rivals())):
        raise Refusal(taken)
    if name.lower() in {*map(str.lower, limits.reserved), *_in_use(guests)}:
        raise Refusal(f"{taken}. If it is yours, {_OTHER_KEY}, or ask the host to list this key")


def check_new_name(name: str, guest: Guest, guests: GuestList) -> None:
    """For the host, who may give any name that is free, a reserved one among them."""
    if not is_name(name):
        raise Refusal(f"{quote(name)} cannot be a name; use {NAME_RULE}")
    taken = {*_in_use(guests), *map(str.lower, (DEFAULT, "You", "Dealer", *all_rivals()))}
    if name.lower() in taken - {guest.profile.lower(), guest.new_name.lower()}:
        raise Refusal(f"the name {name} is taken; choose another")


def claim(key: str, name: str, limits: Limits) -> str:
    """Returns the key's profile. Raises Refusal if another name is needed."""
    _check_wording(name)

    def check(guests: GuestList) -> None:
        if key in guests.revoked:
            raise Failure(guest_list.REVOKED)
        if reason := why_no_names(guests, limits):
            raise Failure(reason)
        _check_free(name, guests, limits)

    def add(guests: GuestList) -> str:
        if known := guests.with_key(key):  # it was at two prompts at once
            return known.profile
        check(guests)
        guests.members.append(guest := Guest(name, [], named_at=guest_list.now()))
        guest.add_key(key)
        guests.new_names = [*guest_list.recent(guests.new_names, _HOUR), guest_list.now()]
        return name

    if not (seen := guest_list.look()).with_key(key):
        check(seen)  # first without the lock, which would leave its file behind
    return guest_list.transact(add)
