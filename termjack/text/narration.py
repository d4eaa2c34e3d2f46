"""What is happening at the table, in sentences."""

from collections.abc import Sequence
from fractions import Fraction

from termjack.coach.counting import counts
from termjack.engine import events, legality
from termjack.engine.cards import HIDDEN, PIPS, Card
from termjack.engine.money import BUY_IN, dollars
from termjack.engine.moves import Move
from termjack.engine.rules import Rules, ratio
from termjack.engine.seat import Hand
from termjack.engine.steps import Moved
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.profile.open_profile import OpenProfile
from termjack.profile.waiting import waiting_games
from termjack.text.layout import NUMBERS, gained, listed, plural

REBOUGHT = f"You rebuy for {dollars(BUY_IN)}."
SHUFFLED = "The cards are shuffled."
COUNT_ASKED = "Running count?"
BROKE = f"You are broke. A rebuy brings {dollars(BUY_IN)}"
_PLURALS = {"match": "matches", "daily": "dailies"}


def total(rules: Rules, cards: Sequence[Card], dealer: bool = False) -> str:
    """The total of the cards that show."""
    points, soft = rules.score([card for card in cards if card != HIDDEN], dealer)
    return f"soft {points}" if soft else str(points)


def hand_total(view: View, hand: Hand) -> str:
    cards = hand.cards
    if natural := view.rules.natural(cards, hand.from_split):
        return natural.replace("-", " ")
    return total(view.rules, cards) + (" bust" if view.rules.score(cards)[0] > 21 else "")


def dealer_total(view: View) -> str:
    rules, cards = view.rules, view.dealer
    if not cards or (cards[0][0] == "A" and cards[1:] in ([], [HIDDEN])):
        return "ace" if cards else ""
    if len(cards) == 2 and HIDDEN not in cards and rules.is_dealer_blackjack(*cards):
        return "blackjack"
    return total(rules, cards, True) + (
        " bust" if HIDDEN not in cards and rules.score(cards, True)[0] > 21 else ""
    )


def points(view: View, hand: Hand) -> str:
    """Only the figure, for a screen that says the rest elsewhere."""
    if hand.outcome or view.rules.natural(hand.cards, hand.from_split):
        return str(view.rules.score(hand.cards)[0])
    return total(view.rules, hand.cards) if hand.cards else ""


def split_points(view: View, hand: Hand) -> str:
    """No headline tells of a split hand's bust."""
    return points(view, hand) + (" bust" if view.rules.score(hand.cards)[0] > 21 else "")


def dealer_points(view: View) -> str:
    if view.dealer[1:] in ([], [HIDDEN]):
        return dealer_total(view)
    if view.deciding:  # his hole card is face up
        return total(view.rules, view.dealer, dealer=True)
    return str(view.rules.score(view.dealer, dealer=True)[0])


def sentence(refusal: Refusal | str) -> str:
    return str(refusal) if str(refusal).endswith("?") else f"{refusal}."


def bad_table(fault: str) -> str:
    return sentence(fault[0].upper() + fault[1:])


def under_minimum(view: View, how: str) -> str:
    return f"You are under the {dollars(view.rules.least_stake)} minimum. {how} for a $1 table."


def question(view: View) -> str:
    who = f"Hand {view.active + 1}: " if view.split else ""
    if view.phase == "insurance":
        return f"{who}Insurance for {dollars(view.hand.insurance_cost)}?"
    if view.phase == "surrender":
        return f"{view.rules.spelt_out('surrender')} before the dealer peeks?"
    asked = listed([view.rules.spelt_out(move).lower() for move in view.legal], "or")
    return f"{who}{asked}?" if who else f"{asked.capitalize()}?"


def typed_question(view: View) -> str:
    how = {"insurance": " Type yes or no.", "surrender": " Type surrender, no, or your move."}
    return question(view) + how.get(view.phase, "")


def move_name(view: View, move: Move) -> str:
    if move is Move.DECLINE:
        return "Play on" if view.phase == "surrender" else "No insurance"
    return view.rules.spelt_out(move)


def house_rule(view: View) -> str:
    """The rule behind a total that looks like a bug, or behind a usual move that is missing."""
    rules = view.rules
    for hand in [view.hand] if view.phase == "play" else view.hands:
        pips = [PIPS[card] for card in hand.cards]
        if rules.low_aces and rules.score(hand.cards) != rules.score(hand.cards, dealer=True):
            return "House rule: two or more aces each count 1."
        if (
            sorted(pips) == [1, 10]
            and rules.blackjack_with == "face"
            and not rules.natural(hand.cards)
        ):
            return "House rule: a blackjack needs a J, Q or K."
    if rules.has_stakes and any(_is_spared(hand) for hand in view.hands):
        return "House rule: his blackjack takes only the opening stake."
    if not rules.dealer_blackjack and sorted(PIPS.get(card, 0) for card in view.dealer) == [1, 10]:
        return "House rule: the dealer has no blackjack, only 21."
    reason = _missing_move(view).removeprefix("This table has ")
    return f"House rule: {reason[0].lower()}{reason[1:]}." if reason else ""


