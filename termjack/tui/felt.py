"""Drawing the table. The layout steps down with the room, to a line for each hand."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from termjack.engine.cards import HIDDEN, Card
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.round import Hand, View
from termjack.tui.bar import Bar, bar_height, draw_bar
from termjack.tui.cardart import LARGE, MEDIUM, SMALL, Size, draw_hand, ink
from termjack.tui.frame import Frame, fitting
from termjack.words import narration
from termjack.words.rulebook import lettering, main_rules
from termjack.words.text import face, faces, fold, meter, rank

Message = tuple[str, str]  # text and role
FANFARES = {"charlie": 1, "blackjack": 1, "true-blackjack": 2}  # how much of a fuss


class Scene(NamedTuple):
    view: View
    bar: Bar
    messages: list[Message]
    display: str
    tag: str = ""  # beside the title
    score: str = ""  # a drill's, which stands in for the money and the shoe
    stake: int | None = None  # while betting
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
        _draw_betting(frame, scene.view, scene.stake, top, talk)
    else:
        _draw_round(frame, scene, top, talk)
    for y, (line, role) in zip(range(talk, bottom), lines, strict=False):
        frame.centre(y, line, role)
    _draw_rail(frame, scene)
    draw_bar(frame, scene.bar)


def _draw_rail(frame: Frame, scene: Scene) -> None:
    view, rules, room = scene.view, scene.view.rules, frame.width - 3
    frame.fill(0, 2, "rail")
    money = dollars(view.bankroll)
    money = scene.score or fitting(
        room - len(rules.title + scene.tag) - 2, f"Bankroll {money}", money
    )
    title = rules.title[: max(0, room - len(money) - len(scene.tag) - 2 * bool(scene.tag))]
    frame.put(frame.put(1, 0, title, "rail-strong") + 2 * bool(title), 0, scene.tag, "rail")
    frame.right(0, money, "rail-strong")
    wide = frame.wide
    shoe = f"Shoe {meter(view.shoe_used, 10)}" if wide else f"Shoe {view.shoe_used:.0%}"
    if scene.hi_lo:
        shoe = f"{narration.count_line(view, brief=True)} {' ' + shoe if wide else shoe.split()[1]}"
    shoe = "" if scene.score else shoe
    frame.put(
        1,
        1,
        fitting(room - len(shoe), *main_rules(rules), main_rules(rules)[-1].rpartition(",")[0]),
        "rail",
    )
    frame.right(1, " " + shoe, "rail")


def _draw_betting(frame: Frame, view: View, stake: int, top: int, bottom: int) -> None:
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
    for up, edge in enumerate([] if piles else ["╰───────╯", "│       │", "╭───────╮"]):
        frame.centre(base - 1 - up, edge, "felt-print")
    for role, chip, count in piles:
        for level in range(min(count, tallest)):
            frame.put(x, base - 1 - level, f"│{chip:^5}│", role)
        x += 9
    frame.centre(base + (rows >= 8), f"Stake {dollars(stake)}", "gold")


def _draw_round(frame: Frame, scene: Scene, top: int, bottom: int) -> None:
    view, rows = scene.view, bottom - top
    column = min((frame.width - 2) // len(view.hands), 48 if view.split else frame.width)
    longest = max(len(view.dealer), *(len(hand.cards) for hand in view.hands))
    if scene.sparkle:
        _draw_sparkles(frame, scene, top, bottom)
    if scene.display == "cards":
        for size in (LARGE, MEDIUM, SMALL):
            across = max(2 * size.width + 1, 14, 3 * -(-longest // size.height) + 1)
            if rows >= 2 * size.height + 3 and column >= across:
                _draw_cards(frame, view, size, column, top, rows, bool(scene.score))
                return
        if (
            rows >= 2 * SMALL.height
            and not view.split
            and SMALL.fan(longest, 3) <= frame.width - 13
        ):
            _draw_small_cards(frame, view, top + (rows - 6) // 2, bool(scene.score))
            return
    _draw_lines(frame, view, top, rows, bool(scene.score))


def _is_active(view: View, index: int) -> bool:
    return view.split and view.phase != "bet" and index == view.active


def _tint(view: View, index: int) -> str:
    if view.hands[index].outcome in FANFARES:
        return "-lucky"
    return "-idle" if view.split and view.phase != "bet" and index != view.active else ""


def tone(net: int) -> str:
    return "won" if net > 0 else "lost" if net < 0 else "felt-strong"


def _payout(view: View, hand: Hand, room: int) -> str:
    if not hand.outcome:
        return ""
    verdict, net = narration.verdict(view.rules, hand), dollars(hand.net_cents, signed=True)
    if not hand.net_cents:
        return fitting(room, verdict, net)
    stars = "* " * FANFARES.get(hand.outcome, 0) * 2
    banner = f"{stars}{verdict.upper() if stars else verdict} {net}{stars[::-1]}"
    return fitting(room, banner, f"{verdict} {net}", net, verdict)


def _draw_cards(
    frame: Frame, view: View, size: Size, column: int, top: int, rows: int, drill: bool
) -> None:
    gap = min((spare := rows - 2 * size.height - 3) - spare // 3, 7 if size == LARGE else 3)
    y = top + (spare - gap + 1) // 2
    middle = (frame.width - size.fan(2, size.width + 1)) // 2
    frame.put(middle, y, f"Dealer  {narration.dealer_total(view)}", "felt")
    draw_hand(frame, 1, frame.width - 2, y + 1, view.dealer, size)
    y += 1 + size.height + gap
    if gap >= 3:
        printed = lettering(view.rules)
        frame.centre(
            y - 1 - gap // 2,
            fitting(frame.width - 2, "  ·  ".join(printed), printed[0]),
            "felt-print",
        )
    for index, hand in enumerate(view.hands):
        left = (frame.width - column * len(view.hands)) // 2 + column * index
        draw_hand(frame, left, column - view.split, y, hand.cards, size, _tint(view, index))
        total, stake = narration.hand_total(view, hand), "" if drill else dollars(hand.stake_cents)
        active, payout = _is_active(view, index), _payout(view, hand, column - 1)
        if view.split:
            mark, inline = "► " * active, column >= 25 + len(stake)
            full = f"{mark}Hand {index + 1}  {total}" + f"  {stake}" * inline
            text = fitting(column - 1, full, mark + total)
            x = left + (column - len(text)) // 2
            frame.put(x, y + size.height, text, "chosen" if active else "felt")
            payout = payout or ("" if inline else stake)
        else:
            frame.put(
                middle, y + size.height, f"You  {total}" + f"  ·  {stake}" * bool(stake), "felt"
            )
        role = "gold" if hand.outcome in FANFARES else tone(hand.net_cents)
        frame.put(left + (column - len(payout)) // 2, y + size.height + 1, payout, role)


def _draw_small_cards(frame: Frame, view: View, y: int, drill: bool) -> None:
    hand, left = view.hands[0], max(1, frame.width // 2 - 19)
    labels = ["Dealer", narration.dealer_total(view), ""]
    labels += ["You", narration.hand_total(view, hand), "" if drill else dollars(hand.stake_cents)]
    indent = left + max(10, *map(len, labels)) + 1
    if SMALL.fan(max(len(view.dealer), len(hand.cards)), 3) > frame.width - 1 - indent:
        _draw_lines(frame, view, y, len(labels), drill)
        return
    for down, text in enumerate(labels):
        frame.put(left, y + down, text, "felt-strong" if down % 3 == 1 else "felt")
    room = frame.width - 1 - indent
    draw_hand(frame, indent, room, y, view.dealer, SMALL, centred=False)
    draw_hand(frame, indent, room, y + 3, hand.cards, SMALL, _tint(view, 0), centred=False)


def _draw_lines(frame: Frame, view: View, top: int, rows: int, drill: bool) -> None:
    """The text display: the dealer, and then a line for each hand that there is room for."""
    wide, spacing = frame.wide, 2 if rows > 2 * len(view.hands) + 1 else 1
    first = max(0, min(view.active, len(view.hands) - rows + 1))
    shown = list(enumerate(view.hands))[first : first + rows - 1]
    y = top + (rows - spacing * len(shown) - 1) // 2
    x = max(1, frame.width // 2 - (28 if wide else 19))
    _draw_line(
        frame,
        x,
        y,
        "  Dealer" if wide else "Dealer",
        view.dealer,
        [narration.dealer_total(view)],
        "felt",
    )
    for index, hand in shown:
        y += spacing
        mark = "►" if _is_active(view, index) else " "
        name = f"Hand {index + 1}" if view.split else "You"
        name = f"{mark} {name}" if wide else f"{mark} {index + 1}" if view.split else name
        money = [dollars(hand.stake_cents)] * (not drill and (wide or not hand.outcome))
        total = narration.hand_total(view, hand)
        net = dollars(hand.net_cents, signed=True) if hand.net_cents else "tie"
        payout = _payout(view, hand, 24) if wide else net * bool(hand.outcome)
        notes = [total.ljust(8 * wide), *money, payout]
        role = (
            tone(hand.net_cents) if hand.outcome else "gold" if _is_active(view, index) else "felt"
        )
        _draw_line(frame, x, y, name, hand.cards, notes, role)


def _draw_line(
    frame: Frame, x: int, y: int, name: str, cards: Sequence[Card], notes: list[str], role: str
) -> None:
    """One hand. When it runs short of room it drops the suits, and then its last notes."""
    wide = frame.wide
    frame.put(x, y, name, role)
    x += 10 if wide else 7
    note = ("  " if wide else " ").join(filter(None, notes))
    room = frame.width - 1 - x
    suits = len(faces(cards)) + 1 + len(note) <= room
    column = x + (20 if wide else 14)
    for card in cards:
        text = face(card) if suits or card == HIDDEN else rank(card)
        x = frame.put(x, y, text, "back-mark" if card == HIDDEN else ink(card)) + 1
    note = fitting(frame.width - x, note, " ".join(notes[:2]), notes[0])
    frame.put(max(x, min(column, frame.width - 1 - len(note))), y, note, role)


def _draw_sparkles(frame: Frame, scene: Scene, top: int, bottom: int) -> None:
    """Stars on the empty felt, with randomness of their own."""
    random = Random(scene.sparkle)
    fuss = max(FANFARES.get(hand.outcome or "", 0) for hand in scene.view.hands)
    for _ in range(fuss * fuss * frame.width // 10 * (not scene.view.split)):
        x = random.randrange(1, frame.width // 5)
        x = random.choice([x, frame.width - 1 - x])
        if frame.wide:
            frame.put(x, random.randrange(top, bottom), random.choice("*+."), "gold")
