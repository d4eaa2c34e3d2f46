"""Whatever is pressed, alone or in company, every screen can be drawn and no money goes astray."""

from contextlib import suppress
from random import Random

import pytest

from termjack.engine.money import dollars
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.tui.screens.screen import Leave, TerminalSupport
from tests.support.company import NAMES
from tests.support.drivers import F
from tests.support.marks import slow
from tests.support.player import Player
from tests.support.setups import audit, table_file

KEYS = [
    *"0123456789acdefghijlmnoprstvxy?!+-$. \r\t\x7f",
    "bb",
    *(F[n] for n in range(1, 10)),
    *["5\r", "25\r", "s", "h", "n", " ", "e", "\t"] * 4,
]
SIZES = [(80, 24), (40, 12), (70, 22), (50, 20), (120, 40), (160, 50)]


def sit(name, size, random, join):
    opened = OpenProfile.open(profile(name))
    opened.change(
        deck=random.choice(["pictures", "lines", "ascii"]),
        display=random.choice(["cards", "cards", "text"]),
        count_check=random.random() < 0.5,
    )
    return Player(opened, size, TerminalSupport(colours=random.choice([256, 256, 8, 0])), join=join)


def check_screen(player):
    """A table at rest shows the session's own bankroll, or a clock in its place."""
    top, top_row = player.stack.screens[-1], player.lines[0]
    if top.session is player.game.table and top.deadline is None and not top.clock:
        assert top_row.split()[-1] == dollars(player.view.bankroll)


@pytest.mark.parametrize(("seed", "presses"), [(0, 100), *(slow(n, 300) for n in range(18))])
def test_any_keys(home, time, no_coach, seed, presses):
    random, size = Random(seed), SIZES[seed % len(SIZES)]
    table_file(home / "shared.toml", surrender="early", min_bet=random.choice([1, 5]), max_bet=100)
    table_file(home / "tables/bad.toml", decks=0)
    names = NAMES[: random.choice([2, 3, 6])]
    players = {name: sit(name, size, random, join=name != names[0]) for name in names}
    for _ in range(presses):
        name = random.choice(names)
        player = players[name]
        with suppress(Leave):
            player.wait(random.choice([0, 0.1, 1])).press(random.choice(KEYS))
        check_screen(player)
        time.passes(random.choice([0, 0, 0, 1, 8]))
        if random.random() < 0.02:
            player.game.end(got_up=False)
            players[name] = sit(name, size, random, join=random.random() < 0.7)
    for name in names:
        audit(name)
