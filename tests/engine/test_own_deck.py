"""A table with an own deck: the stash, the soft 21, and where the cards go."""

from collections import Counter
from random import Random

import pytest

from termjack.engine import events
from termjack.engine.cards import DECK, HIDDEN
from termjack.engine.changes import NO_CHANGES, Changes
from termjack.engine.deck_rules import is_playable
from termjack.engine.measures import Moment
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import OwnDeckTable, settlements
from termjack.engine.pipeline import WIN
from termjack.engine.seat import Stash
from termjack.engine.shoe import Shoe
from termjack.errors import Refusal
from termjack.modes.shift.build import Build
from termjack.modes.shift.content import content, with_ranks
from tests.support.marks import first_quick
from tests.support.own_deck import DISCARDS, HOUSES, dealt, stages


def ranks(cards):
    return "".join(card[0] for card in cards if card)


def shown(table):
    """The hands, the stash, and the legal moves or else the outcomes."""
    view = table.view()
    hands = " ".join(ranks(hand.cards) for hand in view.hands)
    rest = view.legal if view.deciding else [hand.outcome for hand in view.hands]
    return f"{hands} [{ranks([view.stash.card])}] {' '.join(rest)}"


@pytest.mark.parametrize(
    ("cards", "stashed", "moves", "wanted"),
    [
        ("T23", "", "hit", "T23 [] hit stand stash"),
        ("T23", "", "hit stash", "T2 [3] hit stand double pop"),
        ("T23", "", "hit stash pop", "T23 [] hit stand"),
        ("T234", "", "hit hit stash", "T23 [4] hit stand pop"),
        ("T23", "5", "hit", "T23 [5] hit stand pop"),
        ("T23", "5", "pop hit", "T253 [] hit stand stash"),
        ("883", "", "hit stash", "88 [3] hit stand double pop"),
        # The catch
        ("T95", "", "hit", "T9 [5] hit stand double"),
        ("T954", "", "hit hit", "T94 [5] bust"),
        ("T95", "K", "hit", "T95 [K] bust"),
        ("T95", "", "double", "T95 [] bust"),
        ("T45", "6", "pop hit", "T46 [5] hit stand"),
        # A hard 21 stands by itself, and a soft one does not
        ("T92", "", "hit", "T92 [] win"),
        ("T9", "2", "pop", "T92 [] win"),
        ("A55", "", "hit", "A55 [] hit stand stash"),
        ("A5", "5", "pop", "A55 [] hit stand"),
        ("AK5", "", "", "AK [] hit stand double"),
        ("AK5", "", "stand", "AK [] blackjack"),
        ("AK5", "", "hit stand", "AK5 [] lose"),
        ("AK5", "", "hit stash stand", "AK [5] blackjack"),
        ("AKT", "", "double", "AKT [] win"),
        # A split
        ("AAKK", "", "split", "AK AK [] hit stand double"),
        ("AAKK", "", "split stand stand", "AK AK [] win win"),
        ("88882", "", "split hit stand", "882 88 [] hit stand double"),
        ("88T23", "", "split hit", "8T3 82 [] hit stand double"),
        ("88T29", "", "split hit stand pop", "8T 829 [] hit stand"),
    ],
)
def test_the_stash_and_the_soft_21(cards, stashed, moves, wanted):
    assert shown(dealt(cards, moves, stashed=stashed)) == wanted


@pytest.mark.parametrize(
    ("house", "cards", "moves", "wanted"),
    [
        (Changes(catches_doubles=True), "T95", "double", "T9 [5] win"),
        (Changes(catches_doubles=True), "T954", "hit double", "T94 [5] bust"),
        (Changes(no_stash=True), "T95", "hit", "T95 [] bust"),
        (Changes(most_cards=4), "23452", "hit hit hit", "2345 [2] hit stand"),
        (Changes(spare=2), "T94", "hit", "T94 [] win"),
        (Changes(must_hit_under=18), "T5K", "hit", "T5 [K] hit double"),
        (Changes(five_cards_win=True), "A2233", "hit hit hit", "A2233 [] charlie"),
    ],
)
def test_the_same_under_other_rules(house, cards, moves, wanted):
    assert shown(dealt(cards, moves, house=house)) == wanted


