"""How a table differs from the usual game, which is vegas's and the lesson's."""

from termjack.engine.rules import Rules, ratio, span
from termjack.store.tables.loading import load_table
from termjack.text.layout import NUMBERS, plural

_PEEKS = {"ten": "a peek only under a ten", "never": "no peek"}
_INSURANCE = {"blackjack": "insurance only on a blackjack", "never": "no insurance"}


def differences(rules: Rules) -> list[str]:
    """A phrase for each rule that bears on play, from those that change most moves."""
    usual = load_table("vegas")
    charlie = rules.charlie_pays and f"pay {ratio(rules.charlie_pays)}"
    true = rules.true_blackjack_pays and f"pays {ratio(rules.true_blackjack_pays)}"
    surrender = "early surrender" if rules.surrender else "no surrender"
    phrases = {
        "ties": "ties lose",
        "charlie_pays": f"{NUMBERS[rules.charlie_cards]} cards {charlie}",
        "low_aces": "two aces count 1 each",
        "double_on": f"double only on {span(rules.double_on)}" if rules.double_on else "",
        "dealer_blackjack": "no dealer blackjack",
        "peek": _PEEKS.get(rules.peek, "") if rules.dealer_blackjack else "",
        "dealer_hits_soft_17": "dealer hits soft 17",
        "surrender": surrender,
        "insurance": _INSURANCE.get(rules.insurance, ""),
        "split_hands": {1: "no splits", 2: "one split"}.get(rules.split_hands, "two splits"),
        "double_after_split": "no double after a split",
        "blackjack_pays": f"blackjack pays {ratio(rules.blackjack_pays)}",
        "blackjack_with": "blackjack needs a J, Q or K",
        "split_on": "pairs must match in rank",
        "hit_split_aces": "split aces play on",
        "resplit_aces": "aces split again",
        "blackjack_after_split": "a split hand can be a blackjack",
        "true_blackjack_pays": f"A♠ with a black jack {true}",
        "original_bets_only": "a late blackjack takes one stake",
        "decks": plural(rules.decks, "deck"),
    }
    return [
        phrase
        for key, phrase in phrases.items()
        if phrase and getattr(rules, key) != getattr(usual, key)
    ]


def what_differs(rules: Rules, lead: str = "Here") -> list[str]:
    """A sentence in several lengths, from the longest. It is empty at a table like the usual."""
    phrases = differences(rules)
    shorter = [
        f"{lead}: {'; '.join(phrases[:n])}. ?\xa0has\xa0more." for n in range(1, len(phrases))
    ]
    return [f"{lead}: {'; '.join(phrases)}." if phrases else "", *reversed(shorter)]
