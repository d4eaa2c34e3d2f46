"""Whether a set of rules makes sense. Each check raises Refusal, with the reason and the cure."""

from unicodedata import normalize

from termjack.engine.money import DOLLAR, LIMIT, dollars
from termjack.engine.rules import Rules
from termjack.errors import Refusal, is_plain

_RANGES = {"decks": (1, 8), "split_hands": (1, 4), "reshuffle": (1, 100), "charlie_cards": (5, 7)}


def validate_rules(rules: Rules) -> None:
    _check_numbers(rules)
    _check_texts(rules)
    _check_combinations(rules)


def _check_numbers(rules: Rules) -> None:
    for key, (least, most) in _RANGES.items():
        number = getattr(rules, key)
        if isinstance(number, int) and not least <= number <= most:
            raise Refusal(f"{key} must be from {least} to {most}")
    for key in ("blackjack_pays", "true_blackjack_pays", "charlie_pays"):
        odds = getattr(rules, key)
        if odds is not None and not 1 <= odds <= 100:
            raise Refusal(f"{key} must be from 1:1 to 100:1")
        if odds is not None and (odds * DOLLAR).denominator != 1:
            raise Refusal(f"{key} cannot be paid in whole cents; use odds like 3:2 or 6:5")
    if not 1 <= len(rules.chips) <= 6 or not all(1 <= chip <= 10_000 for chip in rules.chips):
        raise Refusal("chips must be one to six amounts from $1 to $10,000")
    for key in ("min_bet", "max_bet"):
        if getattr(rules, key) is not None and not 1 <= getattr(rules, key) * DOLLAR <= LIMIT:
            raise Refusal(f"{key} must be from $1 to {dollars(LIMIT)}, or false")


def _check_texts(rules: Rules) -> None:
    texts = [("name", rules.name, 40), ("title", rules.title, 40), ("about", rules.about, 400)]
    for key, text, most in texts + [(f"words.{key}", word, 9) for key, word in rules.words]:
        if len(normalize("NFC", text)) > most or not is_plain(text):
            raise Refusal(f"{key} must be plain text of at most {most} characters")


def _check_combinations(rules: Rules) -> None:
    if rules.least_stake > rules.most_stake:
        raise Refusal("min_bet is above max_bet, so no stake is possible; lower it")
    if rules.charlie_cards > 5 and not rules.charlie_pays:
        raise Refusal('charlie_cards does nothing unless a Charlie pays; add charlie_pays = "1:1"')
    if rules.original_bets_only and not rules.dealer_blackjack:
        raise Refusal("original_bets_only does nothing while dealer_blackjack is false; remove one")
    if rules.original_bets_only and rules.peek == "ace-and-ten":
        raise Refusal(
            'original_bets_only does nothing while the dealer always peeks; add peek = "never"'
        )
    if isinstance(rules.surrender, str) and not rules.dealer_blackjack:
        raise Refusal(
            "no surrender is early while dealer_blackjack is false; write surrender = true"
        )
