"""What is said of a night: its hours, payouts and hints."""

from collections.abc import Mapping, Sequence

from termjack.coach.own_deck.values import standing
from termjack.engine.cards import RANKS, Card, counts_by_value
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import Move
from termjack.engine.own_deck import DeckRules
from termjack.engine.pipeline import Effect, Stage, Win
from termjack.engine.view import View
from termjack.game.session import Guide
from termjack.modes.shift.advice import Draw, draws
from termjack.modes.shift.content import HANDS, Daemon, Level
from termjack.modes.shift.night import Night
from termjack.profile.shifts import HOURS, Ending
from termjack.text.layout import listed, rank

HOW = (
    f"Last from midnight until {HOURS}. Each hour a daemon deals you {HANDS} hands at $10, and "
    "then you must pay a quota. A win's payout flows through your filters from left to right, and "
    "a double doubles what comes out. A loss usually costs only the stake, which you may owe. You "
    "draw from your own deck, which is shuffled each hour and when it runs out. The daemon has "
    "endless cards of his own, and no blackjack."
)
GUIDE = Guide("The night shift", HOW, shoe="Your own deck.")
VALUES = [rank(each) for each in RANKS[:10]]


def clock(hour: int) -> str:
    return f"{hour:02}:00"


def brief(cents: int) -> list[str]:
    """An amount in several lengths, down to three or four characters."""
    whole = round(cents / DOLLAR)
    for size, sign in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if abs(whole) >= size:
            tenths, ones = f"{whole * 10 // size / 10:g}{sign}", f"{whole // size}{sign}"
            return [dollars(cents), f"${tenths}", f"${ones}", ones]
    return [dollars(whole * DOLLAR), str(whole)]


def short(cents: int) -> str:
    """In eight characters at most."""
    return next(text for text in brief(cents) if len(text) <= 8)


def average(cents: float) -> str:
    """To the dollar, unless it is small."""
    amount = round(cents) if abs(cents) < 20 * DOLLAR else int(round(cents, -2))
    return f"{'-' if amount < 0 else '+'}{dollars(abs(amount))}"


def rule_of(daemon: Daemon) -> str:
    return daemon.text or "No special rule"


def fine_of(level: Level) -> str:
    fine = level.rules.bust_costs
    return f"A bust costs ${fine} more than the stake." if fine else ""


def title_of(daemon: Daemon) -> str:
    """To begin a sentence with. A command's own name keeps its case."""
    return daemon.title.replace("the ", "The ", 1)


def text_of(stage: Stage) -> str:
    """With how far it has grown."""
    own = stage.filter
    if own.grows is None:
        return f"{own.text}."
    return f"{own.text}. It has counted {stage.grown}."


def effect_text(effect: Effect) -> str:
    if effect.times != 1:
        return f"x{effect.times}"
    return f"+{short(effect.added)}" if effect.added else ""


def flow_text(rules: DeckRules, win: Win) -> str:
    """Such as "$10, wc +$20, nice x3: $90"."""
    steps = [
        f"{stage.filter.name} {effect_text(effect)}"
        for stage, effect in zip(rules.pipeline, rules.effects(win), strict=True)
        if effect.fired
    ]
    steps += ["doubled"] * win.doubled
    start = dollars(rules.plain_payout(win))
    if not steps:
        return f"{start}, and no filter fires"
    return f"{', '.join([start, *steps])}: {dollars(rules.net('win', win))}"


def deck_text(cards: Sequence[Card]) -> str:
    counts = zip(VALUES, counts_by_value(cards), strict=True)
    return ", ".join(f"{value} x{count}" for value, count in counts if count)


def guide(night: Night) -> Guide:
    pipeline = [(stage.filter.name, text_of(stage)) for stage in night.build.pipeline]
    level = night.plan.level
    return Guide(
        GUIDE.heading,
        HOW,
        rules=[
            (title_of(night.daemon), f"{rule_of(night.daemon)}."),
            *([(f"Level {level.name}", fine_of(level))] if fine_of(level) else []),
            *pipeline,
            ("Your deck", f"{deck_text(night.build.deck)}."),
            ("Quotas", f"{', '.join(dollars(quota * DOLLAR) for quota in level.quotas)}."),
        ],
    )


def share_line(ending: Ending) -> str:
    """It gives away no card."""
    name = f"termjack night shift {ending.date}" if ending.date else "termjack night shift"
    level = f", level {ending.level}" if ending.level > 1 else ""
    hours = "█" * ending.hours + "░" * (HOURS - ending.hours)
    fate = f"lasted until {clock(HOURS)}"
    if ending.gave_up:
        fate = f"given up at {clock(ending.hours)}"
    elif ending.ended_by:
        fate = f"killed by {ending.ended_by} at {clock(ending.hours)}"
    pipeline = " | ".join(["$10", *ending.filters])
    return f"{name}{level} {hours} {fate}: {pipeline} > {dollars(ending.won_cents)}"


def hint(view: View, values: Mapping[Move, float]) -> tuple[Move, str, list[str]]:
    """The best move, the reason, and each move's worth."""
    order = sorted(values, key=values.__getitem__, reverse=True)
    figures = [f"{move.capitalize()}\xa0{average(values[move])}" for move in order]
    return order[0], _reason(view, order[0]), figures


def _fired(view: View, win: Win) -> list[str]:
    assert isinstance(view.rules, DeckRules)
    effects = zip(view.rules.pipeline, view.rules.effects(win), strict=True)
    return [stage.filter.name for stage, effect in effects if effect.fired]


def _reason(view: View, best: Move) -> str:
    now, following = standing(view, view.hand), draws(view, doubled=best is Move.DOUBLE)
    fired = _fired(view, now.likeliest)
    if best is Move.SPLIT:
        return "Two hands are two chances to be paid."
    if best is Move.STAND:
        keeps = f"With {listed(fired)}, a win" if fired else "A win"
        return f"{keeps} pays {short(now.pays)}, with a {now.wins:.0%} chance."

    def worth(draw: Draw) -> float:
        return draw.left * draw.standing.worth

    top = max(
        (each for each in following if each.left and not each.must_hit), key=worth, default=None
    )
    if not top or not top.standing.wins:
        return "You may not stand yet." if Move.STAND not in view.legal else "No move does better."
    article = "An" if top.value in (1, 8) else "A"
    card = f"{article} {top.value if top.value > 1 else 'ace'} ({top.left} of {len(view.unseen)})"
    after = _fired(view, top.standing.likeliest)
    names = [name for name in after if name not in fired] or after
    fires = f" fires {listed(names)}, and" if names else ""
    return f"{card}{fires} would pay {short(top.standing.pays)}."
