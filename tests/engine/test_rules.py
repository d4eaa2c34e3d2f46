"""Each rule, on a stacked shoe. The deal goes player, dealer up, player, dealer down."""

import pytest

from termjack.engine import events
from termjack.engine.cards import parse_cards
from termjack.engine.moves import Bet
from termjack.errors import Refusal
from tests.support.setups import dealt, play, rules

# table, cards, moves, the hands' outcomes, and the net for a $10 stake in dollars
ROUNDS = {
    "a win pays evens": ("vegas", "TS 9H QS 9D", "stand", "win", 10),
    "a lower hand loses": ("vegas", "TS 9H 7S 9D", "stand", "lose", -10),
    "dealer busts": ("vegas", "TS 6H 2S TD KD", "stand", "win", 10),
    "a tie pushes": ("vegas", "TS 9H 8S 9D", "stand", "push", 0),
    "amiga stand-off": ("amiga", "TS 9H 8S 9D", "stand", "push", 0),
    "ti85 tie is lost": ("ti85", "TS 9H 8S 9D", "stand", "tie-lost", -10),
    "bust": ("vegas", "TS 6H 6S TD KD", "hit", "bust", -10),
    "soft 17 stands": ("vegas", "TS 6H 8S AD 4D", "stand", "win", 10),
    "downtown hits soft 17": ("downtown", "TS 6H 8S AD 4D", "stand", "lose", -10),
    "downtown stands on hard 17": ("downtown", "TS 7H 8S TD 4D", "stand", "win", 10),
    "blackjack": ("vegas", "AS 9H TS 9D", "", "blackjack", 15),
    "no true blackjack at vegas": ("vegas", "AS 9H JS 9D", "", "blackjack", 15),
    "true blackjack": ("amiga", "AS 9H JS 9D", "", "true-blackjack", 30),
    "true blackjack, clubs": ("amiga", "JC 9H AS 9D", "", "true-blackjack", 30),
    "a red jack is not true": ("amiga", "AS 9H JH 9D", "", "blackjack", 15),
    "the ace of clubs is not true": ("amiga", "AC 9H JS 9D", "", "blackjack", 15),
    "true blackjack beats the peek": ("amiga", "AS KH JS AD", "", "true-blackjack", 30),
    "true blackjack is not insured": ("amiga", "AS AH JS KD", "", "true-blackjack", 30),
    "blackjacks tie": ("vegas", "AS KH TS AD", "", "blackjack-push", 0),
    "peek under a ten": ("amiga", "TS KH 9S AD", "", "dealer-blackjack", -10),
    "peek under an ace": ("vegas", "TS AH 9S KD", "decline", "dealer-blackjack", -10),
    "amiga finds it late": ("amiga", "5S AH 6S KD TD", "double", "dealer-blackjack", -20),
    "european takes splits": (
        "european", "8S KH 8D AD 3S TD 9C", "split double stand", "dealer-blackjack " * 2, -30,
    ),
    "ti85 blackjack": ("ti85", "AS AH QS KD", "", "blackjack", 30),
    "ti85 A-10 plays on": ("ti85", "AS 9H TS 9D", "stand", "win", 10),
    "ti85 dealer has a plain 21": ("ti85", "5S AH 6S KD TD", "hit stand", "tie-lost", -10),
    "ti85 dealer's aces are usual": ("ti85", "TS AH 7S AD 6D", "stand", "lose", -10),
    "Charlie": ("ti85", "2S AH 3S KD 4S 2D 3D", "hit hit hit", "charlie", 20),
    "Charlie from soft 21": ("ti85", "AS 9H 2S 9D 3S 5D KD", "hit hit hit", "charlie", 20),
    "a fifth card can bust": ("ti85", "2S 9H 3S 9D 4S 5D KD", "hit hit hit", "bust", -10),
    "no Charlie for the dealer": ("ti85", "TS 2H 9S 3H 4H 2D 6H", "stand", "win", 10),
    "no Charlie at vegas": ("vegas", "2S 9H 3S 9D 4S 2D 3D", "hit hit hit stand", "lose", -10),
    "21 stands by itself": ("vegas", "5S 9H 6S 9D TD", "hit", "win", 10),
    "a double takes one card": ("vegas", "5S 9H 4S 9D 2D", "double", "lose", -20),
    "split hands differ": ("vegas", "8S 9H 8D 9D AS 9S", "split stand stand", "win lose", 0),
    "split aces get one card": ("vegas", "AS 9H AD 9D 5S AC", "split", "lose lose", -20),
    "a split 21 is plain": ("vegas", "AS 9H AD 9D KS QS", "split", "win win", 20),
    "split ten and ace is plain": ("european", "KS 9H QD 9D AS AC", "split", "win win", 20),
    "amiga split blackjacks": (
        "amiga", "AS 9H AD 9D JS QS", "split", "true-blackjack blackjack", 45,
    ),
    "amiga split aces play on": (
        "amiga", "AS 9H AD 9D 5S 6S 4D", "split hit stand stand", "win lose", 0,
    ),
    "amiga insures a split blackjack": (
        "amiga", "AH AC AD KD QS 5S", "split insure stand", "blackjack-push dealer-blackjack", 0,
    ),
    "amiga insures both, and loses": (
        "amiga", "AH AC AD 9D QS KS", "split insure insure", "blackjack blackjack", 20,
    ),
    "insurance wins": ("vegas", "TS AH 9S KD", "insure", "dealer-blackjack", 0),
    "insurance loses": ("vegas", "TS AH 9S 7D", "insure stand", "win", 5),
    "insurance, found late": ("european", "TS AH 9S KD", "insure stand", "dealer-blackjack", 0),
    "an insured blackjack": ("amiga", "AH AD KS KD", "insure", "blackjack-push", 10),
    "surrender": ("vegas", "TS TH 6S 9D", "surrender", "surrender", -5),
}  # fmt: skip


