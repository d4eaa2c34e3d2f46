"""The rules that only a table file can ask for. The deal goes player, dealer up, player, down."""

import pytest

from termjack.engine import events
from termjack.engine.cards import parse_cards
from termjack.engine.moves import Move
from termjack.engine.table import Table
from tests.support.setups import dealt, play, rules


@pytest.mark.parametrize(
    ("totals", "hand", "reason"),
    [
        ("8-11", "5S 3S", None),
        ("8-11", "5S 6S", None),
        ("8-11", "5S 2S", "Doubling needs 8 to 11"),
        ("8-11", "5S 7S", "Doubling needs 8 to 11"),
        ("11", "5S 5D", "Doubling needs 11"),
        ("9-16", "TS 6S", None),
        ("9-16", "AS 5S", "Doubling needs hard 9 to 16"),
    ],
)
def test_any_doubling_range(totals, hand, reason):
    table = dealt("vegas", hand.replace(" ", " 9H ") + " 9D", double_on=totals)
    assert table.why_not(Move.DOUBLE) == reason


def test_a_machine_shuffles_after_every_round_and_never_within_one():
    table = dealt("vegas", "TS 9H 2S 9D 3S", "hit", reshuffle="always")
    assert len(table.shoe.cards) == 312 - 5
    assert play(table, "stand")[-1] == events.Shuffled()
    assert len(table.view().unseen) == 312


@pytest.mark.parametrize("cards", [6, 7])
def test_a_longer_charlie(cards):
    hits = ["hit"] * (cards - 3)
    table = dealt(
        "vegas", "2S TH 2H TD 2D 2C 3S 3H 3D", *hits, charlie_pays="1:1", charlie_cards=cards
    )
    assert table.view().phase == "play"
    play(table, "hit")
    assert (table.view().hand.outcome, table.view().net) == ("charlie", 1000)


@pytest.mark.parametrize(
    ("base", "cards", "moves", "nets"),
    [
        ("european", "5S KH 6S AD 9D", "double", [-10]),
        ("european", "8S KH 8D AD 3S TD 9C", "split double stand", [-10, 0]),
        ("european", "8S KH 8D AD TS 6D KC", "split stand hit", [-10, 0]),
        ("european", "8S KH 8D AD 6D TS KC", "split hit stand", [-10, 0]),
        ("amiga", "AH AC AS KD 5S JS", "split stand", [-10, 30]),
        # With no blackjack, every stake is lost as usual.
        ("european", "8S KH 8D QD 3S TD 2C", "split double stand", [-20, -10]),
    ],
)
def test_a_late_blackjack_takes_only_the_opening_stake(base, cards, moves, nets):
    view = dealt(base, cards, *moves.split(), original_bets_only=True).view()
    assert [hand.net_cents / 100 for hand in view.hands] == nets
    assert view.bankroll == 100 * (1000 + sum(nets))


@pytest.mark.parametrize(
    ("surrender", "cards", "moves", "net"),
    [
        ("early", "TS KH 6S AD", "surrender", -5),
        ("early", "TS KH 6S AD", "decline", -10),
        ("early", "TS AH 6S KD", "decline surrender", -5),
        ("early", "TS AH 6S KD", "insure surrender", 5),
        ("early", "TS AH 6S 9D 5D", "decline decline hit", 10),
        ("early", "TS 9H 6S 9D", "surrender", -5),
        ("early", "AS KH KS 9D", "", 15),
        ("early-ten", "TS KH 6S AD", "surrender", -5),
        ("early-ten", "TS AH 6S KD", "decline", -10),
    ],
)
def test_early_surrender(surrender, cards, moves, net):
    view = dealt("vegas", cards, *moves.split(), surrender=surrender).view()
    assert (view.phase, view.net) == ("bet", 100 * net)


@pytest.mark.parametrize(
    ("keys", "up", "moves", "refused", "reason"),
    [
        ({"surrender": "early"}, "KH", "", "hit", "waits to peek"),
        ({"surrender": "early"}, "KH", "decline", "surrender", "before the peek"),
        ({"surrender": "early-ten"}, "AH", "decline", "surrender", "against an ace"),
        ({"surrender": "early-ten", "peek": "never"}, "AH", "decline", "surrender", "an ace"),
    ],
)
def test_early_surrender_refusals(keys, up, moves, refused, reason):
    assert reason in dealt("vegas", f"TS {up} 6S 9D", *moves.split(), **keys).why_not(Move(refused))


def test_with_no_peek_early_surrender_is_just_a_first_move():
    view = dealt("european", "TS KH 6S AD", surrender="early-ten").view()
    assert view.legal == ["hit", "stand", "surrender"]


def test_the_peek_waits_for_every_seat_to_answer():
    table = Table.fresh(rules(surrender="early"), 10_000, "", parse_cards("TS 9S KH 6S 9D AD"))
    second = table.sit(10_000)
    for seat in table.seats:
        play(table, "bet 10", seat)
    assert play(table, "decline", second) == []
    assert play(table, "surrender")[1] == events.Peeked(blackjack=True)
    assert [table.view(seat).net for seat in table.seats] == [-500, -1000]
