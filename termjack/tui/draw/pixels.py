"""Pictures in half blocks. A cell holds two pixels, one above the other, each near square."""

from collections.abc import Mapping, Sequence

from termjack.tui.term.frame import Cell, Look, Size, Sprite

Art = Sequence[str]  # a letter for each pixel's colour, and a dot for none
Colour = int | None


def art(text: str) -> list[str]:
    return text.split()


def mirrored(left_half: str) -> list[str]:
    """A picture from its left half and its middle column."""
    return [row + row[-2::-1] for row in art(left_half)]


def enlarged(picture: Art, times: int) -> list[str]:
    return ["".join(pixel * times for pixel in row) for row in picture for _ in range(times)]


class Canvas:
    """A grid of pixels, with text over it, that becomes a sprite."""

    def __init__(self, size: Size, ground: Look) -> None:
        """`size` is in cells. A pixel that is never painted shows the ground's paper."""
        self.width, self.height, self._ground = size.width, 2 * size.height, ground
        self._pixels: list[list[Colour]] = [[ground.paper] * self.width for _ in range(self.height)]
        self._text: dict[tuple[int, int], Cell] = {}

    def fill(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        for row in self._pixels[y : y + height]:
            row[x : x + width] = [colour] * width

    def paint(self, x: int, y: int, picture: Art, colours: Mapping[str, Colour]) -> None:
        for down, row in enumerate(picture):
            for across, letter in enumerate(row):
                if letter != ".":
                    self._pixels[y + down][x + across] = colours[letter]

    def paint_centred(self, picture: Art, colours: Mapping[str, Colour]) -> None:
        x, y = (self.width - len(picture[0])) // 2, (self.height - len(picture)) // 2
        self.paint(x, y, picture, colours)

    def write(self, x: int, row: int, text: str, look: Look) -> None:
        """Text takes whole cells."""
        for across, char in enumerate(text):
            self._text[row, x + across] = (char, look)

    def sprite(self) -> Sprite:
        def cell(upper: Colour, lower: Colour) -> Cell:
            """Many fonts leave a hairline above the upper half block, so it is the last resort."""
            if upper == lower:
                return " ", self._ground if upper == self._ground.paper else Look(upper, upper)
            return ("▀", Look(upper)) if lower is None else ("▄", Look(lower, upper))

        pairs = zip(self._pixels[::2], self._pixels[1::2], strict=True)
        return [
            [self._text.get((row, x)) or cell(uppers[x], lowers[x]) for x in range(self.width)]
            for row, (uppers, lowers) in enumerate(pairs)
        ]
