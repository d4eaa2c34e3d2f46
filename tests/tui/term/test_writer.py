"""The writer, against an emulated screen."""

from random import Random

import pyte
import pytest

from termjack.tui.term.capabilities import capabilities
from termjack.tui.term.frame import Frame, Look
from termjack.tui.term.writer import Writer
from tests.support.marks import slow

WIDTH, HEIGHT = 20, 6
TEXTS = ["ab", "♠ x", "   ", " " * 9, "a" * 25, "▄ ▄", "ヒット", "e\u0301x"]
PLAIN_LOOKS = [Look(), Look(bold=True), Look(reverse=True), Look(bold=True, reverse=True)]
COLOURS = {1: "red", 7: "white", 16: "000000", 22: "005f00", 231: "ffffff", None: "default"}
LOOKS = [Look(ink, paper, bold) for ink in COLOURS for paper in COLOURS for bold in (False, True)]


def wanted(cell):
    char, look = cell
    if char == " ":
        return char, COLOURS[look.paper], look.reverse
    char = char.replace("e\u0301", "é")
    return char, COLOURS[look.paper], look.reverse, COLOURS[look.ink], look.bold


def found(char):
    if char.data == " ":
        return char.data, char.bg, char.reverse
    return char.data, char.bg, char.reverse, char.fg, char.bold


@pytest.mark.parametrize(
    "term", ["xterm", "vt100", *map(slow, ("xterm-16color", "mlterm", "linux", "ansi"))]
)
def test_each_frame_ends_up_on_the_screen_whatever_was_there(term):
    """In all 256 colours whatever TERM says, since a player may ask for them."""
    random, caps = Random(1), capabilities(term)
    writer, screen = Writer(caps), pyte.Screen(WIDTH, HEIGHT)
    looks = PLAIN_LOOKS * 12 + LOOKS
    for _ in range(300):
        frame, texts = Frame(WIDTH, HEIGHT), TEXTS[: random.choice([6, 6, 8])]
        for _ in range(12):
            x, y = random.randrange(-2, WIDTH - 1), random.randrange(HEIGHT)
            frame.put(x, y, random.choice(texts), random.choice(looks))
        pyte.Stream(screen).feed(writer.render(frame))
        shown = [[found(screen.buffer[y][x]) for x in range(WIDTH)] for y in range(HEIGHT)]
        assert shown == [list(map(wanted, row)) for row in frame.rows]
    assert writer.render(frame) == ""


def test_a_terminal_that_is_not_ansi_gets_its_own_sequences():
    caps = capabilities("wy50")
    assert (caps.jump(9, 77), caps.across(-2), caps.standard) == ("\x1b=)m", "\b\b", False)
