"""python -m tests.picture

Makes man/termjack.gif, the README's moving picture, by playing the real screens: a night shift's
best hand, its repository and its sunrise, the last hand of a match, a table and the menu.
It needs the `bench` and `test` extras, and DejaVu.
"""

import os
import tempfile
from collections import deque
from functools import cache
from itertools import count

from PIL import Image, ImageDraw, ImageFont

from termjack.modes.match.rivals import stops
from termjack.modes.shift.commands import Install
from termjack.modes.shift.night import Night
from termjack.modes.shift.run import Run
from termjack.modes.shift.seeds import numbered
from termjack.modes.shift.unlocks import deck_named
from termjack.profile.open_profile import OpenProfile
from termjack.profile.shifts import HOURS, LEVELS
from termjack.store.paths import profile
from tests.support.drivers import ROOT
from tests.support.match_screen import at_match, key_for, play_until, session_of
from tests.support.matches import by_estimates, play_match
from tests.support.night_players import carefully, one_card_ahead, play
from tests.support.night_screen import show, with_the_odds
from tests.support.player import Player, practice
from tests.support.shifts import keys_for

WIDTH, HEIGHT = 10, 20  # of a cell
QUICKEST = 0.12  # seconds for a frame, which keeps the file small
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
    """Each keyframe with its seconds, less some quick ones, and then the screen at rest."""
    while (due := player.window.deadline) is not None:
        seconds = max(due - player.stack.now, QUICKEST)
        yield photograph(player), seconds
        player.wait(seconds)
    yield photograph(player), hold
    player.wait(hold)


def is_a_good_finish(match):
    """Three or more on the last hand, which the player wins from behind."""
    won = match.places()[0] == 1 and match.hand == 6
    last = match.log[-1].seats
    behind = match.stacks(5)[0] < max(match.stacks(5))
    return won and behind and len(last) > 2 and last[-1].seat == 0 and len(match.log[-1].dealer) > 2


def is_a_fine_hand(night):
    """It plays a card from the stash, fires three filters or more, and meets a later quota."""
    hand = night.log[-1]
    if not (night.is_done and 2 <= night.hour < HOURS - 1 and len(hand.hands) == 1):
        return False
    moves = [move.split()[0] for move in hand.moves]
    is_whole = hand.cents >= night.quota / 2 and hand.hands[0].outcome == "win"
    return is_whole and "pop" in moves and len(moves) <= 5 and len(hand.hands[0].flow) >= 3


def a_fine_night(seed):
    """A won night's commands, and how many of them come before such a hand."""
    night, commands, before = Night.begin(numbered(seed), 1, deck_named("").name), [], 0

    def do(command):
        nonlocal before
        night.do(command)
        commands.append(command)
        if not before and is_a_fine_hand(night):
            before = len(commands) - len(night.log[-1].moves)

    play(night, one_card_ahead, carefully, do=do)
    return before and night.bedtime and (seed, commands, before)


def shift_scenes():
    """It looks for its night anew, so a change of the rules needs none here."""
    seed, commands, before = next(filter(None, (a_fine_night(str(n)) for n in count())))
    player = Player(OpenProfile.open(profile()))
    record = player.profile.player.shifts  # with all open already, so that the ending is brief
    record.next_seed, record.level_open, record.best_hours = seed, LEVELS, HOURS
    run, to_come = Run(player.profile), deque(commands)

    def skip_to(left):
        while len(to_come) > left:
            run.do(to_come.popleft())
        run.take_feats()  # which are old news

    def press_the_next():
        return player.press(keys_for(run.night, to_come.popleft()))

    skip_to(len(commands) - before - 1)  # the film's first frame is a hand in play
    yield from film(show(player, run), 2.5)
    while not run.night.is_done:
        yield from film(press_the_next(), 2.5 if run.night.is_done else 1.8)
    yield from film(with_the_odds(press_the_next().wait(0.01)), 3.5)
    if isinstance(to_come[0], Install):
        keys = keys_for(run.night, command := to_come.popleft())
        yield from film(with_the_odds(player.press(keys[:-1])), 1.5)
        player.press(keys[-1])
        assert command.name in run.night.build.names
        yield from film(with_the_odds(player), 1.5)
    skip_to(0)
    yield from film(show(player, run), 2)
    yield from film(player.press(" "), 4)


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
