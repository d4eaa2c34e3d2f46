"""What a filter, a daemon, a level or a deck changes: in a hand, and in the night around it."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, Literal, TypeVar, cast


@dataclass(frozen=True)
class Changes:
    """To a hand. A share is per cent of what a win with that hand would have paid."""

    ties: Literal["", "yours", "his"] = ""
    shows_hole: bool = False
    spare: int = 0  # a hand that is over 21 by no more than this counts as 21
    hard_aces: bool = False  # the player's count 1
    must_hit_under: int = 0
    most_cards: int = 0  # one more is a bust
    five_cards_win: bool = False
    late_doubles: bool = False  # on any number of cards
    no_doubles: bool = False
    no_splits: bool = False
    pushes_on_22: bool = False  # the dealer's

    no_stash: bool = False
    catches_doubles: bool = False
    clears_stash: bool = False  # after each hand

    bust_share: int = 0  # of the hand as it was before its last card
    loss_share: int = 0
    push_share: int = 0
    halves_two_cards: bool = False
    ignores_last_total: bool = False  # a hand with the last win's total pays nothing
    most_of_quota: int = 0  # per cent, for one hand

    bust_minutes: int = 0  # beyond a hand's own
    push_minutes: int = 0
    double_minutes: int = 0

    most_times: int = 0  # for one filter
    most_added: int = 0  # likewise, in dollars
    first_versions: bool = False  # in place of any upgrades
    blocks: Literal["", "first", "last", "in-turn"] = ""  # a filter, with any rule of its own
    turns: bool = False  # the pipeline's first filter to its end, in every second hand


@dataclass(frozen=True)
class Terms:
    """Between one daemon and the next."""

    filter_minutes: int = 0  # beyond the usual price
    edit_minutes: int = 0
    upgrade_minutes: int = 0
    carries: int = 0  # per cent of the next quota that a surplus may pay
    stashes: str = ""  # the rank that each daemon begins with in the stash, if the deck has one
    leaves: str = ""  # the rank that each daemon leaves in the deck
    most_in_hand: int = 0  # minutes; any more pass on leaving the repository


NO_CHANGES, USUAL_TERMS = Changes(), Terms()
_Rules = TypeVar("_Rules", Changes, Terms)


def combined(first: _Rules, *later: _Rules) -> _Rules:
    """Minutes add up. Otherwise the larger of two numbers holds, and the later of two words."""
    return cast(_Rules, _combined(first, *later)) if later else first


@lru_cache(maxsize=256)
def _combined(first: Changes | Terms, *later: Changes | Terms) -> Changes | Terms:
    merged: dict[str, Any] = {}
    for name in (each.name for each in fields(first)):
        values = [getattr(rules, name) for rules in (first, *later)]
        if name.endswith("_minutes"):
            merged[name] = sum(values)
        elif isinstance(values[0], str):
            merged[name] = next(filter(None, reversed(values)), "")
        else:
            merged[name] = max(values)
    return replace(first, **merged)