@pytest.mark.parametrize("case", ROUNDS)
def test_round(case):
    base, cards, moves, outcomes, net = ROUNDS[case]
    view = dealt(base, cards, *moves.split()).view()
    assert view.phase == "bet"
    assert [hand.outcome for hand in view.hands] == outcomes.split()
    assert (view.net, view.bankroll) == (net * 100, (1000 + net) * 100)


@pytest.mark.parametrize(
    ("base", "cards", "total"),
    [
        ("vegas", "2S AS AH 8S AD", (13, False)),
        ("vegas", "AS AH 5S", (17, True)),
        ("amiga", "AS AH 5S", (17, True)),
        ("ti85", "AS AH 5S", (7, False)),
        ("ti85", "AS AH", (2, False)),
        ("ti85", "AS AH 9S", (11, False)),
        ("ti85", "AS TH", (21, True)),
    ],
)
def test_aces(base, cards, total):
    assert rules(base).score(parse_cards(cards)) == total


@pytest.mark.parametrize(
    ("base", "cards", "moves", "refused", "reason"),
    [
        ("amiga", "5S 9H 3S 9D", "", "double", "Doubling needs 9, 10 or 11"),
        ("amiga", "AS 9H 8S 9D", "", "double", "9, 10 or 11"),
        ("european", "AS 9H 9S 9D", "", "double", "9, 10 or 11"),
        ("vegas", "2S 9H 3S 9D 4S", "hit", "double", "two cards"),
        ("amiga", "5S 9H 5D 9D 6S 6D", "split", "double", "after a split"),
        ("amiga", "KS 9H QS 9D", "", "split", "same rank"),
        ("vegas", "2S 9H 2D 9D 2C", "hit", "split", "two cards"),
        ("amiga", "8S 9H 8D 9D 8C 2S", "split", "split", "2 hands at most"),
        ("european", "8S 9H 8D 9D 8C 2S", "split", "split", "2 hands at most"),
        ("vegas", "8S 9H 8D 9D 8C 2S 8H 2D 8S 2C", "split " * 3, "split", "4 hands at most"),
        ("ti85", "8S 9H 8D 9D", "", "split", "no splitting"),
        ("downtown", "TS 9H 6S 9D", "", "surrender", "no surrender"),
        ("vegas", "2S 9H 3S 9D 4S", "hit", "surrender", "first move"),
        ("vegas", "8S 9H 8D 9D 7S 7D", "split", "surrender", "first move"),
        ("amiga", "TS AH 9S 9D", "", "insure", "not on offer"),
        ("ti85", "TS AH 9S 9D", "", "insure", "not on offer"),
        ("vegas", "TS AH 9S 9D", "", "hit", "Insurance comes first"),
        ("vegas", "TS 9H 9S 9D", "", "bet", "Finish this round"),
        ("amiga", "TS 9H 9S 9D", "", "shuffle", "Finish this round"),
        ("vegas", "TS 9H 9S 9D", "stand", "shuffle", "by itself"),
        ("vegas", "TS 9H 9S 9D", "stand", "rebuy", "under \\$1"),
    ],
)
def test_refusal_gives_the_reason(base, cards, moves, refused, reason):
    table = dealt(base, cards, *moves.split())
    assert refused not in table.view().legal
    with pytest.raises(Refusal, match=reason):
        play(table, "bet 1" if refused == "bet" else refused)


