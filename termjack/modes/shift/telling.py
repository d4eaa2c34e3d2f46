"""What is said during an hour's hands, on the screen and in line mode."""

from termjack.coach.own_deck.values import move_values, standing
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import Move
from termjack.engine.view import View
from termjack.game.scene import Note, tone_of
from termjack.game.updates import Advice
from termjack.modes.shift import dashboard, words
from termjack.modes.shift.advice import draws, why_not_stand
from termjack.modes.shift.content import HANDS, Daemon
from termjack.modes.shift.night import Night
from termjack.profile.shifts import HOURS
from termjack.text import narration
from termjack.text import spoken as aloud
from termjack.text.layout import plural

FIRST_HOUR = (
    "Beat the daemon, and your $10 flows through your filters.",
    "Below is each card that you might draw, and what a win would then pay.",
    "A double takes just one more card, and pays twice as much.",
    "Only you draw from your deck, and it is shuffled just once an hour.",
    "A loss costs only the stake, so a large payout is worth a risk.",
    "The quota is due after this hand. What is left carries on.",
)


def doubling(view: View) -> str:
    if Move.DOUBLE not in view.legal:
        return ""
    ways = [(d.left * d.standing.wins, d.standing.pays) for d in draws(view, doubled=True)]
    if not (wins := sum(weight for weight, _ in ways)):
        return ""
    pays = round(sum(weight * cents for weight, cents in ways) / wins / DOLLAR) * DOLLAR
    return f"Double: {wins / len(view.unseen):.0%} for about {words.short(pays)}"


def notes(night: Night, view: View, tip: str) -> list[Note]:
    """The first is the headline."""
    daemon = night.daemon
    if view.deciding:
        return [Note(""), Note(tip, optional=True)]
    if not view.hands:
        rule = f"{words.title_of(daemon)}: {words.rule_of(daemon)}."
        return [
            Note(rule, "marked"),
            Note(words.fine_of(night.plan.level), "accent"),
            _says(daemon.hello),
            Note(_need(night), optional=True),
        ]
    result = Note(named(daemon, narration.whole_result(view)), tone_of(view.net))
    if night.hour_is_played:
        line = daemon.ends if night.won is False else daemon.loses
        return [result, Note(_need(night), "accent"), _says(line)]
    is_first_loss = view.net < 0 and sum(net < 0 for net in night.nets[-1]) == 1
    says = _says(daemon.wins if is_first_loss else "")
    odd = Note(narration.house_rule(view), optional=True)
    return [result, Note(_need(night), optional=True), odd, says]


def named(daemon: Daemon, sentence: str) -> str:
    """With his own name for the dealer."""
    name = daemon.name if " " in daemon.title else daemon.title
    return sentence.replace("Dealer", name).replace("House rule: the dealer", name)


def _says(line: str) -> Note:
    return Note(f'"{line}"' if line else "", "quiet", optional=True)


def _need(night: Night) -> str:
    gap, left = night.quota - night.money, HANDS - night.hand
    if gap > 0 and left:
        return f"{words.short(gap)} to go, in {plural(left, 'hand')}."
    if gap > 0:
        return f"You are {words.short(gap)} short of the quota."
    if left:
        return f"You pay {words.short(night.quota)} after {plural(left, 'more hand')}."
    if night.hour == HOURS - 1:
        return "The last quota is met!"
    return f"The quota is met, and {words.short(-gap)} carries on."


def changes(night: Night) -> list[str]:
    """What the daemon has done to the pipeline for this hand."""
    pipeline = night.table.rules.pipeline
    lines = [f"{stage.filter.name} is off." for stage in pipeline if stage.is_muted]
    order = " | ".join(stage.filter.name for stage in pipeline)
    return [*lines, f"Your pipeline is now {order}."] if night.house.turns else lines


def outlook(night: Night, view: View) -> list[str]:
    rules = night.table.rules
    if view.deciding:
        now = standing(view, view.hand)
        pays = f"A win pays {words.flow_text(rules, now.likeliest)}"
        stand = why_not_stand(view, view.hand) or f"{pays}. Chance if you stand: {now.wins:.0%}"
        twice = f" {doubling(view)}." if doubling(view) else ""
        return [f"{stand}.{twice}", dashboard.spoken_draws(view)]
    money = f"You have {dollars(night.money)}."
    return [
        *(f"Paid {words.flow_text(rules, win)}." for win, _ in rules.wins_in(view)),
        f"{money} {_need(night)}",
    ]


def whole_table(night: Night, view: View) -> list[str]:
    daemon, pipeline = night.daemon, night.table.rules.pipeline
    names = [stage.filter.name + (" (off)" if stage.is_muted else "") for stage in pipeline]
    money = f"You have {dollars(night.money)}, and the quota is {dollars(night.quota)}."
    return [
        f'{words.clock(night.hour)}. {words.title_of(daemon)}: "{daemon.hello}"',
        f"{words.rule_of(daemon)}. {words.fine_of(night.plan.level)}".strip(),
        f"Your pipeline: {' | '.join(names) or 'empty'}.",
        *([f"Hand {night.hand} of {HANDS}. {money}"] if view.deciding else []),
        *aloud.hands(view),
        *outlook(night, view),
    ]


def advice(view: View) -> Advice:
    best, reason, figures = words.hint(view, move_values(view))
    lead = f"{best.capitalize()}. {reason}"
    notes = [
        Note(lead, "accent"),
        Note("  ".join(figures), "quiet"),
    ]
    return Advice(notes, [f"Best: {lead}", f"On average: {', '.join(figures)}."])
