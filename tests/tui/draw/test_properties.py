"""What the screen must show, and must not, in any game and any window."""

import re
from collections import Counter
from copy import deepcopy
from dataclasses import replace

from hypothesis import settings

from termjack.engine.money import dollars
from termjack.game.sitting import Sitting
from termjack.game.solo import Solo
from termjack.tui.draw.motion import stills
from termjack.words.text import rank
from tests.support.games import plays, solo_games
from tests.support.player import Player


@settings(max_examples=50)
@solo_games
def test_any_window_shows_the_bankroll_and_the_hand_in_play(rules, random):
    for table, move, _ in plays(rules, random, steps=20):
        table.play(move)
        sitting = Sitting.for_practice(deepcopy(table))
        sitting.change(display=random.choice(["cards", "text"]))
        game = Player(sitting, size=(random.randint(40, 130), random.randint(12, 45)))
        view, text = game.solo.view(), game.text
        assert dollars(view.bankroll) in text
        assert "Quit" in text
        if view.deciding:
            ranks = Counter(re.findall(r"(10|[2-9AJQK])[♠♥♦♣ │]", text))
            assert Counter(rank(card) for card in view.hand.cards) <= ranks


@solo_games
def test_the_money_never_tells_a_result_ahead_of_the_cards(rules, random):
    for table, move, _ in plays(replace(rules, name="file:any"), random):
        sitting, bankroll = Sitting.for_practice(table), table.view().bankroll
        (moved,) = Solo(sitting).do(move)
        for still in stills(moved, "normal"):
            if len(still.view.dealer) < len(moved.view.dealer):
                assert not any(hand.outcome for hand in still.view.hands)
                assert still.view.bankroll <= bankroll
