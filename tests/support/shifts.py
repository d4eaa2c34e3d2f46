"""Ways to play a night, and killing a game in the middle of one."""

import time
from dataclasses import replace
from functools import partial

from termjack.coach.own_deck.values import move_values, standing
from termjack.modes.shift.advice import draws

from termjack.coach.match.endless import endless
from termjack.engine.moves import Move
from termjack.game.table import KEYS
from termjack.modes.shift.night import Night
from termjack.modes.shift.run import Run, open_shift
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.store.tables.loading import load_table
from tests.support.kills import interrupt
from tests.support.setups import saved


def by_the_coach(view):
    values = move_values(view)
    return max(values, key=values.get)


def by_the_chart(view):
    return endless(load_table("vegas"), view.dealer[0]).chart_move(
        view.hand.cards, view.legal, view.split
    )


def one_card_ahead(view):
    """From what the screen shows. Pairs go by the chart."""
    if Move.SPLIT in view.legal and by_the_chart(view) is Move.SPLIT:
        return Move.SPLIT
    worths = {Move.STAND: standing(view, view.hand).worth - 1e-6}
    for move in (Move.HIT, Move.DOUBLE):
        after = draws(view, doubled=move is Move.DOUBLE) if move in view.legal else []
        worths[move] = sum(draw.left * draw.standing.worth for draw in after) / len(view.unseen)
    return max((move for move in view.legal if move in worths), key=worths.get)


def without_quotas(plan, quota=-(10**6)):
    return replace(plan, level=replace(plan.level, quotas=[quota] * 8))


def next_line(night, choose=one_card_ahead):
    """It takes the first offer."""
    if night.phase == "choose":
        return night.options()[0].line
    return choose(night.view()) if night.phase == "play" else "deal"


def play_on(run, until=lambda night: False):
    while not run.ending and not until(run.night):
        run.do(next_line(run.night))
    return run


def a_run(name="default", **wishes):
    return Run(OpenProfile.open(profile(name)), **wishes)


def keys_for(night, line):
    if night.phase != "choose":
        return " " if line == "deal" else KEYS[line][0]
    if not (option := night.option_for(line)).piece:
        return "s"
    piece = next(piece for piece in night.pieces() if piece.name == option.piece)
    ways = [way.line for way in night.ways(piece)]
    place = ways.index(line) + 1 if piece.filter else line.split()[-1][0]
    place = place if len(ways) > 1 else ""
    return f"{night.pieces().index(piece) + 1}{place}"


def kill_and_check(random, kills, name):
    """Each start must hold the lines that some of the keys sent lead to, and the same plan.

    Returns how many of the games had moved when they were killed.
    """
    moved = 0
    for _ in range(kills):
        a_run(name).profile.close(got_up=False)
        before = saved(name).player.shifts
        stored, night = open_shift(before)
        args = f"shift --profile {name}"
        states = interrupt(random, args, partial(press_a_key, night, random)) or [night]
        after = saved(name).player.shifts
        if after.open:
            assert after.open["plan"] == before.open["plan"] and after.played == before.played
            assert after.open["lines"] in [state.lines for state in states]
        else:
            assert after.played == before.played + 1 and states[-1].won is not None
            assert after.last.won_cents == states[-1].winnings
        moved += not after.open or after.open["lines"] != stored.lines
    return moved


def press_a_key(night, random, game):
    """Returns the night before it, and after it."""
    line = next_line(night)
    game.press(keys_for(night, line))
    time.sleep(random.uniform(0, random.choice([0.003, 0.01, 0.1])))
    return [night, Night(night.plan, [*night.lines, line])]
