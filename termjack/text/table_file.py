"""A table as a commented file, for a player to start their own from."""

import json

from termjack.engine.rules import Rules
from termjack.store.tables.keys import keys_of

_TOP = [
    "# A termjack table. Play it with --table, or keep it in tables/ in the game's home.",
    "# A key that is left out has its value at vegas. man termjack-files says more.",
]
_COMMENT_COLUMN = 30
GROUPS = {
    "Name": {"title": "up to 40 characters", "about": "up to 400"},
    "Shoe": {
        "decks": "1 to 8",
        "reshuffle": 'a share dealt, "always" or "ten-misses"',
        "shuffle_on_request": "the player may ask for one",
    },
    "Dealer": {
        "dealer_hits_soft_17": "",
        "peek": '"ace-and-ten", "ten" or "never"',
        "original_bets_only": "a late blackjack takes only the opening stake",
        "dealer_blackjack": "if false, his blackjack is a plain 21",
        "ties": '"push" or "dealer"',
    },
    "Hands": {
        "blackjack_with": '"any-ten" or "face"',
        "blackjack_pays": '"1:1" to "100:1"',
        "true_blackjack_pays": "odds for the ace of spades and a black jack",
        "charlie_pays": "odds for a long hand that is not bust",
        "charlie_cards": "5 to 7",
        "low_aces": "two or more of your aces each count 1",
    },
    "Moves": {
        "double_on": '"any", or hard totals such as "8-11"',
        "double_after_split": "",
        "split_on": '"value" or "rank"',
        "split_hands": "1 to 4",
        "resplit_aces": "",
        "hit_split_aces": "",
        "blackjack_after_split": "",
        "insurance": '"any", "blackjack" or "never"',
        "surrender": 'true, false, "early" or "early-ten"',
    },
    "Stakes": {
        "min_bet": "dollars, or false for no limit",
        "max_bet": "",
        "chips": "one to six amounts",
        "zero_bet_leaves": "F5 on a stake of $0 leaves the game",
    },
    "Look": {"words": 'such as { stand = "Stick" }', "theme": "a built-in table's name"},
}


def table_file(rules: Rules) -> list[str]:
    keys, lines = keys_of(rules), list(_TOP)
    for group, comments in GROUPS.items():
        lines += ["", f"# {group}"]
        for key, comment in comments.items():
            line = f"{key} = {_toml(keys[key])}"
            lines.append(f"{line:{_COMMENT_COLUMN}} # {comment}" if comment else line)
    return lines


def _toml(value: object) -> str:
    """Apart from its tables, TOML writes these values as JSON does."""
    if isinstance(value, dict) and value:
        return "{ " + ", ".join(f"{key} = {_toml(word)}" for key, word in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
