"""How to play, for someone who never has."""

from termjack import cells
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.keys import ALWAYS, Action, bindings_at
from termjack.text.layout import Heading, fold, labelled

LESSON_OFFER = "New to blackjack?"

_COLUMN = 25
_GROUPS = {"bet": "Betting", "play": "Playing", "insurance": "Playing"}
_MOVES = {
    Move.HIT: "Take another card.",
    Move.STAND: "Keep what you have. The dealer then draws to 17.",
    Move.DOUBLE: "Stake as much again, for just one more card.",
    Move.SPLIT: "Make two hands of a pair, each with its own stake.",
    Move.SURRENDER: "Give up at once, and keep half of your stake.",
    Move.INSURE: "A side bet that the dealer's ace has a ten under it.",
}


def how_to_play(rules: Rules, width: int) -> list[str]:
    aces = " Here two or more aces each count 1." if rules.low_aces else ""
    basics = (
        "Get nearer to 21 than the dealer. Past 21 you bust, and lose. "
        "J, Q and K count 10. An ace counts 11, or 1 if 11 would bust you. "
        f"A hand whose ace still counts 11 is soft: no one card can bust it.{aces}"
    )
    offered = {binding.action for binding in bindings_at(rules)}
    moves = [
        ("Insurance" if move is Move.INSURE else rules.word(move), text)
        for move, text in _MOVES.items()
        if move in offered
    ]
    return [*fold(basics, width), "", *labelled(moves, width)]


def match_help(width: int) -> list[str]:
    rules = (
        "Everyone starts with $1,000 in chips, apart from the bankroll, and bets $10 to $500 in "
        "turn. After hands 6 and 9 the smallest stack is out, while more than two remain. The "
        "largest stack after hand 12 wins, and a tie for it is played off."
    )
    return fold(rules, width)


def key_help(rules: Rules, width: int) -> list[str]:
    """In as many columns as fit."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for binding in bindings_at(rules):
        if binding.action is not Action.NEW_BET:
            keys = "/".join(key for key in (binding.fkey, binding.twin) if key)
            meaning = f" ({binding.meaning})" if binding.meaning else ""
            group = "Always" if binding.modes == ALWAYS else _GROUPS[binding.modes[0]]
            groups.setdefault(f"Keys: {group.lower()}", []).append((keys, binding.label + meaning))
    across, lines = max(1, width // _COLUMN), list[str]()
    for name, entries in groups.items():
        texts = [cells.ljust(f"{keys:>9} {label}", _COLUMN) for keys, label in entries]
        lines.append(Heading(name))
        lines += ["".join(texts[at : at + across]).rstrip() for at in range(0, len(texts), across)]
    return lines