@pytest.mark.parametrize("stake", [0, -100, 150, 100_100])
def test_bad_stakes_are_refused(stake):
    table = dealt("vegas", "TS 9H 8S 9D", "stand")
    with pytest.raises(Refusal):
        play(table, Bet(stake))


@pytest.mark.parametrize(("stake", "won"), [(5, 750), (15, 2250), (1, 150)])
def test_blackjack_is_paid_to_the_cent(stake, won):
    assert dealt("vegas", "AS 9H KS 9D", stake=stake).view().bankroll == 100_000 + won


def test_insurance_on_an_odd_stake_breaks_exactly_even():
    assert dealt("vegas", "TS AH 9S KD", "insure", stake=5).view().bankroll == 100_000


def test_insurance_settles_at_the_peek():
    view = dealt("vegas", "TS AH 9S 7D", "insure", stake=5).view()
    assert (view.phase, view.insurance_net, view.bankroll) == ("play", -250, 99_250)


def test_moves_that_cannot_be_paid_for_are_not_offered():
    assert dealt("vegas", "5S AH 5D 9D", money=14.99).view().legal == ["hit", "stand", "surrender"]
    assert dealt("vegas", "5S AH 5D 9D", money=15).view().legal == ["insure", "decline"]
    assert {"double", "split"} <= set(dealt("vegas", "5S 9H 5D 9D", money=20).view().legal)


def test_surrender_costs_half_even_without_a_peek():
    assert dealt("european", "TS KH 6S AD", "surrender", surrender=True).view().net == -500


def test_a_split_deals_both_at_once_and_settles_last_to_first():
    table = dealt("vegas", "8S 9H 8D 9D 8C 2S 3S 4S", "split", "split")
    assert [hand.cards for hand in table.view().hands] == [["8S", "3S"], ["8C", "4S"], ["8D", "2S"]]
    happened = [event for _ in range(3) for event in play(table, "stand")]
    assert [event.hand for event in happened if isinstance(event, events.Settled)] == [2, 1, 0]


def test_resplit_aces_may_only_split_or_stand():
    view = dealt("vegas", "AS 9H AD 9D AC 5S", "split", resplit_aces=True).view()
    assert view.legal == ["stand", "split"]


@pytest.mark.parametrize(
    ("base", "cards", "moves"),
    [
        ("vegas", "TS 2H 6S 3H KD", "hit"),
        ("vegas", "TS 2H 6S 3H", "surrender"),
        ("vegas", "AS 2H KS 3H", ""),
        ("ti85", "2S 2H 3S 3H 4S 2D 3D", "hit hit hit"),
    ],
)
def test_the_dealer_turns_but_does_not_draw_when_no_hand_waits(base, cards, moves):
    assert dealt(base, cards, *moves.split()).view().dealer == ["2H", "3H"]


def test_a_dealers_blackjack_beats_a_charlie():
    table = dealt("european", "2S KH 3S AD 4S 2D 3D", "hit", "hit", "hit", charlie_pays="2:1")
    assert table.view().net == -1000


def test_rebuy():
    table = dealt("vegas", "TS 9H 7S 9D", "stand", money=10.5)
    assert table.view().legal == ["rebuy"]
    play(table, "rebuy")
    assert table.view().bankroll == 100_050


def test_limits_bind_only_the_opening_stake():
    table = dealt("vegas", "5S 9H 6S 9D TD", "double", stake=50, min_bet=10, max_bet=50)
    assert (table.view().net, table.view().most_stake) == (10_000, 5000)
    assert "least you can stake is $10" in table.why_not(Bet(900))
    assert "most you can stake is $50" in table.why_not(Bet(5100))