@pytest.mark.parametrize(
    ("stashed", "house", "move", "reason"),
    [
        ("", NO_CHANGES, Move.STASH, "only a card just hit"),
        ("2", NO_CHANGES, Move.STASH, "is full"),
        ("", NO_CHANGES, Move.POP, "is empty"),
        ("K", NO_CHANGES, Move.POP, "would bust you"),
        ("2", Changes(no_stash=True), Move.POP, "no stash here"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(stashed, house, move, reason):
    table = dealt("T53", stashed=stashed, house=house)
    before = table.view()
    with pytest.raises(Refusal, match=reason):
        table.play(move)
    assert table.view() == before


def test_a_catch_is_told_from_a_choice():
    assert dealt("T952").play(Move.HIT)[-1] == events.Stashed(0, 0, "5S", caught=True)
    assert dealt("T25", "hit").play(Move.STASH) == [events.Stashed(0, 0, "5S", caught=False)]


@pytest.mark.parametrize(
    ("cards", "stashed", "moves", "wanted"),
    [
        ("T4", "5", "stand", [(5, False, False)]),
        ("T4", "5", "pop stand", [(0, False, True)]),
        ("T43", "", "hit stash pop stand", [(0, False, False)]),
        ("T43", "2", "pop hit stash stand", [(3, True, True)]),
        ("T43", "2", "pop hit stash pop stand", [(0, False, True)]),
        ("8854", "2", "split stand pop stand", [(0, False, False), (0, False, True)]),
        ("88543", "2", "split pop stand hit stash stand", [(3, True, True), (3, True, False)]),
    ],
)
def test_what_filters_see_of_the_stash(cards, stashed, moves, wanted):
    view = dealt(cards, moves, stashed=stashed).view()
    assert [(win.stash, win.stashed, win.popped) for _, win, _ in settlements(view)] == wanted


def test_the_last_card_brings_back_the_discards_but_not_the_hand_or_the_stash():
    table = dealt("T23", stashed="5")
    assert table.play(Move.HIT)[-1] == events.Shuffled()
    assert sorted(ranks(table.view().unseen)) == sorted(DISCARDS)


def test_the_dealers_cards_do_not_depend_on_the_players():
    def his(seed, cards, house=NO_CHANGES):
        rules = dealt(cards, house=house).rules
        table = OwnDeckTable(rules, Shoe("", cards=list(rules.deck)[::-1]), Stash(), seed)
        table.play(Bet(WIN))
        hole = table.view().dealer[1]
        for move in [Move.HIT] * (len(cards) - 2) + [Move.STAND]:
            table.play(move)
        assert hole == (table.dealer[1] if house.shows_hole else HIDDEN)
        return tuple(table.dealer)

    for seed in "abc":
        assert his(seed, "T8") == his(seed, "2345", Changes(shows_hole=True))
    assert len({his(seed, "T8") for seed in "abc"}) == 3


def test_a_deck_must_have_cards_enough():
    decks = ("T" * 11, "T" * 12, "5" * 11 + "TA", "5" * 11 + "T2", "2" * 52, "2" * 53)
    assert [is_playable(with_ranks([], deck)) for deck in decks] == [0, 1, 0, 1, 1, 0]


@pytest.mark.parametrize("seed", first_quick(*range(8)))
def test_no_card_is_lost_or_made(seed):
    """The discards are kept here, and each shuffle must bring back just those."""
    random, shuffles = Random(seed), 0
    decks = [deck.cards for deck in content().decks.values()]
    for deck in [
        *decks,
        list(DECK),
        *(with_ranks([], r) for r in ("55555555555T2", "AAAA22TTTTTT9")),
    ]:
        shoe, kept, discards = Shoe(str(seed)), None, Counter()
        build = Build(
            tuple(deck), stages(" ".join(random.sample(["truncate", "swapon", "tar", "chmod"], 2)))
        )
        shoe.shuffle(build.rules(NO_CHANGES, Moment()))
        for hand in range(25):
            rules = build.rules(random.choice(list(HOUSES.values())), Moment(hand=hand + 1))
            table, move = OwnDeckTable(rules, shoe, Stash(kept), f"{seed}/{hand}"), Bet(WIN)
            while move:
                if events.Shuffled() in table.play(move):
                    discards, shuffles = Counter(), shuffles + 1
                view = table.view()
                on_table = Counter(card for each in view.hands for card in each.cards)
                kept = view.stash.card
                stashed = Counter([kept] if kept else [])
                assert Counter(view.unseen) + on_table + stashed + discards == Counter(deck)
                assert view.unseen
                move = view.legal and random.choice(view.legal)
            discards += on_table
    assert shuffles > 20


def test_a_pair_that_has_been_hit_cannot_be_split():
    assert dealt("TT52", "hit").why_not(Move.SPLIT) == "A split must be your first move"
