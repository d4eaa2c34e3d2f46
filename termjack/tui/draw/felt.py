"""Drawing the table: the rail, the felt and what is said, around a bet or a round."""

from random import Random
from typing import NamedTuple

from termjack import cells
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.view import View
from termjack.tui.draw.bar import Bar, bar_height, draw_bar
from termjack.tui.draw.hands import draw_round, fuss
from termjack.tui.term.frame import Frame, fitting
from termjack.words import narration
from termjack.words.rulebook import lettering, main_rules
from termjack.words.text import fold, meter

Message = tuple[str, str]  # text and role


class Scene(NamedTuple):
    view: View
    bar: Bar
    messages: list[Message]
    display: str
    tag: str = ""  # beside the title
    score: str = ""  # a drill's, which stands in for the money and the shoe
    stake: int | None = None  # while betting
    stake_text: str = ""
    hi_lo: bool = False
    sparkle: int = 0


def draw_table(frame: Frame, scene: Scene) -> None:
    bottom = frame.height - bar_height(frame, scene.bar)
    lines = [(line, role) for text, role in scene.messages for line in fold(text, frame.width - 2)]
    reserved = 2 if frame.height < 22 else 3
    tallest = 28 if scene.display == "cards" and scene.stake is None else 16
    margin = max(0, bottom - 2 - reserved - tallest) // 2  # keeps the words near the cards
    top, talk = 2 + margin, bottom - min(max(len(lines), reserved + margin), bottom - 4)
    frame.fill(2, bottom, "felt")
    if scene.stake is not None:
        _draw_betting(frame, scene.view, scene.stake, scene.stake_text, top, talk)
    else:
        if scene.sparkle and frame.wide and not scene.view.split:
            _draw_sparkles(frame, scene, top, talk)
        draw_round(frame, scene.view, scene.display, top, talk - top)
    for y, (line, role) in zip(range(talk, bottom), lines, strict=False):
        frame.centre(y, line, role)
    _draw_rail(frame, scene)
    draw_bar(frame, scene.bar)


def _draw_rail(frame: Frame, scene: Scene) -> None:
    view, rules, room = scene.view, scene.view.rules, frame.width - 3
    frame.fill(0, 2, "rail")
    money, tag = dollars(view.bankroll), f"  {scene.tag}" * bool(scene.tag)
    money = scene.score or fitting(
        room - cells.width(rules.title + tag), f"Bankroll {money}", money
    )
    title = cells.clip(rules.title, room - len(money + tag))
    frame.put(frame.put(1, 0, title, "rail-strong"), 0, tag, "rail")
    frame.right(0, money, "rail-strong")

    used = meter(view.shoe_used, 10) if frame.wide else f"{view.shoe_used:.0%}"
    shoe = "" if scene.score else f"Shoe {used}"
    if scene.hi_lo:
        shoe = narration.count_line(view, brief=True) + (f"  {shoe}" if frame.wide else f" {used}")
    headlines = main_rules(rules)
    without_decks = headlines[-1].rpartition(",")[0]
    frame.put(1, 1, fitting(room - len(shoe), *headlines, without_decks), "rail")
    frame.right(1, f" {shoe}", "rail")


def _draw_betting(frame: Frame, view: View, stake: int, text: str, top: int, bottom: int) -> None:
    rows = bottom - top
    printed = lettering(view.rules) if rows >= 12 else []
    tallest = min(rows - 2 - len(printed) * 2 - (rows >= 12), 8)
    base = top + (rows + len(printed) * 2 + tallest - 2) // 2
    for index, line in enumerate(printed):
        spaced = fitting(frame.width - 4, " ".join(line), line)
        frame.centre(base - tallest - 2 * (len(printed) - index) + 1, spaced, "felt-print")
    piles, left = [], stake // DOLLAR
    for colour, chip in sorted(enumerate(view.rules.chips), key=lambda chip: -chip[1]):
        count, left = divmod(left, chip)
        piles += [(f"chip{colour}", chip, count)] if count else []
    x = (frame.width - 9 * len(piles)) // 2 + 1 if frame.width >= 9 * len(piles) else frame.width
    for up, edge in enumerate([] if piles else ["└───────┘", "│       │", "┌───────┐"]):
        frame.centre(base - 1 - up, edge, "felt-print")
    for role, chip, count in piles:
        for level in range(min(count, tallest)):
            frame.put(x, base - 1 - level, f"│{chip:^5}│", role)
        x += 9
    frame.centre(base + (rows >= 8), f"Stake {text}", "gold")


def _draw_sparkles(frame: Frame, scene: Scene, top: int, bottom: int) -> None:
    """Stars down the sides of the felt, with randomness of their own."""
    random = Random(scene.sparkle)
    for _ in range(fuss(*scene.view.hands) ** 2 * frame.width // 10):
        x = random.randrange(1, frame.width // 5)
        x = random.choice([x, frame.width - 1 - x])
        frame.put(x, random.randrange(top, bottom), random.choice("*+."), "gold")
