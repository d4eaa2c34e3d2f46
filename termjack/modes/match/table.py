"""A match's table, on the tour or among friends: its scene, and updates for everyone's moves."""

from collections.abc import Collection, Mapping, Sequence

from termjack.engine.cards import HIDDEN
from termjack.engine.match import HANDS, KNOCKOUTS, STACK, Length, Match, MatchView, leaders
from termjack.engine.money import dollars
from termjack.engine.seat import QUESTIONS
from termjack.game.animation import Keyframe, gleam
from termjack.game.base import Guide
from termjack.game.offers import ALL_IN, Offer
from termjack.game.scene import AT_RISK, LEADS, Header, LastRounds, Note, Place, TableScene, tone_of
from termjack.game.updates import Turns, Update, spoken
from termjack.modes.match import animation, words
from termjack.modes.match import spoken as aloud
from termjack.modes.match.turns import Acted, Lineup
from termjack.text import narration

_WELCOME_BACK = "Welcome back. Here is the match as you left it."
_HUMAN_FACE = "(._.)"
_LONGEST_BAR = 3 * STACK // 2  # until a stack is larger
_SHORT_NAME = 8


def guide_for(hands: Length = HANDS) -> Guide:
    first, second = KNOCKOUTS[hands]
    return Guide(
        "A match",
        "Everyone starts with $1,000 in chips, apart from the bankroll, and bets $10 to $500 in "
        f"turn. After hands {first} and {second} the smallest stack is out, while more than two "
        f"remain. The largest stack after hand {hands} wins, and a tie for it is played off.",
    )


def winners(match: Match) -> list[int]:
    return [seat for seat, place in match.places().items() if place == 1 and match.is_over]


def stack_histories(match: Match) -> list[list[int]]:
    """By seat: the stack at the start, and after each hand that it played."""
    histories = [[chips] for chips in match.stacks(0)]
    for hand in match.log:
        for result in hand.seats:
            histories[result.seat].append(histories[result.seat][-1] + result.net_cents)
    return histories


def hand_begun(
    lineup: Lineup, seen: MatchView, resumed: bool = False, tip: str = ""
) -> list[Update]:
    """The updates for a new hand, or for a player who has come back to one."""
    back = [Note(_WELCOME_BACK, optional=True)] if resumed else []
    said = spoken(*aloud.table(lineup, seen), words.warning(seen), tip)
    return [Turns(animation.opening(seen), is_new_hand=True), *back, said]


def turn_taken(lineup: Lineup, acted: Acted) -> list[Update]:
    seen, hello = acted.after, words.hello(lineup, acted)
    said = f"{words.action(lineup.names, acted)} {hello}".strip()
    keyframes = animation.keyframes(acted, said, is_speech=bool(hello or acted.unusual))
    if seen.you in winners(lineup.match):
        keyframes += gleam(animation.still(seen), times=2)
    return [
        Turns(keyframes, is_own=acted.seat == seen.you),
        *(Note(text, optional=True, typed="") for text in narration.notes(acted.moved)),
        spoken(*aloud.move(lineup, acted)),
    ]


def with_the_most_named(offers: Sequence[Offer]) -> list[Offer]:
    """Relabel All in, since the largest bet here is seldom the whole stack."""
    return [o._replace(label=dollars(o.cents)) if o.word == ALL_IN else o for o in offers]


def match_scene(
    lineup: Lineup,
    seen: MatchView,
    keyframe: Keyframe | None,
    tag: str,
    advice: Sequence[Note],
    away: Collection[int] = (),
) -> TableScene:
    """`advice` is for a hand in play."""
    shown, won = keyframe or animation.still(seen), winners(lineup.match)
    stacks = {seat: shown.stacks[seat] for seat in seen.order}
    is_told = shown.told and seen.turn is None
    headline, *notes = (
        _after_the_hand(lineup, seen) if seen.turn is None else [_headline(seen), *advice]
    )
    told = seen.log[: seen.hand - (not is_told)]
    nets = [result.net_cents for hand in told for result in hand.seats if result.seat == seen.you]
    has_seat = seen.you < len(lineup.names)
    banner = (
        words.hand_name(seen).upper() if seen.is_last else "KNOCK-OUT" if seen.is_knockout else ""
    )
    return TableScene(
        view=shown.view,
        header=_header(lineup.names, seen, stacks, tag),
        question=_question(seen),
        headline=headline,
        notes=[*notes[:1], Note(narration.house_rule(seen.view), optional=True), *notes[1:]],
        places=[
            _place(lineup, seen, shown, seat, seat in away) for seat in range(len(lineup.names))
        ],
        results=LastRounds(nets, "Your hands", seen.hands, KNOCKOUTS[seen.hands])
        if has_seat
        else LastRounds(),
        banner=banner,
        aside=words.what_is_coming(seen),
        confetti=shown.told and seen.you in won,
        spoken=lambda width: aloud.table(lineup, seen),
    )


