"""What is said during a match."""

from collections.abc import Mapping, Sequence

from termjack.engine.match import (
    MatchView,
    is_knockout,
    leaders,
    smallest,
)
from termjack.engine.money import dollars
from termjack.engine.moves import Bet, Move
from termjack.modes.match.turns import Acted, Lineup
from termjack.text import narration
from termjack.text.layout import listed

PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 5: "5th"}
_WORTH_A_WORD = 100_00  # cents won or lost
_VERBS = {
    Move.HIT: "hits",
    Move.STAND: "stands",
    Move.DOUBLE: "doubles",
    Move.SPLIT: "splits",
    Move.SURRENDER: "surrenders",
    Move.INSURE: "takes insurance",
    Move.DECLINE: "declines insurance",
}
_WHAT_COUNTS = "You all play the dealer, but it is each other's chips that count."


def stacks_in(seen: MatchView) -> dict[int, int]:
    """Those of this hand's players, with its result once that is settled."""
    return {seat: seen.chips[seat] + (seen.at(seat).net or 0) for seat in seen.order}


def hand_name(seen: MatchView) -> str:
    if seen.hand > seen.hands:
        return "Tie-break"
    return "Last hand" if seen.is_last else f"Hand {seen.hand} of {seen.hands}"


def limits(seen: MatchView) -> str:
    return f"{dollars(seen.view.rules.least_stake)} to {dollars(seen.view.most_stake)}"


def what_is_coming(seen: MatchView) -> str:
    if seen.is_knockout:
        return "knock-out hand"
    hands = range(seen.hand + 1, seen.hands)
    later = [hand for hand in hands if is_knockout(hand, seen.hands, len(seen.order))]
    return f"knock-out after {later[0]}" if later else ""


def at_risk(seen: MatchView, stacks: Mapping[int, int], hand_is_over: bool) -> int | None:
    """Who would go out, if the next knock-out were now."""
    just_settled = hand_is_over and (seen.is_knockout or seen.log[-1].out)
    return smallest(stacks) if what_is_coming(seen) and not just_settled else None


def place_in_order(seen: MatchView, seat: int) -> str:
    place = seen.order.index(seat) + 1
    return f"bets {'last' if place == len(seen.order) else PLACES[place]}"


def lead(stacks: Mapping[int, int]) -> int:
    first, second = sorted(stacks.values(), reverse=True)[:2]
    return first - second


def leader(names: Sequence[str], stacks: Mapping[int, int], you: int) -> str:
    first, *others = leaders(stacks)
    if others:
        return "All level" if len(others) + 1 == len(stacks) else "Level at the top"
    return f"{names[first]} lead{'' if first == you else 's'} by {dollars(lead(stacks))}"


def standing(names: Sequence[str], seen: MatchView) -> str:
    stacks = stacks_in(seen)
    top = leaders(stacks)
    if seen.you in top and 1 < len(top) < len(stacks):
        return "You share the lead."
    if seen.you in top or seen.you not in stacks:
        return f"{leader(names, stacks, seen.you)}."
    who = listed([names[seat] for seat in top])
    return f"You are {dollars(stacks[top[0]] - stacks[seen.you])} behind {who}."


def action(names: Sequence[str], acted: Acted) -> str:
    """Another player's."""
    move = acted.moved.move
    assert move
    what = f"bets {dollars(move.cents)}" if isinstance(move, Bet) else _VERBS[move]
    why = ": the stacks call for it" if acted.unusual else ""
    return f"{names[acted.seat]} {what}{why}."


def hello(playing: Lineup, acted: Acted) -> str:
    """With a rival's first bet."""
    is_first = acted.after.hand == 1 and isinstance(acted.moved.move, Bet)
    rival = playing.rivals.get(acted.seat)
    return f'"{rival.hello}"' if is_first and rival else ""


def own_result(seen: MatchView) -> str:
    view = seen.view
    return narration.whole_result(view) if view.hands else narration.split_result(view)


