"""The sequences that come from blessed."""

import blessed

from termjack.tui.term.capabilities import capabilities


def test_every_colour_is_blesseds_own():
    caps, xterm = capabilities("xterm"), blessed.Terminal("xterm-256color", force_styling=True)
    for colour in range(256):
        assert caps.ink(colour) == xterm.color(colour) != ""
        assert caps.paper(colour) == xterm.on_color(colour)