def _header(names: Sequence[str], seen: MatchView, stacks: Mapping[int, int], tag: str) -> Header:
    title, coming, name = seen.view.rules.title, words.what_is_coming(seen), words.hand_name(seen)
    return Header(
        title=name,
        tag=tag,
        notes=[f"{title}, {coming}", coming] if coming else [title],
        figure=words.leader(names, stacks, seen.you),
        short_title=name.replace("Hand ", "").replace(" of ", "/"),
        short_figure=words.leader([each[:_SHORT_NAME] for each in names], stacks, seen.you),
    )


def _question(seen: MatchView) -> str:
    view, last = seen.view, seen.last_stake
    if seen.turn != seen.you:
        return ""
    if view.deciding:
        return narration.typed_question(view)
    again = f", or again for {dollars(last)}" if 0 < last <= view.most_stake else ""
    return f"You have {dollars(seen.chips[seen.you])}. Type your bet, {words.limits(seen)}{again}."


def _headline(seen: MatchView) -> Note:
    view = seen.view
    if view.may_bet:
        return Note(f"Your bet, {words.limits(seen)}", "marked")
    is_asked = view.phase in QUESTIONS and view.legal
    return Note(narration.question(view) if is_asked else "", "marked")


def _after_the_hand(lineup: Lineup, seen: MatchView) -> list[Note]:
    ending, departures = words.ending(lineup, seen), words.departures(lineup.names, seen)
    own = Note(words.own_result(seen), tone_of(seen.view.net) if seen.view.hands else "text")
    speaker = words.speaker(lineup, seen)
    said = Note(words.quoted(lineup, *speaker) if speaker else "", "quiet", optional=True)
    if ending or seen.log[-1].out:
        has_won = seen.you in winners(lineup.match)
        news = Note(ending or departures, "won" if has_won else "marked", grand=True)
        return [news, own._replace(tone="text", optional=True), said]
    standing = f"{departures} {words.standing(lineup.names, seen)}".strip()
    return [own, Note(standing, optional=True), said]


def _place(lineup: Lineup, now: MatchView, keyframe: Keyframe, seat: int, is_away: bool) -> Place:
    view, seen = keyframe.view, now._replace(view=keyframe.view)
    chips, is_in = keyframe.stacks[seat], seat in seen.order
    stacks = {each: keyframe.stacks[each] for each in seen.order}
    is_told = keyframe.told and seen.turn is None
    has_won = keyframe.told and seat in winners(lineup.match)
    goes = is_told and seat in seen.log[-1].out and not has_won
    dealer_plays = len(view.dealer) > 1 and HIDDEN not in view.dealer
    net = seen.net_so_far(seat) if dealer_plays and is_in else None

    sign, standing = _standing(now, seat, stacks, is_told) if is_in else ("", ["out"])
    if has_won or goes:
        sign, standing = (LEADS, ["WINNER"]) if has_won else (AT_RISK, ["KNOCKED OUT", "OUT"])
    waiting = words.place_in_order(seen, seat) if is_in and not keyframe.bets[seat] else ""
    if is_away and is_in and not sign:
        standing, waiting = ["away"], waiting and "away"
    face = rival.face if (rival := lineup.rivals.get(seat)) else _HUMAN_FACE
    mood = net or 0
    if is_told and lineup.match.is_over and lineup.match.hand == seen.hand:
        mood = 1 if has_won else -1
    return Place(
        name=lineup.names[seat],
        face=_expression(face, goes or not is_in, mood),
        is_you=seat == seen.you,
        has_turn=keyframe.turn == seat,
        is_out=goes or not is_in,
        figure=[dollars(chips), dollars(chips)[1:]],
        share=chips / max(_LONGEST_BAR, *stacks.values()),
        bet=keyframe.bets[seat],
        net=net,
        hands=seen.at(seat).hands,
        active=view.active if seat == seen.you and view.split and view.deciding else None,
        waiting=waiting,
        sign=sign,
        standing=standing,
    )


def _standing(
    seen: MatchView, seat: int, stacks: Mapping[int, int], is_told: bool
) -> tuple[str, list[str]]:
    top, gap = leaders(stacks), dollars(max(stacks.values()) - stacks[seat])
    if len(top) == len(stacks):
        return "", [""]
    if seat in top:
        lead = dollars(words.lead(stacks))
        return LEADS, [f"leads by {lead}", f"{lead} ahead", "leads"] if len(top) == 1 else ["level"]
    if seat == words.at_risk(seen, stacks, hand_is_over=is_told):
        return AT_RISK, ["would go out", "at risk"]
    return "", [f"{gap} behind", f"-{gap}"]


def _expression(usual: str, is_out: bool, net: int) -> str:
    eyes = "x_x" if is_out else "^_^" if net > 0 else ";_;" if net else usual[1:-1]
    return usual[0] + eyes + usual[-1]