def together(names: Sequence[str], seats: Sequence[int], you: int) -> str:
    """With the player first."""
    return listed([names[seat] for seat in sorted(seats, key=lambda seat: seat != you)])


def departures(names: Sequence[str], seen: MatchView) -> str:
    """After a hand."""
    out, stacks = seen.log[-1].out, stacks_in(seen)
    if not out:
        return "The smallest stacks are level, so nobody goes out." if seen.is_knockout else ""
    who = together(names, out, seen.you)
    verb = "is" if len(out) == 1 and out != [seen.you] else "are"
    if all(stacks[seat] < seen.view.rules.least_stake for seat in out):
        return f"{who} {verb} out of chips."
    return f"{who} {verb} knocked out."


def ending(playing: Lineup, seen: MatchView) -> str:
    """After a hand that ends the match, or that should have."""
    match, stacks = playing.match, stacks_in(seen)
    top = leaders(stacks)
    who = together(playing.names, top, seen.you)
    if not (match.is_over and match.hand == seen.hand):
        return f"{who} are level, and play on." if seen.is_last else ""
    if len(top) > 1:
        return f"{who} share the match."
    return f"{who} {'win' if top == [seen.you] else 'wins'} the match by {dollars(lead(stacks))}!"


def speaker(playing: Lineup, seen: MatchView) -> tuple[int, str] | None:
    """After a hand. A rival says each of its lines once in a match."""
    *earlier, now = (_would_speak(playing, hand) for hand in range(1, len(seen.log) + 1))
    return None if now in earlier else now


def _would_speak(playing: Lineup, hand: int) -> tuple[int, str] | None:
    """The best rival at the end, one who is out, or the one with most to tell."""
    match, played = playing.match, playing.match.log[hand - 1]
    results = [result for result in played.seats if result.seat in playing.rivals]
    if not results:
        return None
    if match.is_over and match.hand == hand:
        best = max(sorted(result.seat for result in results), key=match.stacks().__getitem__)
        rival = playing.rivals[best]
        return best, rival.champion if match.places()[best] == 1 else rival.out
    for seat in playing.rivals.keys() & played.out:
        return seat, playing.rivals[seat].out
    swing, won, seat = max((abs(r.net_cents), r.net_cents > 0, r.seat) for r in results)
    if swing < _WORTH_A_WORD or (
        hand % 2 and swing < 3 * _WORTH_A_WORD
    ):  # a remark on every hand would be tiresome
        return None
    return seat, playing.rivals[seat].won if won else playing.rivals[seat].lost


def quoted(playing: Lineup, seat: int, line: str) -> str:
    return f'{playing.names[seat]}: "{line}"'


def warning(seen: MatchView) -> str:
    """Before a bet that matters most."""
    if seen.is_last:
        return "Largest stack after this hand wins."
    return "Smallest stack after this hand is out." if seen.is_knockout else ""


def tip(seen: MatchView, hint: str) -> str:
    """For a first match. `hint` says how to ask for one."""
    if seen.you not in seen.order:
        return ""
    if seen.view.phase != "bet":
        first_move = seen.hand == 1 and len(seen.view.hand.cards) == 2
        return _WHAT_COUNTS if first_move else ""
    return {
        1: f"Have the most chips after {seen.hands} hands.",
        2: "You take turns to bet first. It pays to bet last.",
        3: f"To gain ground, bet differently. Unsure? {hint} for each bet's chance.",
        4: "Each rival has a habit. Watch what they bet.",
        seen.hands - 1: "Two hands left. When ahead, match their bets; when behind, do not.",
    }.get(seen.hand, "")


def percent(chance: float, exact: bool = False) -> str:
    if exact:
        return f"{chance:.1%}".replace(".0%", "%")
    return f"about\xa0{min(max(chance, 0.01 * (chance > 1e-9)), 0.99):.0%}"
