"""Whatever is pressed, at any size and in any look, the night can be drawn and read."""

from random import Random

import pytest

from termjack.modes.shift.commands import Step
from termjack.modes.shift.morning import Morning
from termjack.modes.shift.shopping import Shopping
from termjack.modes.shift.table import Playing
from termjack.profile.shifts import clock
from termjack.text.layout import ASCII
from termjack.tui.screens.screen import TerminalSupport
from termjack.tui.term.frame import Size
from tests.support.drivers import F
from tests.support.marks import slow
from tests.support.night_screen import on_call, run_of, show
from tests.support.shifts import last_the_night, own, reach

KEYS = [*"123456123  hhssdpzzggmruoi\r\r\rvjk", "\x1b[C", "\x1b[D", F[4], F[8], "click", "click"]
LONG = [f"longest{n}" for n in range(5)]
SUPPORTS = [
    TerminalSupport(),
    TerminalSupport(unicode=False),
    TerminalSupport(colours=8),
    TerminalSupport(colours=0, may_colour=False),
]


def empty_shelf(run):
    shelf = reach(run, 1).night.shelf
    shelf.filters, shelf.edits = [], []


def picks_taken(run):
    """As a kill may leave it, just before the first daemon."""
    run.night.shelf.filters, run.night.shelf.picks_left = [], 0


def overtime(run):
    last_the_night(own(run, *LONG)).do(Step.DEAL)
    run.do(Step.OVERTIME)


STARTS = {
    "huge payouts": lambda run: reach(own(run, "huge", "jackpot", "triple", "again"), 1),
    "long names": lambda run: reach(own(run, *LONG), 3),
    "level 5": lambda run: reach(own(run, "plus", "beats"), 2),
    "empty shelf": empty_shelf,
    "picks taken": picks_taken,
    "overtime": overtime,
    "first pick": lambda run: None,
}


def a_size(random):
    """Most of the layouts are among the small ones."""
    widest, tallest = random.choice([(41, 13), (82, 26), (82, 26), (200, 60)])
    return Size(random.randint(40, widest), random.randint(12, tallest))


def check(player, support):
    frame, session = player.frame(), player.game.sessions[-1]
    lines = ["".join(char for char, _ in row) for row in frame.rows]
    text = "\n".join(lines)
    if not support.unicode:
        assert text.replace("\xa0", " ").translate(ASCII).isascii(), text
    if not support.may_colour:
        assert {(look.ink, look.paper) for row in frame.rows for _, look in row} == {(None, None)}
    if player.stack.screens[-1].busy or player.stack.remark:
        return
    if isinstance(session, Playing | Shopping):
        assert clock(session.run.night.minute) in lines[0], text
    if isinstance(session, Playing):
        wanted = ["stash", "h Hit"] if session.view().deciding else ["stash", "Space"]
    elif isinstance(session, Shopping):
        wanted = [f"{at} {ware.name}" for at, ware in enumerate(session._wares, 1)]
    else:
        wanted = ["termjack", "Enter"] if isinstance(session, Morning) else []
    assert all(each in text for each in wanted), text


@pytest.mark.parametrize(("seed", "presses"), [(1, 25), *(slow(seed, 250) for seed in range(28))])
def test_any_keys_at_any_size(seed, presses, no_coach):
    random, start = Random(seed), list(STARTS)[seed % len(STARTS)]
    support, level = SUPPORTS[seed % len(SUPPORTS)], 5 if start == "level 5" else None
    settings = {"felt": random.random() < 0.7, "display": random.choice(["cards"] * 3 + ["text"])}
    player = on_call(a_size(random), support, level, speed="fast", mouse=True, **settings)
    STARTS[start](run := run_of(player))
    entries = len(show(player, run).game.sessions[-1].run.night.log)
    for _ in range(presses):
        check(player, support)
        key, size = random.choice(KEYS), player.stack.size
        if key == "click":
            x, y = random.randrange(size.width), random.randrange(size.height)
            is_safe = player.window.shown.key_at(x, y) not in ("q", "F10")
            key = f"\x1b[<0;{x + 1};{y + 1}M" * is_safe
        player.press(key).wait(random.choice([0.1, 1, 5]))
        if not isinstance(player.game.sessions[-1], Playing | Shopping | Morning):
            check(player, support)
            player.game.sessions[1:] = []
            player.game.go("shift")
        player.window.resize(a_size(random))
        player.wait(0)
    assert len(run.night.log) > entries
