"""How to play, for someone who never has."""

from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.words.keys import bindings_at
from termjack.words.text import fold, labelled

LESSON_OFFER = "New to blackjack?"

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
