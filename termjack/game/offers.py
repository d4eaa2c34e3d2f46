"""What a player can do now. Keys, the bar, the mouse, the help and typed words all read this."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from termjack.errors import Refusal

ANY_KEY = "Any key"
DEALING_KEYS = ("Space", "Enter", "F8")

# The words of offers that a front end has its own way to take
BET, AGAIN, ALL_IN, OOPS = "bet", "again", "all", "oops"  # which put a stake together
ANSWER = "answer"  # which takes a typed number
NEXT, BACK = "next", "back"


class Rank(Enum):
    """How much an offer needs to be seen."""

    URGENT = auto()
    MAIN = auto()
    MINOR = auto()  # where there is room
    IDLE = auto()  # likewise, and only until a stake is begun
    WAY_OUT = auto()  # apart from the rest, and even while it is refused
    OTHER_WAY = auto()  # likewise, where there is room
    UNLISTED = auto()  # but in the help, and on the bar
    HIDDEN = auto()


class Offer(NamedTuple):
    word: str  # empty where it only moves about a screen
    key: str  # empty where the menu has it, or the screen shows it already
    label: str
    act: Callable[[str], Sequence[Any] | None]  # from what was typed after the word, to updates
    refusal: str | None = None  # why it cannot be done now
    rank: Rank = Rank.MAIN
    fkey: str = ""
    other_keys: Sequence[str] = ()
    other_words: Sequence[str] = ()
    about: str = ""  # for the help, where the label is not enough
    cents: int = 0  # that it would stake
    options: Sequence[str] = ()  # of which one must follow
    deals: bool = False  # so that holding its key down takes it only once
    takes_a_second_tap: bool = False  # of a key that has just dealt, if that is not held down
    goes_on: bool = False  # it decides nothing, so line mode takes it unasked
    while_typing: bool = False  # its letter is never part of a stake
    at_once: bool = False  # it acts even during an animation
    is_final: bool = False  # it cannot be undone, so keys sent before it showed are ignored
    passes_key_on: bool = False  # to the session that it leads to

    def take(self, text: str = "") -> Sequence[Any]:
        """Raises Refusal, and changes nothing, where it cannot be done."""
        if self.refusal:
            raise Refusal(self.refusal)
        return self.act(text) or ()


def onward(
    word: str, label: str, act: Callable[[], Sequence[Any] | None], refusal: str | None = None
) -> Offer:
    """The way on from a finished hand."""
    offer = Offer(word, "Space", label, lambda _: act(), refusal, fkey="F8", other_keys=["Enter"])
    return offer._replace(deals=True, goes_on=True)


def for_key(offers: Iterable[Offer], key: str) -> Offer | None:
    return _first_open([o for o in offers if key == o.key or key == o.fkey or key in o.other_keys])


def keys_taken_by(offers: Iterable[Offer]) -> set[str]:
    return {offer.key for offer in offers if offer.key}


def named(offers: Iterable[Offer], word: str) -> Offer | None:
    for offer in offers:
        if offer.word == word:
            return offer
    return None


def for_word(offers: Sequence[Offer], word: str) -> Offer | None:
    """Match an offer's main word first, then its other words, and then its key."""
    typed = [offer for offer in offers if offer.word]
    return (
        named(typed, word)
        or _first_open([offer for offer in typed if word in offer.other_words])
        or (for_key(typed, word) if len(word) == 1 else None)
    )


def _first_open(offers: Sequence[Offer]) -> Offer | None:
    """The first that is not refused, or else the first, which can then say why."""
    return next((offer for offer in offers if not offer.refusal), next(iter(offers), None))
