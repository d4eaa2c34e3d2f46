"""One of several players: as a column with cards and chips, or as a single line."""

from termjack import cells
from termjack.engine.money import dollars
from termjack.engine.seat import Hand
from termjack.engine.view import View
from termjack.game.animation import celebration_level
from termjack.game.scene import AT_RISK, LEADS, Place, tone_of
from termjack.text import narration
from termjack.text.layout import SUIT_SIGNS, face, rank
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.cards.fans import draw_fan, fan_for
from termjack.tui.draw.style import Style
from termjack.tui.draw.table import chips
from termjack.tui.draw.table.company_layout import BELOW_CARDS
from termjack.tui.draw.table.hands import card_look
from termjack.tui.draw.widgets.notes import Row
from termjack.tui.term.frame import Frame, Look, Rect, fitting

_WIDEST_BAR = 24
_CENTS_A_CHIP = 125_00  # of a pile's height
_NAME, _STACK, _BET = 8, 8, 6  # columns of a line, at the least
_ROOMY_LINE = 64


def _name_look(style: Style, place: Place) -> Look:
    if place.has_turn:
        return style.marked
    return style.quiet if place.is_out else style.accent if place.is_you else style.strong


def _standing_look(style: Style, place: Place) -> Look:
    return {LEADS: style.won, AT_RISK: style.lost}.get(place.sign, style.quiet)


def _money(style: Style, view: View, place: Place) -> tuple[str, Look]:
    """All that is at stake, and then what comes of it."""
    if place.net is not None:
        settled = all(hand.outcome for hand in place.hands)
        look = style.gain if place.net > 0 else style.loss if place.net else style.quiet
        text = dollars(place.net, signed=True) if place.net else view.rules.word("push")
        return f" {text} ", getattr(style, tone_of(place.net)) if settled else look
    stake = sum(hand.stake_cents for hand in place.hands) or place.bet
    if not stake:
        return "", style.text
    text, look = chips.tag(style, view.rules, stake)
    doubled = len(place.hands) == 1 and stake == 2 * place.bet
    return f" {dollars(place.bet)}x2 " if doubled else text, look


def _total(view: View, hand: Hand) -> str:
    if hand.surrendered:
        return "surr."
    if view.rules.natural(hand.cards, hand.from_split):
        return "BJ"
    return "bust" if view.rules.score(hand.cards)[0] > 21 else narration.points(view, hand)


def _width(row: Row) -> int:
    return sum(len(text) for text, _ in row)


def _put(frame: Frame, x: int, y: int, row: Row) -> None:
    for text, look in row:
        x = frame.put(x, y, text, look)


def _put_centred(frame: Frame, area: Rect, y: int, row: Row) -> None:
    _put(frame, area.centred(_width(row)), y, row)


def _hand_as_text(style: Style, view: View, hand: Hand, active: bool, width: int) -> Row:
    """Its total, and as much of its cards as fits."""
    total: Row = [(_total(view, hand), style.marked if active else style.strong)]
    space = (" ", style.text)
    faces = [(face(card), card_look(style, card)) for card in hand.cards]
    ranks = [(rank(card), card_look(style, card)) for card in hand.cards]
    wordings = [
        [*(part for card in faces for part in (card, space)), *total],
        [*faces, space, *total],
        [*(part for card in ranks for part in (card, space)), *total],
        [*ranks, space, *total],
    ]
    return next((row for row in wordings if _width(row) <= width), total)


def draw_column(
    frame: Frame, style: Style, area: Rect, tier: Tier, view: View, place: Place
) -> None:
    cards = area._replace(height=area.height - BELOW_CARDS)
    y, money = cards.bottom, _money(style, view, place)
    if any(hand.cards for hand in place.hands):
        _draw_hands(frame, style, cards, tier, view, place)
        total = f" {_total(view, place.hands[0])} " if len(place.hands) == 1 else ""
        total = total if len(total + money[0]) <= area.width else total.replace("soft ", "s")
        _put_centred(frame, area, y, [(total, style.neutral), money])
    elif place.bet:
        _draw_bet(frame, style, cards._replace(height=cards.height + 1), tier, view, place.bet)
    else:
        frame.put_centred(area, cards.bottom - 1, place.waiting, style.quiet)
    who = cells.clip(f"{place.face} {place.name}".strip(), area.width - 1)
    name = f"{'►' if place.has_turn else ' '}{who} "
    frame.put_centred(area, y + 1, name, _name_look(style, place))
    frame.put_centred(
        area,
        y + 2,
        fitting(area.width, *place.figure),
        _name_look(style, place._replace(has_turn=False)),
    )
    if place.share is None:
        frame.put_centred(area, y + 3, fitting(area.width, *place.state), style.quiet)
    elif not place.is_out:
        width = min(area.width - 2, _WIDEST_BAR)
        filled, empty = "=." if style.deck == "ascii" else "▀·"
        full = max(1, round(place.share * width))
        look = style.accent if place.is_you else style.quiet
        _put_centred(
            frame, area, y + 3, [(filled * full, look), (empty * (width - full), style.lettering)]
        )
    signed = [f"{place.sign} {text}".strip() for text in place.standing]
    standing = fitting(area.width, *(each for text in signed for each in (f" {text} ", text)))
    frame.put_centred(area, y + 4, standing, _standing_look(style, place))


def _draw_bet(frame: Frame, style: Style, area: Rect, tier: Tier, view: View, cents: int) -> None:
    disc = (chips.SMALL_DISC, chips.DISC, chips.DISC, chips.LARGE_DISC)[tier]
    width, rows = chips.disc_size(style, disc)
    tallest = min(area.height - rows, 1 + cents // _CENTS_A_CHIP)
    pile = chips.pile(
        style, chips.one_pile(view.rules, cents, max(tallest, 1)), disc, dollars(cents)
    )
    frame.paste(area.centred(width), area.bottom - len(pile), pile)
    if len(dollars(cents)) > chips.label_room(style, disc):
        frame.put_centred(area, area.bottom - 1, dollars(cents), style.neutral)


def _draw_hands(
    frame: Frame, style: Style, area: Rect, tier: Tier, view: View, place: Place
) -> None:
    """Split hands lie side by side if they can, and otherwise one above another."""
    hands, split = place.hands, len(place.hands) > 1
    width = (area.width + 1) // len(hands)
    fans = [fan_for(style, tier, len(hand.cards), width - 1) for hand in hands]
    if all(fans):
        for index, (hand, fan) in enumerate(zip(hands, filter(None, fans), strict=True)):
            part = area._replace(x=area.x + index * width, width=width - 1)
            x, y = part.centred(fan.width(len(hand.cards))), area.bottom - fan.card.height
            draw_fan(
                frame, style, x, y, hand.cards, fan, "lucky" if celebration_level(hand) else "plain"
            )
            if split:
                look = style.marked if index == place.active else style.neutral
                mark = "►" if index == place.active else " "
                frame.put_centred(part, area.bottom - 1, f"{mark}{_total(view, hand)} ", look)
    elif not split and 2 * len(hands[0].cards) <= area.width:
        _draw_tiles(frame, style, area._replace(y=area.bottom - 2), hands[0])
    elif 3 * len(hands) - 1 <= area.height and all(
        2 * len(h.cards) <= area.width - 6 for h in hands
    ):
        for index, hand in enumerate(hands):
            y, active = area.bottom - 3 * (len(hands) - index), index == place.active
            _draw_tiles(frame, style, Rect(area.x + 5, y + 1, area.width - 5, 2), hand)
            total = f"{'►' if active else ''}{_total(view, hand).replace('soft ', 's')}"
            frame.put_before(area.x + 4, y + 1, total, style.marked if active else style.strong)
    else:
        first = max(0, min(place.active or 0, len(hands) - area.height))
        shown = list(enumerate(hands))[first : first + area.height]
        for y, (index, hand) in enumerate(shown, area.bottom - len(shown)):
            active = index == place.active
            row = _hand_as_text(style, view, hand, active, area.width - 1)
            _put(frame, area.x, y, [("►" if active else " ", style.accent), *row])


def _draw_tiles(frame: Frame, style: Style, area: Rect, hand: Hand) -> None:
    """Small cards, with the rank above the suit."""
    step = max(2, min(4, (area.width + 1) // max(len(hand.cards), 1)))
    size = max(2, step - 1)
    for index, card in enumerate(hand.cards):
        look, x = card_look(style, card), area.x + index * step
        frame.put(x, area.y, rank(card).ljust(size), look)
        frame.put(x, area.y + 1, SUIT_SIGNS[card[1]].rjust(size), look)


def line_parts(line: Rect) -> tuple[int, int, int]:
    """The columns at which the stack ends, the bet ends and the cards start."""
    more = 6 if line.width >= _ROOMY_LINE else 0
    stack = line.x + _NAME + _STACK + more + more // 2
    return stack, stack + _BET + more // 2, stack + _BET + more // 2 + 1


def draw_line(frame: Frame, style: Style, line: Rect, view: View, place: Place) -> None:
    stack_end, bet_end, x = line_parts(line)
    roomy, y = line.width >= _ROOMY_LINE, line.y
    stack = fitting(_STACK + 3 * roomy, *place.figure)
    name = f"{place.face} {place.name}".strip() if roomy else place.name
    name = cells.clip(name, stack_end - line.x - len(stack) - 3)
    frame.put(line.x, y, f"{'►' if place.has_turn else ' '}{name}", _name_look(style, place))
    start = frame.put_before(stack_end, y, stack, style.quiet if place.is_out else style.text)
    frame.put_before(start, y, place.sign, _standing_look(style, place))
    text, look = _money(style, view, place)
    bare = text.strip().replace(",", "")
    text = fitting(bet_end - stack_end - 1, text, bare, bare.replace("$", "").removesuffix(".50"))
    frame.put_before(bet_end, y, text, look)
    row = _hands_in_a_line(style, view, place, line.right - x) or [(place.waiting, style.quiet)]
    _put(frame, x, y, row)
    standing = fitting(line.right - x - _width(row) - 2, *place.standing, "")
    if roomy or place.is_out:
        frame.put_before(line.right, y, standing, _standing_look(style, place))


def _hands_in_a_line(style: Style, view: View, place: Place, width: int) -> Row:
    """Where the room is short, split hands keep their totals, and the one in play its cards."""
    hands = [hand for hand in place.hands if hand.cards]
    row: Row = []
    for index, hand in enumerate(hands):
        room = (width + 1) // len(hands) - 1
        if place.active is not None:
            others = sum(len(_total(view, each)) + 1 for each in hands if each is not hand)
            room = width - others if index == place.active else 0
        if index:
            row.append(("│", style.quiet))
        row += _hand_as_text(style, view, hand, index == place.active, room)
    return row
