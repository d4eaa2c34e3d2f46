"""The lesson's stacked hands, and what is said about them."""

from typing import NamedTuple

from termjack.engine.moves import Move


class Part(NamedTuple):
    cards: str  # in dealing order
    steps: tuple[tuple[Move, str], ...]  # each move, and what is said before it
    moral: str


# Each text fits three rows of the smallest window, and a moral two.
PARTS = (
    Part(
        "KH 7C 9S QD",
        (
            (
                Move.STAND,
                "Get nearer to 21 than the dealer. J, "
                "Q and K count 10, so you have 19. Stand, to keep it.",
            ),
        ),
        "The hidden card turns once you stand.",
    ),
    Part(
        "5D TS 3C 8H 4S 8D",
        (
            (Move.HIT, "8 is a long way from 21. Hit, to take a card."),
            (
                Move.HIT,
                "Past 21 you bust and lose. But 12 will seldom beat a dealer who shows 10, so hit.",
            ),
            (Move.STAND, "20 is nearly as good as it gets. Stand."),
        ),
        "A win pays as much as you staked.",
    ),
    Part(
        "TC 6H 3D JS 9C",
        (
            (
                Move.STAND,
                "The dealer must draw to 17, "
                "and from a 2 to 6 often busts. Take no risk: stand on 13.",
            ),
        ),
        "Against 7 or more, hit until 17.",
    ),
    Part(
        "AH 9D 5C TD KS 5H",
        (
            (
                Move.HIT,
                "An ace counts 11 or 1, whichever helps. "
                "This 16 is soft: no card can bust it. Hit.",
            ),
            (
                Move.HIT,
                "The ace now counts 1, so you still have 16. It is too low against a 9. Hit.",
            ),
        ),
        "21 stands by itself.",
    ),
    Part(
        "6S 5H 5D TC QH 4C",
        (
            (
                Move.DOUBLE,
                "11 is a fine start. Double: stake as much again, for just one more card.",
            ),
        ),
        "Double when you are the favourite.",
    ),
    Part(
        "8S 6D 8H TH TS AC 7C",
        (
            (
                Move.SPLIT,
                "16 is a poor hand, but it is a pair. "
                "Split it into two hands, each with its own stake.",
            ),
            (Move.STAND, "You play them in turn. The first has 18: stand."),
            (Move.STAND, "The second has soft 19: stand."),
        ),
        "Split aces and eights.",
    ),
    Part("AS 9H KD 9C", (), "That is all. At the table, i gives a hint."),
)
