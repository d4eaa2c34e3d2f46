"""What is said of a night: its amounts, its pieces and its rules."""

from collections.abc import Sequence
from datetime import date

from termjack.engine.cards import RANKS, Card, counts_by_value
from termjack.engine.filters import Stage
from termjack.engine.measures import GROWN, HAND_MINUTES
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import Move
from termjack.engine.pipeline import BLACKJACK, WIN, Effect, Paid, Pipeline
from termjack.game.base import Guide
from termjack.modes.shift.commands import Command, EditDeck, Install, Upgrade
from termjack.modes.shift.content import Daemon
from termjack.modes.shift.night import Night
from termjack.modes.shift.repository import values_name
from termjack.profile import dates
from termjack.profile.shifts import HOURS, Ending, clock
from termjack.text.layout import plural, rank

BRIEFLY = (
    f"Eight daemons each want a quota by the hour. A hand takes {HAND_MINUTES} minutes, and a "
    "win's $10 flows through your filters. Time that you save buys more."
)
HOW = (
    f"{BRIEFLY} Miss a deadline, and the night is over; your score is when you get to bed. Nothing "
    "is staked, and a double doubles what comes out. You draw from your own deck, which is "
    "shuffled for each daemon and when it runs out. He has endless cards, and no blackjack."
)
STASH = (
    "It holds one card until this daemon is done. While it is empty it catches a hit that would "
    "bust you, and Stash takes back any other card that you have just hit. Pop plays it."
)
_MOVES = {
    Move.DOUBLE: "Take just one more card, for twice the payout. The stash does not catch it.",
    Move.SPLIT: "Make two hands of a pair. Each can win, in the time of one.",
}
GUIDE = Guide("The night shift", HOW, "Your own deck.", [("The stash", STASH)], _MOVES)
MOST_SAVED = 120  # minutes
VALUES = [rank(each) for each in RANKS[:10]]


def brief(cents: int) -> list[str]:
    """An amount in several lengths, down to three or four characters."""
    whole = round(cents / DOLLAR)
    for size, sign in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k")):
        if abs(whole) >= size:
            tenths, ones = f"{whole * 10 // size / 10:g}{sign}", f"{whole // size}{sign}"
            return [dollars(whole * DOLLAR), f"${tenths}", f"${ones}", ones]
    return [dollars(whole * DOLLAR), str(whole)]


def short(cents: float, most: int = 8) -> str:
    """To the dollar, in so many characters at most."""
    return next(text for text in brief(round(cents)) if len(text) <= most)


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return "99%" if 0.995 <= chance < 1 - 1e-9 else f"{abs(chance):.0%}"


def minutes(count: float) -> str:
    return plural(max(round(count), 1), "minute")


def saving(count: float) -> str:
    """The coach counts a fall as a whole night, so a large figure is no longer minutes."""
    return "the night" if count > MOST_SAVED else f"about {minutes(count)}"


def should_or_might(saved: float) -> str:
    """A purchase only makes a fall less likely, so saving the night is never promised."""
    return "might" if saved > MOST_SAVED else "should"


def a_value(value: int) -> str:
    return "an ace" if value == 1 else "an 8" if value == 8 else f"a {value}"


def name_of_date(day: date | None) -> str:
    return "Tonight" if day == dates.today() else str(day or "")


def rule_of(daemon: Daemon) -> str:
    return daemon.text or "No special rule"


def title_of(daemon: Daemon) -> str:
    """To begin a sentence with. A command's own name keeps its case."""
    return daemon.title.replace("the ", "The ", 1)


def name_of(stage: Stage) -> str:
    """With its version, after the first."""
    return f"{stage.filter.name} v{stage.version}" if stage.version > 1 else stage.filter.name


def grown_to(stage: Stage) -> str:
    """What a filter that counts is worth now."""
    own = stage.filter
    if own.each == GROWN:
        return f"+{short(stage.add * max(stage.grown - own.past, 0) * DOLLAR)}"
    return "" if GROWN not in own.when else f"x{stage.times}" if stage.grown else "x1"


