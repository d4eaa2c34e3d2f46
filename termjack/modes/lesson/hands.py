"""The lesson's stacked hands, and what is said about them."""

from typing import NamedTuple

from termjack.engine.moves import Move


class Part(NamedTuple):
    cards: str  # in dealing order
    moral: str  # once the hand is over
    steps: list[tuple[Move, str]]  # each move, and what is said before it


# Each text fits three rows of the smallest window, and a moral two.
PARTS = (
    Part("KH 7C 9S QD", "The hidden card turns once you stand.", [
        (Move.STAND, "Get nearer to 21 than the dealer. "
                     "J, Q and K count 10, so you have 19. Stand, to keep it."),
    ]),
    Part("5D TS 3C 8H 4S 8D", "A win pays as much as you staked.", [
        (Move.HIT, "8 is a long way from 21. Hit, to take a card."),
        (Move.HIT, "Past 21 you bust and lose. "
                   "But 12 will seldom beat a dealer who shows 10, so hit."),
        (Move.STAND, "20 is nearly as good as it gets. Stand."),
    ]),
    Part("TC 6H 3D JS 9C", "Against 7 or more, hit until 17.", [
        (Move.STAND, "The dealer must draw to 17, and from a 2 to 6 often busts. "
                     "Take no risk: stand on 13."),
    ]),
    Part("AH 9D 5C TD KS 5H", "21 stands by itself.", [
        (Move.HIT, "An ace counts 11 or 1, whichever helps. "
                   "This 16 is soft: no card can bust it. Hit."),
        (Move.HIT, "The ace now counts 1, so you still have 16. It is too low against a 9. Hit."),
    ]),
    Part("6S 5H 5D TC QH 4C", "Double when you are the favourite.", [
        (Move.DOUBLE, "11 is a fine start. Double: stake as much again, for just one more card."),
    ]),
    Part("8S 6D 8H TH TS AC 7C", "Split aces and eights.", [
        (Move.SPLIT, "16 is a poor hand, but it is a pair. "
                     "Split it into two hands, each with its own stake."),
        (Move.STAND, "You play them in turn. The first has 18: stand."),
        (Move.STAND, "The second has soft 19: stand."),
    ]),
    Part("TH AS 9D 7C", "Say no to insurance.", [
        (Move.DECLINE, "A side bet that his ace makes a blackjack. It seldom does: say no."),
        (Move.STAND, "He has looked, and has none. Stand on 19."),
    ]),
    Part("AS 9H KD 9C", "That is all. At the table, i gives a hint.", []),
)  # fmt: skip
