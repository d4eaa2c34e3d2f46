"""What the screen must show, and must not, in any game, window and look."""

import re
from copy import deepcopy
from dataclasses import replace

from termjack.engine.money import dollars
from termjack.game.animation import at_speed, keyframes
from termjack.profile.open_profile import OpenProfile
from termjack.tui.draw.themes import THEMES
from termjack.tui.screens.screen import TerminalSupport
from tests.support.games import plays, solo_games
from tests.support.marks import examples
from tests.support.player import Player, ranks_in, ranks_shown
from tests.support.setups import AtTable


def any_window(table, random):
    opened = OpenProfile.for_practice(deepcopy(table))
    opened.change(
        display=random.choice(["cards", "cards", "text"]),
        deck=random.choice(["pictures", "lines", "ascii"]),
        felt=random.random() < 0.8,
        count=random.random() < 0.5,
    )
    size = random.choice([(40, 12), (80, 24), (random.randint(40, 130), random.randint(12, 45))])
    return Player(opened, size, TerminalSupport(colours=random.choice([256, 256, 8, 0])))


@examples(80)
@solo_games
def test_any_window_shows_the_bankroll_the_way_out_and_every_card(rules, random):
    rules = replace(rules, theme=random.choice(list(THEMES)), name="file:any")
    for table, move, _ in plays(rules, random, steps=20):
        table.play(move)
        game = any_window(table, random)
        view = game.view
        assert dollars(view.bankroll) in game.text
        if view.deciding:
            assert "Quit" in game.text
            assert ranks_in(view) <= ranks_shown(game), game.text


@examples(30)
@solo_games
def test_no_keyframe_shows_a_result_or_a_prompt_before_its_cards(rules, random):
    table, _, _ = next(plays(replace(rules, name="file:any"), random))
    game = any_window(table, random)
    for key in ["1", "\r", *random.choices("hsdpyn ", k=12)]:
        game.wait(1).press(key)
        while game.window.deadline is not None:
            if game.stack.screens[-1].busy:
                assert not re.search("You win|You lose|comes back|h Hit  ", game.text), game.text
            game.window.advance(game.window.deadline)


@solo_games
def test_the_money_never_tells_a_result_ahead_of_the_cards(rules, random):
    for table, move, _ in plays(replace(rules, name="file:any"), random):
        opened, bankroll = OpenProfile.for_practice(table), table.view().bankroll
        moved, *_ = AtTable(opened).do(move)
        for keyframe in at_speed(keyframes(moved), "normal"):
            if len(keyframe.view.dealer) < len(moved.view.dealer):
                assert not keyframe.told
                assert not any(hand.outcome for hand in keyframe.view.hands)
                assert keyframe.view.bankroll <= bankroll
