"""The sequences that come from blessed."""

from itertools import product

import blessed
import pytest

from termjack.tui.term.capabilities import capabilities


def test_every_colour_is_blesseds_own():
    caps, xterm = capabilities("xterm"), blessed.Terminal("xterm-256color", force_styling=True)
    for colour in range(256):
        assert caps.ink(colour) == xterm.color(colour) != ""
        assert caps.paper(colour) == xterm.on_color(colour)


@pytest.mark.parametrize("term", ["xterm", "screen", "linux", "vt100", "vt220"])
def test_every_jump_is_blesseds_own(term):
    caps, entry = capabilities(term), blessed.Terminal(term, force_styling=True)
    for place in product((0, 1, 9, 47, 159), repeat=2):
        assert caps.jump(*place) == entry.move_yx(*place) != ""
