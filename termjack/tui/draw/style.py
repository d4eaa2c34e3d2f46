"""A theme, as this terminal and this player's settings will show it.

A look sets both of its colours or neither, so that it reads on dark and light backgrounds alike.
Words and signs always carry the meaning too.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from termjack.engine.moves import Move
from termjack.engine.rules import ThemeName
from termjack.profile.settings import Deck
from termjack.tui.draw.themes import THEMES, Theme
from termjack.tui.term.frame import PLAIN, Look

BLACK, WHITE = 16, 231
_BOLD, _REVERSE = Look(bold=True), Look(reverse=True)


class Basic:
    """The 8 colours."""

    BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)


class Style(NamedTuple):
    """The defaults are the design for a terminal with no colour."""

    theme: Theme
    deck: Deck
    colours: Literal[0, 2, 8, 256]  # 2 is a two-tone theme
    four_colours: bool = False
    # On the felt
    text: Look = PLAIN
    strong: Look = _BOLD
    quiet: Look = PLAIN
    accent: Look = _BOLD
    key: Look = _BOLD  # in the prompt
    lettering: Look = PLAIN
    gain: Look = PLAIN
    loss: Look = PLAIN
    red_suit: Look = PLAIN  # on a card of lines
    card_back: Look = PLAIN
    # Tags, with a background of their own
    marked: Look = _REVERSE
    neutral: Look = _REVERSE
    won: Look = Look(bold=True, reverse=True)
    lost: Look = _REVERSE
    black_card: Look = _BOLD
    red_card: Look = _BOLD
    # The top row, and the bottom one
    top_bar: Look = _REVERSE
    top_title: Look = _REVERSE
    top_quiet: Look = _REVERSE
    top_gain: Look = _REVERSE
    top_loss: Look = _REVERSE
    bar: Look = PLAIN
    bar_key: Look = _BOLD
    live_key: Look = _REVERSE
    dead_key: Look = PLAIN

    @property
    def pictures(self) -> bool:
        return self.deck == "pictures"

    def own_ink(self, suit: str, on_card: bool) -> int | None:
        """For a suit that has a colour of its own, on a white card or on the felt."""
        inks = _FOUR_COLOURS.get((self.colours, suit)) if self.four_colours else None
        return inks[0 if on_card else 1] if inks else None

    def of_move(self, move: Move) -> Look:
        """For a chart's cell."""
        if self.colours == 256:
            return Look(BLACK, _CHART_COLOURS[move][0])
        if self.colours == 8:
            return _CHART_COLOURS[move][1]
        return {Move.HIT: self.text, Move.STAND: self.neutral}.get(move, self.strong)


_FOUR_COLOURS = {
    (256, "D"): (20, 81),
    (256, "C"): (28, 119),
    (8, "D"): (Basic.BLUE, Basic.CYAN),
    (8, "C"): (Basic.GREEN, Basic.GREEN),
}
_CHART_COLOURS = {
    Move.HIT: (255, Look(Basic.BLACK, Basic.WHITE)),
    Move.STAND: (222, Look(Basic.BLACK, Basic.YELLOW)),
    Move.DOUBLE: (114, Look(Basic.BLACK, Basic.GREEN)),
    Move.SPLIT: (117, Look(Basic.BLACK, Basic.CYAN)),
    Move.SURRENDER: (217, Look(Basic.WHITE, Basic.RED)),
}


@lru_cache(maxsize=8)
def style_for(name: ThemeName, deck: Deck, colours: int, felt: bool) -> Style:
    """Without `felt`, the terminal keeps its own background."""
    theme = THEMES[name]
    if colours < 256:
        bare = Style(theme, "lines" if deck == "pictures" else deck, colours=0)
        return _in_eight_colours(bare, felt) if colours and not theme.two_tone else bare
    full = _two_tone(theme, deck) if theme.two_tone else _in_full_colour(theme, deck)
    if deck == "ascii":  # it is for slow links too, where every change of colour counts
        full = full._replace(key=full.text, gain=full.quiet, loss=full.quiet, card_back=full.text)
    if felt:
        return full
    red_suit, card_back = (PLAIN, PLAIN) if theme.two_tone else (Look(196), Look(68))
    return _on_ground(full, PLAIN, _BOLD)._replace(
        lettering=Look(244), red_suit=red_suit, card_back=card_back
    )