def text_of(stage: Stage) -> str:
    return f"{stage.text}; now {grown_to(stage)}" if grown_to(stage) else stage.text


def effect_text(effect: Effect) -> str:
    if effect.times != 1:
        return f"x{effect.times}"
    return f"+{short(effect.added)}" if effect.added else "on" if effect.fired else ""


def flow_text(pipeline: Pipeline, paid: Paid, blackjack: bool, doubled: bool) -> str:
    """Such as "$10, wc +$20, nice x3: $90"."""
    steps = [
        f"{stage.filter.name} {effect_text(effect)}".removesuffix(" on")
        for stage, effect in zip(pipeline.stages, paid.effects, strict=False)
        if effect.fired
    ]
    start, steps = BLACKJACK if blackjack else WIN, steps + ["doubled"] * doubled
    if not steps and paid.cents == start:
        return f"{dollars(start)}, and no filter fires"
    return f"{', '.join([dollars(start), *steps])}: {dollars(paid.cents)}"


def deck_text(cards: Sequence[Card]) -> str:
    counts = zip(VALUES, counts_by_value(cards), strict=True)
    return ", ".join(f"{value} x{count}" for value, count in counts if count)


def purchase(command: Command) -> str:
    match command:
        case Install(name, instead_of=old):
            return f"{name} in place of {old}" if old else name
        case EditDeck(name, value):
            return f"{name} with {values_name(value)}"
        case Upgrade(name):
            return f"an upgrade of {name}"
    return str(command)


def conditions(night: Night) -> list[str]:
    """Of the level and the deck."""
    deck = night.content.decks[night.deck_name].text.partition(". ")[2]
    levels = [
        f"Level {level.name}: {level.text}." for level in night.content.levels_to(night.level)[1:]
    ]
    return [*levels, *[f"{deck}."] * bool(deck)]


def last_daemon(night: Night) -> str:
    last = night.content.daemons[night.daemons[HOURS - 1]]
    return f"Last comes DNS, for {dollars(night.content.quota_at(HOURS - 1))}: {last.text}."


def guide(night: Night) -> Guide:
    quotas = ", ".join(
        dollars(night.content.quota_at(hour)) for hour in range(max(HOURS, night.hour + 1))
    )
    rules = [
        (title_of(night.daemon), f"{rule_of(night.daemon)}."),
        *([("Tonight", " ".join(conditions(night)))] if conditions(night) else []),
        *((name_of(stage), f"{text_of(stage)}.") for stage in night.build.pipeline),
        *GUIDE.rules,
        ("Your deck", f"{deck_text(night.build.deck)}."),
        ("Quotas", f"{quotas}. {last_daemon(night)}"),
    ]
    return GUIDE._replace(rules=rules)


def caption(ending: Ending) -> str:
    """Over its time."""
    return "Gave up at" if ending.gave_up else "Fell at" if ending.ended_by else "In bed by"


def share_lines(ending: Ending, overtime: int = 0) -> list[str]:
    """To paste into a chat, from the longest. None gives away a card."""
    hours = "█" * ending.hours + "░" * (HOURS - ending.hours) + (f"+{overtime}" if overtime else "")
    fate = (
        "gave up"
        if ending.gave_up
        else f"fell to {ending.ended_by}"
        if ending.ended_by
        else "in bed by"
    )
    level, time = f"level {ending.level}" * (ending.level > 1), clock(ending.minute)
    name = " ".join(filter(None, ["termjack", ending.date, "house" * ending.is_house, level]))
    result = f"{name} {hours} {fate}{' at' * bool(ending.ended_by)} {time}"
    pipelines = [f": {between.join(ending.filters)}" for between in (" | ", "|") if ending.filters]
    lines = [*(result + pipeline for pipeline in pipelines), result, f"{name} {hours} {time}"]
    return [*lines, f"termjack {hours} {time}"]
