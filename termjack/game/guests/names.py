"""Giving a new key a name."""

from termjack.errors import Failure, Refusal
from termjack.game.guests.limits import Limits
from termjack.game.match.rivals import all_rivals
from termjack.profile import guest_list
from termjack.profile.guest_list import GuestList, Member
from termjack.store.paths import DEFAULT, is_name, profiles

_HOUR = 3600


def _in_use(guests: GuestList) -> set[str]:
    names = [*(m.profile for m in guests.members), *(found.name for found in profiles())]
    return {name.lower() for name in names}


def why_no_names(guests: GuestList, limits: Limits) -> str:
    if len(_in_use(guests) - {DEFAULT}) >= limits.profiles or not limits.new_names_per_hour:
        return "sorry, there is no room for new players; ask the host to make some"
    if len(guest_list.recent(guests.new_names, _HOUR)) >= limits.new_names_per_hour:
        return "sorry, too many new players have come this hour; please try again later"
    return ""


def claim(key: str, name: str, limits: Limits) -> str:
    """Returns the key's profile. Raises Refusal if another name is needed."""
    if not is_name(name):
        raise Refusal("A name has up to 24 of A-Z, 0-9, - and _, and starts with a letter or digit")
    reserved = {each.lower() for each in ("You", "Dealer", *all_rivals(), *limits.reserved)}

    def check(guests: GuestList) -> None:
        if reason := why_no_names(guests, limits):
            raise Failure(reason)
        if name.lower() in reserved | _in_use(guests):
            raise Refusal(f"The name {name} is taken; choose another")

    def add(guests: GuestList) -> str:
        if known := guests.with_key(key):  # it was at two prompts at once
            return known.profile
        check(guests)
        guests.members.append(Member(name, [key], named_at=guest_list.now()))
        guests.new_names = [*guest_list.recent(guests.new_names, _HOUR), guest_list.now()]
        return name

    if not (seen := guest_list.look()).with_key(key):
        check(seen)  # first without the lock, which would leave its file behind
    return guest_list.transact(add)
