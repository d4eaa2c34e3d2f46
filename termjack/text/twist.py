"""What is said of a twist: the cards that are left, and how it changed an answer."""

from termjack.engine.cards import RANKS, counts_by_value
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.view import View
from termjack.game.daily.hands import STAKE
from termjack.game.daily.report import Shift
from termjack.text.layout import listed, plural, rank

_VALUES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NOTICEABLE = 0.03


def unseen_briefly(view: View) -> list[str]:
    """Two rows of one length, with each count under its card."""
    cards = "".join(rank(value).rjust(3) for value in RANKS[: len(_VALUES)])
    counts = "".join(f"{count:3}" for count in counts_by_value(view.unseen))
    return [f"Card{cards}", f"Left{counts}"]


def unseen_in_words(view: View) -> str:
    counts = zip(_VALUES, counts_by_value(view.unseen), strict=True)
    parts = [plural(count, value) for value, count in counts if count]
    return f"{len(view.unseen)} cards are unseen: {listed(parts)}."


def shift(found: Shift) -> str:
    today, usual = found
    new, old = today.best, usual.best
    if new is old:
        return f"{new.capitalize()}, as usual."
    verdict = f"Usually {old}; today {new} beats that by {_money(today.loss(old))}."
    return f"{verdict} {_cause(found)}"


def _money(share: float) -> str:
    return dollars(round(abs(share) * STAKE / DOLLAR) * DOLLAR)


def _cause(found: Shift) -> str:
    """The chance that the twist has moved most, or else the move."""
    now, was = (
        {
            "The dealer busts": odds.chances["dealer_busts"],
            "A hit busts": odds.chances.get("bust_on_hit", 0),
            "One card makes 17 to 21": odds.outlook.one_card_makes,
            "Standing wins": odds.outlook.standing_wins,
            "A late blackjack comes": odds.outlook.late_blackjack,
        }
        for odds in found
    )
    what = max(now, key=lambda what: round(abs(now[what] - was[what]), 6))
    if abs(now[what] - was[what]) >= _NOTICEABLE:
        return f"{what} in {now[what]:.0%} of deals, not {was[what]:.0%}."
    today, usual = found
    move = max((today.best, usual.best), key=lambda m: abs(today.values[m] - usual.values[m]))
    change = today.values[move] - usual.values[move]
    return f"The twist makes a {move} worth {_money(change)} {'more' if change > 0 else 'less'}."
