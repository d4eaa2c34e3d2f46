"""Letters seven pixels tall, for the calculator's cards, the title and the banners."""

from termjack.game.scene import MOON, PEOPLE, SPADE, TROPHY
from termjack.tui.draw.pixels import art

_GLYPHS = {
    "A": ".xxx. x...x x...x xxxxx x...x x...x x...x",
    "B": "xxxx. x...x x...x xxxx. x...x x...x xxxx.",
    "C": ".xxx. x...x x.... x.... x.... x...x .xxx.",
    "D": "xxxx. x...x x...x x...x x...x x...x xxxx.",
    "E": "xxxxx x.... x.... xxxx. x.... x.... xxxxx",
    "G": ".xxx. x...x x.... x..xx x...x x...x .xxxx",
    "H": "x...x x...x x...x xxxxx x...x x...x x...x",
    "I": "xxx .x. .x. .x. .x. .x. xxx",
    "J": "..xxx ...x. ...x. ...x. ...x. x..x. .xx..",
    "K": "x...x x..x. x.x.. xx... x.x.. x..x. x...x",
    "L": "x.... x.... x.... x.... x.... x.... xxxxx",
    "M": "x...x xx.xx x.x.x x.x.x x...x x...x x...x",
    "O": ".xxx. x...x x...x x...x x...x x...x .xxx.",
    "P": "xxxx. x...x x...x xxxx. x.... x.... x....",
    "Q": ".xxx. x...x x...x x...x x.x.x x..x. .xx.x",
    "R": "xxxx. x...x x...x xxxx. x.x.. x..x. x...x",
    "S": ".xxxx x.... x.... .xxx. ....x ....x xxxx.",
    "T": "xxxxx ..x.. ..x.. ..x.. ..x.. ..x.. ..x..",
    "U": "x...x x...x x...x x...x x...x x...x .xxx.",
    "0": ".xx. x..x x..x x..x x..x x..x .xx.",
    "1": ".x xx .x .x .x .x .x",
    "2": ".xxx. x...x ....x ...x. ..x.. .x... xxxxx",
    "3": "xxxx. ....x ....x .xxx. ....x ....x xxxx.",
    "4": "...x. ..xx. .x.x. x..x. xxxxx ...x. ...x.",
    "5": "xxxxx x.... xxxx. ....x ....x x...x .xxx.",
    "6": "..xx. .x... x.... xxxx. x...x x...x .xxx.",
    "7": "xxxxx ....x ...x. ..x.. .x... .x... .x...",
    "8": ".xxx. x...x x...x .xxx. x...x x...x .xxx.",
    "9": ".xxx. x...x x...x .xxxx ....x ...x. .xx..",
    "X": "..... ..... x...x .x.x. ..x.. .x.x. x...x",
    "+": "..... ..x.. ..x.. xxxxx ..x.. ..x.. .....",
    "<": "...x ..x. .x.. x... .x.. ..x. ...x",
    "!": "x x x x x . x",
    ",": ".. .. .. .. .. .x x.",
    ".": ". . . . . . x",
    ":": ". . x . . x .",
    "-": "... ... ... xxx ... ... ...",
    " ": ".. .. .. .. .. .. ..",
}
_BOLD_ONLY = {
    "M": "xx...xx xxx.xxx xxxxxxx xx.x.xx xx...xx xx...xx xx...xx",
    "N": "xx...xx xxx..xx xxxx.xx xx.xxxx xx..xxx xx...xx xx...xx",
    "W": "xx...xx xx...xx xx...xx xx.x.xx xxxxxxx xxx.xxx xx...xx",
    "$": "...x... .xxxxxx xx.x... .xxxxx. ...x.xx xxxxxx. ...x...",
    "0": ".xxxx. xx..xx xx..xx xx..xx xx..xx xx..xx .xxxx.",
    "1": ".xx. xxx. .xx. .xx. .xx. .xx. xxxx",
    MOON: "..xxx..x. .xxx..xxx xxx....x. xxx...... xxxx...x. .xxxxxx.. ..xxxx...",
    PEOPLE: """..xx.....xx.. .xxxx...xxxx. ..xx.....xx.. .............
        .xxxx...xxxx. xxxxxx.xxxxxx xxxxxx.xxxxxx""",
    SPADE: "....x.... ...xxx... ..xxxxx.. .xxxxxxx. xxxxxxxxx .xx.x.xx. ...xxx...",
    TROPHY: "xxxxxxxxx x.xxxxx.x .xxxxxxx. ...xxx... ....x.... ....x.... ..xxxxx..",
}


def lettered(text: str, bold: bool = False) -> list[str]:
    """A picture whose one colour is x."""
    glyphs = [_bold(char) if bold else art(_GLYPHS[char]) for char in text]
    return [".".join(rows) for rows in zip(*glyphs, strict=True)]


def _bold(char: str) -> list[str]:
    """Each stroke is a pixel wider."""
    if char in _BOLD_ONLY:
        return art(_BOLD_ONLY[char])
    return [
        "".join("x" if "x" in pair else "." for pair in zip(f".{row}", f"{row}.", strict=True))
        for row in art(_GLYPHS[char])
    ]
