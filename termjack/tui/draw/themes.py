"""Each table's colours, as numbers among the 256. A table file names a theme."""

from typing import NamedTuple

from termjack.engine.rules import ThemeName


class Theme(NamedTuple):
    felt: int
    lettering: int  # printed on the felt
    quiet: int  # less important text
    text: int = 231
    accent: int = 220  # keys and headings on the felt
    marker: int = 220  # behind whatever is the player's, or chosen
    top_bar: int = 234
    top_text: int = 231
    top_title: int = 220
    top_quiet: int = 247
    top_gain: int = 120
    top_loss: int = 210
    bar: int = 234
    bar_text: int = 252
    key: int = 179  # behind a live function key
    dead_key: int = 241
    red_suit: int = 217  # on a card of lines
    back: int = 18  # of a card
    back_pattern: int = 69
    rim: int = 94  # of the table and the shoe
    basic_top_bar: int | None = None  # with 8 colours, behind white text
    basic_felt: int | None = None  # likewise
    two_tone: bool = False  # all in `text` and `felt`, with numerals on the cards
    dealer: str = "Dealer"
    flashes: bool = False  # its keys, for a stake to deal and for a pair


THEMES: dict[ThemeName, Theme] = {
    "vegas": Theme(felt=22, lettering=71, quiet=151),
    "downtown": Theme(
        felt=52, lettering=131, quiet=181, back=23, back_pattern=73, rim=130, basic_top_bar=1
    ),
    "european": Theme(
        felt=23, lettering=73, quiet=152, accent=222,
        red_suit=224, back=88, back_pattern=174, basic_top_bar=4,
    ),
    "amiga": Theme(
        felt=25, lettering=111, quiet=189, accent=223, marker=208, bar=16, key=208,
        top_bar=231, top_text=16, top_title=25, top_quiet=25, top_gain=22, top_loss=124,
        red_suit=224, back=208, back_pattern=231, rim=208, basic_felt=4, flashes=True,
    ),
    "night": Theme(
        felt=233, lettering=240, quiet=248, back=53, back_pattern=134, rim=60, top_bar=235, bar=235,
    ),
    "ti85": Theme(felt=151, lettering=235, quiet=235, text=235, two_tone=True, dealer="Computer"),
}  # fmt: skip
