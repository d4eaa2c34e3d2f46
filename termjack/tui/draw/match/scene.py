"""What a match puts on the screen: each player's place, the banner and the top bar."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termjack.engine.cards import HIDDEN
from termjack.engine.match import HANDS, KNOCKOUTS, STACK, MatchView, leaders
from termjack.engine.money import dollars
from termjack.game.animation import Keyframe
from termjack.game.scene import AT_RISK, LEADS, Header, Note, Place
from termjack.text import match as words
from termjack.tui.draw.seats.scene import SeatedScene, draw_seated
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.status import result_signs
from termjack.tui.draw.widgets.keys import Controls
from termjack.tui.draw.widgets.notes import Row
from termjack.tui.term.frame import Frame

_LONGEST_BAR = 3 * STACK // 2  # until a stack is larger


class MatchScene(NamedTuple):
    seen: MatchView  # as it now is; the keyframe may be some moves behind
    keyframe: Keyframe
    names: Sequence[str]
    faces: Sequence[str]
    controls: Controls
    messages: Sequence[Note]
    tag: str = ""
    stake: int = 0  # that the player is putting together
    winners: Sequence[int] = ()
    away: Sequence[int] = ()
    feed: Sequence[str] = ()
    clock: str = ""
    as_text: bool = False
    hi_lo: bool = False


def draw_match(frame: Frame, style: Style, scene: MatchScene) -> None:
    stacks = {seat: scene.keyframe.stacks[seat] for seat in scene.seen.order}
    seated = SeatedScene(
        keyframe=scene.keyframe,
        top_bar=_top_bar(scene, stacks, frame.width),
        controls=scene.controls,
        messages=scene.messages,
        places=[_place(scene, seat, stacks) for seat in range(len(scene.names))],
        banner=_banner(scene.seen),
        aside=words.what_is_coming(scene.seen),
        strip=_hands_to_come(style, scene),
        feed=scene.feed,
        clock=scene.clock,
        confetti=scene.keyframe.told and scene.seen.you in scene.winners,
        as_text=scene.as_text,
        hi_lo=scene.hi_lo,
    )
    draw_seated(frame, style, seated)


def _hand_is_told(scene: MatchScene) -> bool:
    return scene.keyframe.told and scene.seen.turn is None


def _top_bar(scene: MatchScene, stacks: Mapping[int, int], width: int) -> Header:
    seen, title = scene.seen, scene.seen.view.rules.title
    coming = words.what_is_coming(seen)
    name = words.hand_name(seen)
    leader = words.leader([each[: width // 5] for each in scene.names], stacks, seen.you)
    if len(name) + len(scene.tag) + len(leader) + 6 > width:
        name = name.replace("Hand ", "").replace(" of ", "/")
    notes = [f"{title}, {coming}", coming] if coming else [title]
    return Header(name, scene.tag, notes, figure=leader)


def _place(scene: MatchScene, seat: int, stacks: Mapping[int, int]) -> Place:
    keyframe, view = scene.keyframe, scene.keyframe.view
    seen = scene.seen._replace(view=view)
    hands, chips = seen.at(seat).hands, keyframe.stacks[seat]
    is_in = seat in seen.order
    goes = _hand_is_told(scene) and seat in seen.log[-1].out and seat not in scene.winners
    dealer_plays = len(view.dealer) > 1 and HIDDEN not in view.dealer
    net = seen.net_so_far(seat) if dealer_plays and is_in else None
    has_turn = keyframe.turn == seat
    sign, standing = _standing(scene, seat, stacks) if is_in and not goes else ("", ["out"])
    waiting = words.place_in_order(seen, seat) if is_in and not keyframe.bets[seat] else ""
    if seat in scene.away and is_in and not sign:
        standing, waiting = ["away"], waiting and "away"
    mood = 1 if keyframe.told and seat in scene.winners else net or 0
    return Place(
        name=scene.names[seat],
        face=_expression(scene.faces[seat], goes or not is_in, mood),
        is_you=seat == seen.you,
        has_turn=has_turn,
        is_out=goes or not is_in,
        figure=[dollars(chips), dollars(chips)[1:]],
        share=chips / max(_LONGEST_BAR, *stacks.values()),
        bet=scene.stake if seat == seen.you and scene.stake else keyframe.bets[seat],
        net=net,
        hands=hands,
        active=view.active if seat == seen.you and view.split and view.deciding else None,
        waiting=waiting,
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


def _hands_to_come(style: Style, scene: MatchScene) -> Row:
    """The player's results so far, and a dot for each hand left. A bar is a knock-out."""
    told = scene.seen.log[: scene.seen.hand - (not _hand_is_told(scene))]
    nets = [r.net_cents for played in told for r in played.seats if r.seat == scene.seen.you]
    strip: Row = [("Your hands ", style.quiet)]
    for hand in range(1, HANDS + 1):
        strip += result_signs(style, nets[hand - 1 : hand]) or [(".", style.quiet)]
        if hand in KNOCKOUTS:
            strip.append(("│", style.quiet))
    return strip if scene.seen.you < len(scene.names) else []