def _missing_move(view: View) -> str:
    """Only for a hand that a player might think of doubling or splitting."""
    if view.phase != "play" or len(view.hand.cards) != 2:
        return ""
    rules, hand = view.rules, view.hand
    (total, is_soft), (first, second) = rules.score(hand.cards), map(PIPS.get, hand.cards)
    if first == second and (reason := legality.why_not_split(rules, hand, len(view.hands))):
        return reason
    if (total <= 19 if is_soft else 8 <= total <= 11) and first != second:
        return legality.why_not_double(rules, hand) or ""
    return ""


def _is_spared(hand: Hand) -> bool:
    """Whether it lost, but not all of its stake."""
    lost = hand.outcome in ("dealer-blackjack", "bust", "tie-lost")
    return lost and hand.net_cents > -hand.stake_cents


def payout(rules: Rules, hand: Hand) -> str:
    if hand.net_cents:
        return dollars(hand.net_cents, signed=True)
    return "Kept" if _is_spared(hand) else rules.word("push")


def result(view: View, hand: Hand) -> str:
    """What happened to a hand, and what it paid."""
    rules, push = view.rules, view.rules.word("push").lower()
    mine, his = rules.score(hand.cards)[0], rules.score(view.dealer, True)[0]
    odds = ratio(Fraction(hand.net_cents, hand.stake_cents))
    pays = "" if rules.dealer_has_own_cards else f" It pays {odds}."  # or a pipeline has its say
    won = f"{mine} beats {his}." if mine != his else f"Both have {mine}, and ties are yours."
    what = {
        "true-blackjack": f"True blackjack!{pays}",
        "blackjack": f"Blackjack!{pays}",
        "charlie": f"{NUMBERS[rules.charlie_cards].capitalize()}-card Charlie!{pays}",
        "win": f"Dealer busts with {his}." if his > 21 else won,
        "push": f"Both have {mine}: a {push}." if mine == his else f"Dealer's {his} is a {push}.",
        "blackjack-push": f"Both have blackjack: a {push}.",
        "tie-lost": f"Both have {mine}. House rule: the dealer wins ties.",
        "lose": f"Dealer's {his} beats {mine}.",
        "dealer-blackjack": "Dealer has blackjack.",
        "bust": f"Bust with {mine if mine > 21 else plural(len(hand.cards), 'card')}.",
        "surrender": "Surrendered.",
    }[hand.outcome or ""]
    if not rules.has_stakes:
        return f"{what} {_paid(hand.net_cents)}".strip()
    return f"{what} {_paid(hand.net_cents) or f'Your {dollars(hand.stake_cents)} comes back.'}"


def _paid(net: int) -> str:
    return f"You {'win' if net > 0 else 'lose'} {dollars(abs(net))}." if net else ""


def round_result(view: View) -> str:
    """The sum of a round that had several hands, or insurance."""
    nothing = "You break even." if view.rules.has_stakes else "You win nothing."
    return f"In all, {(_paid(view.net) or nothing).replace('You', 'you')}"


def split_result(view: View) -> str:
    """The line under split hands, each of which shows its own result."""
    his = view.rules.score(view.dealer, True)[0]
    return f"Dealer busts with {his}." if his > 21 else f"Dealer has {dealer_total(view)}."


def whole_result(view: View) -> str:
    """A finished round in one go."""
    parts = [split_result(view) if view.split else result(view, view.hand)]
    if view.insurance:
        parts.append(insurance_result(view.insurance_net))
    if view.split or view.insurance:
        parts.append(round_result(view))
    return " ".join(parts)


def notes(moved: Moved) -> list[str]:
    """What a move brought about that the cards do not show."""
    found = []
    if moved.had(events.Rebought):
        found.append(REBOUGHT)
    if moved.had(events.Shuffled) and shuffles_are_news(moved):
        found.append(SHUFFLED)
    if moved.had(events.InsuranceSettled) and moved.view.deciding:
        found.append(f"No blackjack. {insurance_result(moved.view.insurance_net)}")
    return found


def shuffles_are_news(moved: Moved) -> bool:
    return moved.view.rules.reshuffle != "always" or moved.move is Move.SHUFFLE


def insurance_result(net: int) -> str:
    return f"Insurance {'wins' if net > 0 else 'loses'} {dollars(abs(net))}."


def count_line(view: View) -> str:
    running, true = counts(view.unseen)
    return f"Running count {running:+}, true {true:+.1f}"


def brief_counts(view: View) -> list[str]:
    running, true = counts(view.unseen)
    return [f"RC {running:+}", f"TC {true:+.1f}"]


def farewell(profile: OpenProfile, shared_hand: bool = False) -> str:
    since_start, note = profile.since_start, ""
    if not profile.saving:
        note = " (not saved)"
    elif profile.save.table.is_open:
        note = ", with a hand waiting"
    elif shared_hand:
        note = ", with a shared hand in play"
    elif waiting := waiting_games(profile):
        note = f", with {listed([f'a {word}' for word in waiting])} waiting"
    tally, finished = since_start.career.overall, since_start.finished
    others = [plural(n, kind, _PLURALS.get(kind, "")) for kind, n in finished.items()]
    others += [f"{plural(n, 'hand')} of a {kind}" for kind, n in since_start.hands.items()]
    rounds, outcome = plural(tally.rounds, "round"), gained(tally.net_cents)
    played = f"{listed(others)} played" if others else f"{rounds} played, {outcome}"
    if others and tally.rounds:
        played += f", and {rounds} that {outcome}"
    return f"{played}. Bankroll {dollars(profile.save.seat.bankroll)}{note}."
