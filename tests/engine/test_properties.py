"""What must hold under any rules and any play."""

import json
import re
from collections import Counter
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termjack.bot import state
from termjack.engine.cards import DECK
from termjack.engine.money import BUY_IN, dollars
from termjack.engine.round import MOVES
from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.profile.save import Player, Save
from termjack.tui.draw.motion import beats
from termjack.tui.screens.table import TableScreen
from termjack.tui.term.frame import Frame
from termjack.words.text import rank
from tests.support.setups import any_rules


def plays(rules, random, steps=40):
    """A table, and a legal move with its stake, over and over. The caller makes the move."""
    table = Table.fresh(rules, random.choice([250, 2_050, 100_000]), str(random.random()))
    if random.random() < 0.5:  # aces, tens and pairs, where the quirks are
        table.shoe.cards.sort(key=lambda card: card[0] in "A8TJ")
    for _ in range(steps):
        legal = table.view().legal
        move = "split" if "split" in legal else random.choice(legal)
        yield table, move, 100 * random.randint(1, max(1, min(15, table.bankroll // 100)))


games = given(any_rules, st.randoms(use_true_random=True))


@games
def test_money_is_conserved_and_no_card_is_in_two_places(rules, random):
    worth = None
    for table, move, stake in plays(rules, random):
        worth = table.bankroll if worth is None else worth
        events = table.play(move, stake)
        now = table.round
        worth += BUY_IN * (move == "rebuy")
        worth += sum(event.cents for event in events if event.kind in ("settle", "insurance"))
        staked = sum(hand.stake_cents for hand in now.hands if not hand.outcome)
        insured = 0 if now.insurance_net_cents else now.insurance_cents
        assert table.bankroll + staked + insured == worth
        assert type(table.bankroll) is int and table.bankroll >= 0
        held = now.dealer + [card for hand in now.hands for card in hand.cards]
        assert Counter(table.shoe.cards + held * (now.phase != "bet")) <= Counter(
            DECK * rules.decks
        )


@games
def test_an_illegal_move_changes_nothing(rules, random):
    for table, move, stake in plays(rules, random, 15):
        before = deepcopy(table)
        for illegal in {*MOVES, "fold"} - set(table.view().legal):
            with pytest.raises(Refusal):
                table.play(illegal, 100)
        assert table == before
        table.play(move, stake)


@games
def test_nothing_reveals_the_hole_card_or_the_order_of_the_shoe(rules, random):
    for table, move, stake in plays(rules, random):
        before = table.view()
        events = table.play(move, stake)
        stills = [beat.view for beat in beats(before, table.view(), events, "normal")]
        if table.round.phase != "bet" and table.shoe.cards:
            twin = deepcopy(table)
            twin.round.dealer[1], twin.shoe.cards[0] = twin.shoe.cards[0], twin.round.dealer[1]
            random.shuffle(twin.shoe.cards)
            assert twin.view() == table.view()
            named = [event.card for event in events if event.card and event.hand is None]
            assert named == ([table.round.dealer[0], "?"] if move == "bet" else [])
            assert state(table.view(), events)["dealer"][1:] == ["?"]
            assert all(view.dealer[1:] in ([], ["?"]) for view in stills)
        elif stills:  # the bankroll must not tell the result ahead of the cards
            assert all(not hand.outcome for view in stills for hand in view.hands)
            assert stills[0].bankroll <= before.bankroll


@settings(max_examples=50)
@games
def test_any_window_shows_the_bankroll_and_the_hand_in_play(rules, random):
    for table, move, stake in plays(rules, random, 20):
        table.play(move, stake)
        game, frame = (
            Game.for_practice(table),
            Frame(random.randint(40, 130), random.randint(12, 45)),
        )
        game.settings.display, game.resumed = random.choice(["cards", "text"]), True
        TableScreen(game, []).draw(frame)
        text = "\n".join("".join(char for char, _ in row) for row in frame.rows)
        assert dollars(table.bankroll) in text
        assert "Quit" in text
        if table.round.phase != "bet":
            ranks = Counter(re.findall(r"(10|[2-9AJQK])[♠♥♦♣ │]", text))
            assert Counter(rank(card) for card in game.view().hand.cards) <= ranks


@settings(max_examples=50)
@games
def test_saving_and_resuming_equals_playing_on(rules, random):
    for table, move, stake in plays(rules, random):
        resumed = Save.from_json(json.loads(Save(table, Player()).to_json())).table
        assert resumed.play(move, stake) == table.play(move, stake)
        assert resumed == table