def _on_ground(style: Style, text: Look, accent: Look) -> Style:
    """With only two looks for the words on the felt."""
    style = style._replace(text=text, quiet=text, gain=text, loss=text)
    return style._replace(strong=text._replace(bold=True), accent=accent, key=accent)


def _in_eight_colours(bare: Style, felt: bool) -> Style:
    """Mostly on the terminal's own background, with colour only for cards, tags and bars."""
    style = bare._replace(
        colours=8,
        red_suit=Look(Basic.RED, bold=True),
        card_back=Look(Basic.CYAN),
        marked=Look(Basic.BLACK, Basic.YELLOW),
        won=Look(Basic.BLACK, Basic.GREEN),
        lost=Look(Basic.WHITE, Basic.RED),
        black_card=Look(Basic.BLACK, Basic.WHITE),
        red_card=Look(Basic.RED, Basic.WHITE),
    )
    if bare.theme.basic_top_bar is not None:
        top = Look(Basic.WHITE, bare.theme.basic_top_bar, bold=True)
        style = style._replace(top_bar=top, top_title=top, top_quiet=top)
        style = style._replace(top_gain=top, top_loss=top)
    if bare.theme.basic_felt is not None and felt:
        text = Look(Basic.WHITE, bare.theme.basic_felt)
        bright = text._replace(ink=Basic.YELLOW, bold=True)
        cyan = text._replace(ink=Basic.CYAN)
        style = _on_ground(style, text, bright)
        style = style._replace(red_suit=bright, lettering=cyan, card_back=cyan)
    return style


def _in_full_colour(theme: Theme, deck: Deck) -> Style:
    felt = theme.felt
    return Style(
        theme=theme,
        deck=deck,
        colours=256,
        text=Look(theme.text, felt),
        strong=Look(theme.text, felt, bold=True),
        quiet=Look(theme.quiet, felt),
        accent=Look(theme.accent, felt, bold=True),
        key=Look(theme.accent, felt, bold=True),
        lettering=Look(theme.lettering, felt),
        gain=Look(157, felt),
        loss=Look(224, felt),
        red_suit=Look(theme.red_suit, felt),
        card_back=Look(theme.quiet, felt),
        marked=Look(BLACK, theme.marker, bold=True),
        neutral=Look(WHITE, 234, bold=True),
        won=Look(BLACK, 120, bold=True),
        lost=Look(BLACK, 217, bold=True),
        black_card=Look(BLACK, WHITE),
        red_card=Look(160, WHITE),
        top_bar=Look(theme.top_text, theme.top_bar, bold=True),
        top_title=Look(theme.top_title, theme.top_bar, bold=True),
        top_quiet=Look(theme.top_quiet, theme.top_bar),
        top_gain=Look(theme.top_gain, theme.top_bar, bold=True),
        top_loss=Look(theme.top_loss, theme.top_bar, bold=True),
        bar=Look(theme.bar_text, theme.bar),
        bar_key=Look(theme.key, theme.bar, bold=True),
        live_key=Look(BLACK, theme.key),
        dead_key=Look(theme.dead_key, theme.bar),
    )


def _two_tone(theme: Theme, deck: Deck) -> Style:
    """The colourless design, in the theme's two tones."""

    def toned(look: Look) -> Look:
        ink, paper = (theme.felt, theme.text) if look.reverse else (theme.text, theme.felt)
        return Look(ink, paper, bold=look.bold or look.reverse)

    bare = Style(theme, deck, colours=2)
    looks = {name: toned(look) for name, look in bare._asdict().items() if isinstance(look, Look)}
    return Style(theme, deck, 2, False, **looks)
