"""python -m tests.picture

Makes man/termjack.gif, the README's moving picture, by playing the real screens: a night shift's
offers and a payout, the last hand of a match, a table and the menu.
It needs the `bench` extra, and DejaVu.
"""

import os
import tempfile
from functools import cache
from itertools import count

from PIL import Image, ImageDraw, ImageFont
from termjack.modes.shift.advice import Offers
from termjack.modes.shift.plan import draw_plan, practice_seed

from termjack.modes.match.rivals import stops
from termjack.modes.shift.night import Night
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import session_for
from tests.support.drivers import ROOT
from tests.support.match_screen import at_match, key_for, play_until, session_of
from tests.support.matches import by_estimates, play_match
from tests.support.player import practice
from tests.support.shifts import by_the_coach, next_line

WIDTH, HEIGHT = 10, 20  # of a cell
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
BLOCKS = {"▄": (0, 10, 10, 20), "▀": (0, 0, 10, 10), "█": (0, 0, 10, 20)}


def colour(number):
    """One of xterm's 256, from 16 up."""
    if number >= 232:
        return (8 + 10 * (number - 232),) * 3
    levels = ((number - 16) // 36, (number - 16) // 6 % 6, (number - 16) % 6)
    return tuple(level and 55 + 40 * level for level in levels)


@cache
def glyph(char, look):
    ink, paper = colour(look.ink or 252), colour(look.paper or 16)
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    if char in BLOCKS:
        image.paste(ink, BLOCKS[char])
    else:
        ImageDraw.Draw(image).text((0, 0), char, ink, FONTS[look.bold])
    return image


def photograph(player):
    frame = player.frame()
    image = Image.new("RGB", (frame.width * WIDTH, frame.height * HEIGHT))
    for y, row in enumerate(frame.rows):
        for x, cell in enumerate(row):
            image.paste(glyph(*cell), (x * WIDTH, y * HEIGHT))
    return image


def film(player, hold):
    """Each keyframe with its seconds, and then the screen at rest."""
    while (due := player.window.deadline) is not None:
        yield photograph(player), due - player.stack.now
        player.wait(due - player.stack.now)
    yield photograph(player), hold
    player.wait(hold)


def is_a_good_finish(match):
    """Three or more on the last hand, which the player wins from behind."""
    won = match.places()[0] == 1 and match.hand == 6
    last = match.log[-1].seats
    behind = match.stacks(5)[0] < max(match.stacks(5))
    return won and behind and len(last) > 2 and last[-1].seat == 0 and len(match.log[-1].dealer) > 2


def a_rich_hand(seed):
    """The lines to the end of a hand that hits and then fires four filters, and how many of them
    came before the last offer of filters."""
    night = Night(draw_plan(practice_seed(seed, 0), 1, "stable"))
    while night.won is None:
        if night.choosing == "filter":
            picked = len(night.lines)
        line = Offers.of(night).best().line if night.choosing else next_line(night, by_the_coach)
        night.do(line)
        view, rules = night.view(), night.table.rules
        if line == "stand" and night.lines[-2] == "hit" and view.net > 300_00 and not view.split:
            fired = sum(each.fired for each in rules.effects(rules.win_of(view.hand, view.dealer)))
            if fired >= 4 and night.daemon.text and night.hand < 3:
                return seed, night.lines, picked
    return None


def shift_scenes():
    seed, lines, picked = next(filter(None, (a_rich_hand(str(n)) for n in count())))
    player = practice(speed="normal")
    player.profile.practice_seed = seed
    run = Run(player.profile)
    dealt = max(at for at, line in enumerate(lines) if line == "deal")
    for upto in (picked, dealt):
        for line in lines[len(run.night.lines) : upto]:
            run.do(line)
        player.game.sessions[1:] = [session_for(player.game, run)]
        yield from film(player.wait(0), 3.5 if upto == picked else 1.5)
    for line in lines[dealt:]:
        yield from film(player.press(" " if line == "deal" else line[0]), 3)


def scenes():
    yield from shift_scenes()
    last = stops()[-1]
    seed = next(
        n for n in count() if is_a_good_finish(play_match(last, f"{n}/match/0", by_estimates))
    )
    player = at_match(last.number, str(seed), speed="normal")
    session = session_of(play_until(player, lambda seen: seen.hand == 2 and seen.view.deciding))
    play_until(player, lambda seen: seen.hand == 5 and seen.turn is None).press(" ")
    while not session.result:
        yield from film(player, 1.2)
        yield from film(player.press("i").see("%"), 2.5)
        player.press(key_for(by_estimates(session.seen, last.readings)))
    yield from film(player, 2.5)
    yield from film(player.press(" ").wait(9), 3)
    table = practice("AS KH JC 9D", "amiga", speed="normal").press("75\r")
    yield from film(table, 2)
    yield from film(table.press("\t"), 2.5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TERMJACK_HOME"] = home
        images, seconds = zip(*scenes(), strict=True)
    palette = Image.new("P", (1, 1))  # one for all, so that only what changes is stored
    palette.putpalette([level for number in range(16, 256) for level in colour(number)])
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [max(20, round(1000 * each)) for each in seconds]
    first.save(
        ROOT / "man/termjack.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )
