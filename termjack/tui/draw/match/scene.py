"""The whole screen of a match, from one value that says all that is on it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termjack.engine.cards import HIDDEN
from termjack.engine.match import HANDS, KNOCKOUTS, STACK, MatchView, leaders
from termjack.engine.money import dollars
from termjack.game.match.stored import YOU
from termjack.text import match as words
from termjack.text import narration
from termjack.text.layout import face
from termjack.text.rulebook import lettering
from termjack.tui.draw.cards.sizes import Tier
from termjack.tui.draw.match.layout import in_columns, in_rows
from termjack.tui.draw.match.places import AT_RISK, LEADS, Place, draw_column, draw_line, line_parts
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.animation import Keyframe
from termjack.tui.draw.table.celebration import draw_sparkles, large_letters
from termjack.tui.draw.table.hands import card_look, draw_dealer
from termjack.tui.draw.table.layout import Layout
from termjack.tui.draw.table.scene import Controls, draw_controls
from termjack.tui.draw.table.status import draw_results
from termjack.tui.draw.widgets.keys import draw_footer
from termjack.tui.draw.widgets.messages import Message, draw_messages
from termjack.tui.draw.widgets.top_bar import TopBar, draw_top_bar
from termjack.tui.term.frame import Frame, Rect, Size, fitting

_LONGEST_BAR = 3 * STACK // 2  # until a stack is larger
_LETTER_ROWS = 4
_MARGIN = 18  # columns of a place, for each one that is kept clear at its sides


class MatchScene(NamedTuple):
    seen: MatchView  # as it now is; the keyframe may be some moves behind
    keyframe: Keyframe
    names: Sequence[str]
    faces: Sequence[str]
    controls: Controls
    messages: Sequence[Message]
    tag: str = ""
    stake: int = 0  # that the player is putting together
    winners: Sequence[int] = ()
    as_text: bool = False
    hi_lo: bool = False


def draw_match(frame: Frame, style: Style, scene: MatchScene) -> None:
    window, players = Size(frame.width, frame.height), len(scene.names)
    keyframe, view = scene.keyframe, scene.keyframe.view
    columns = None if scene.as_text else in_columns(window, players)
    layout = columns or in_rows(window, players)
    frame.fill(Rect(0, 0, *window), style.text)
    if columns and keyframe.told and YOU in scene.winners:
        felt = Rect(0, 1, frame.width, layout.messages.bottom - 1)
        draw_sparkles(frame, style, felt, 2, keyframe.celebration)
    stacks = _stacks_still_in(scene)
    draw_top_bar(frame, style, _top_bar(scene, stacks, frame.width))
    draw_controls(frame, style, layout, scene.controls, betting=True)
    if layout.status.height:
        _draw_hands_to_come(frame, style, layout.status, scene)
    (_draw_dealer if columns else _draw_dealers_line)(frame, style, layout, scene)
    area = layout.others
    for seat in range(players):
        place = _place(scene, seat, stacks)
        if columns:
            width = area.width // players
            margin = width // _MARGIN
            column = area._replace(x=area.x + seat * width + margin, width=width - 1 - 2 * margin)
            draw_column(frame, style, column, layout.tier, view, place)
        else:
            line = area._replace(y=area.y + seat * (area.height - 1) // (players - 1), height=1)
            draw_line(frame, style, line, view, place)
    if draw_messages(frame, style, layout.messages, scene.messages) and not columns:
        last_row = Rect(1, frame.height - 1, frame.width - 2, 1)  # the messages cover the rest
        draw_footer(frame, style, last_row, [*scene.controls.prompt, *scene.controls.extras])


def _hand_is_told(scene: MatchScene) -> bool:
    return scene.keyframe.told and scene.seen.turn is None


def _stacks_still_in(scene: MatchScene) -> dict[int, int]:
    return {seat: scene.keyframe.stacks[seat] for seat in scene.seen.order}


def _top_bar(scene: MatchScene, stacks: Mapping[int, int], width: int) -> TopBar:
    seen, title = scene.seen, scene.seen.view.rules.title
    coming = words.what_is_coming(seen)
    name = words.hand_name(seen)
    leader = words.leader(scene.names, stacks)
    if len(name) + len(scene.tag) + len(leader) + 6 > width:
        name = name.replace("Hand ", "").replace(" of ", "/")
    notes = [f"{title}, {coming}", coming] if coming else [title]
    return TopBar(name, scene.tag, notes, figure=leader)


def _place(scene: MatchScene, seat: int, stacks: Mapping[int, int]) -> Place:
    keyframe, view = scene.keyframe, scene.keyframe.view
    seen = scene.seen._replace(view=view)
    hands, chips = seen.at(seat).hands, keyframe.stacks[seat]
    is_in = seat in seen.order
    goes = _hand_is_told(scene) and seat in seen.log[-1].out
    dealer_plays = len(view.dealer) > 1 and HIDDEN not in view.dealer
    net = seen.net_so_far(seat) if dealer_plays and is_in else None
    has_turn = keyframe.turn == seat
    sign, standing = _standing(scene, seat, stacks) if is_in and not goes else ("", ["out"])
    return Place(
        name=scene.names[seat],
        face=_expression(scene.faces[seat], goes or not is_in, net or 0),
        is_you=seat == YOU,
        has_turn=has_turn,
        is_out=goes or not is_in,
        chips=chips,
        share=chips / max(_LONGEST_BAR, *stacks.values()),
        bet=scene.stake if seat == YOU and scene.stake else keyframe.bets[seat],
        net=net,
        hands=hands,
        active=view.active if seat == YOU and view.split and view.deciding else None,
        waiting=words.place_in_order(seen, seat) if is_in and not keyframe.bets[seat] else "",
        sign=AT_RISK if goes else sign,
        standing=["KNOCKED OUT", "OUT"] if goes else standing,
    )


def _standing(scene: MatchScene, seat: int, stacks: Mapping[int, int]) -> tuple[str, list[str]]:
    top, gap = leaders(stacks), dollars(max(stacks.values()) - stacks[seat])
    if scene.keyframe.told and seat in scene.winners:
        return LEADS, ["WINNER"]
    if len(top) == len(stacks):
        return "", [""]
    if seat in top:
        lead = dollars(words.lead(stacks))
        return LEADS, [f"leads by {lead}", f"{lead} ahead", "leads"] if len(top) == 1 else ["level"]
    if seat == words.at_risk(scene.seen, stacks, hand_is_over=_hand_is_told(scene)):
        return AT_RISK, ["would go out", "at risk"]
    return "", [f"{gap} behind", f"-{gap}"]


def _expression(usual: str, is_out: bool, net: int) -> str:
    eyes = "x_x" if is_out else "^_^" if net > 0 else ";_;" if net else usual[1:-1]
    return usual[0] + eyes + usual[-1]


def _banner(seen: MatchView) -> str:
    if seen.is_last:
        return words.hand_name(seen).upper()
    return "KNOCK-OUT" if seen.is_knockout else ""


def _draw_dealer(frame: Frame, style: Style, layout: Layout, scene: MatchScene) -> None:
    """Until the deal, his place has the hand's banner or the table's rules."""
    keyframe, area = scene.keyframe, layout.dealer
    if keyframe.view.dealer:
        draw_dealer(frame, style, layout, keyframe)
    elif (banner := _banner(scene.seen)) and area.height >= _LETTER_ROWS:
        shine = keyframe.celebration if keyframe.celebration < 1 else None
        letters = large_letters(style, banner, 2 if layout.dealer_tier is Tier.LARGE else 1, shine)
        if len(letters[0]) > frame.width:
            letters = large_letters(style, banner, 1, shine)
        y = area.y + (area.height - len(letters) + 1) // 2
        frame.paste((frame.width - len(letters[0])) // 2, y, letters)
        return
    else:
        lines = [banner] if banner else lettering(keyframe.view.rules)[: area.height - 1]
        for y, line in enumerate(lines, area.y + (area.height - len(lines) + 1) // 2):
            frame.centre(y, line, style.accent if banner else style.lettering)
    for y, count in enumerate(narration.brief_counts(keyframe.view) if scene.hi_lo else [], area.y):
        frame.put(1, y, count, style.quiet)


def _draw_dealers_line(frame: Frame, style: Style, layout: Layout, scene: MatchScene) -> None:
    view, line = scene.keyframe.view, layout.dealer
    if not view.dealer:
        banner = _banner(scene.seen)
        text = f" {' '.join(banner)} " if banner else words.what_is_coming(scene.seen)
        frame.centre(line.y, text, style.marked if banner else style.quiet)
        return
    frame.put(line.x + 1, line.y, "Dealer", style.quiet)
    total = narration.dealer_points(view)
    needed = sum(len(face(card)) + 1 for card in view.dealer) + len(total)
    x = max(line.x + len(" Dealer "), min(line_parts(line)[2], line.right - needed))
    gap = 1 if x + needed <= line.right else 0
    for card in view.dealer:
        x = frame.put(x, line.y, face(card), card_look(style, card)) + gap
    frame.put(x + 1 - gap, line.y, total, style.strong)
    if scene.hi_lo:
        count = fitting(line_parts(line)[2] - line.x - 9, narration.brief_counts(view)[0], "")
        frame.put(line.x + 8, line.y, count if len(view.dealer) < 5 else "", style.quiet)


def _draw_hands_to_come(frame: Frame, style: Style, area: Rect, scene: MatchScene) -> None:
    """The player's results so far, and a dot for each hand left. A bar is a knock-out."""
    told = scene.seen.log[: scene.seen.hand - (not _hand_is_told(scene))]
    nets = [r.net_cents for played in told for r in played.seats if r.seat == YOU]
    x = frame.put(area.x, area.y, "Your hands ", style.quiet)
    for hand in range(1, HANDS + 1):
        frame.put(x, area.y, ".", style.quiet)
        draw_results(frame, style, x, area.y, nets[hand - 1 : hand])
        x = frame.put(x + 1, area.y, "│" if hand in KNOCKOUTS else "", style.quiet)
