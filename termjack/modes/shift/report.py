"""A night in plain sentences, for a chat or a mail. Nothing depends on columns."""

from collections.abc import Iterator, Sequence

from termjack.errors import Refusal
from termjack.modes.shift import log, words
from termjack.modes.shift.commands import EditDeck, Install, Order, Step, Upgrade, parse
from termjack.modes.shift.snapshots import Snapshot
from termjack.modes.shift.story import Story
from termjack.profile.boards import shifts_in_play
from termjack.profile.nights import KeptNight
from termjack.profile.shifts import HOURS, clock
from termjack.store.paths import shown_name
from termjack.text.layout import faces, listed, plural


def report(night: KeptNight, story: Story) -> list[str]:
    number = night.public_seed(shifts_in_play)
    seed = "" if number is None else f", seed {number}"
    kind = f"the {'ranked try' if night.ranked else 'practice'} of {night.date}, " * bool(
        night.date
    )
    terms = f"{kind}level {night.ending.level}, the {night.deck} deck{seed}"
    return [
        words.share_lines(night.ending, night.overtime)[0],
        f"{shown_name(story.owner)}, night {night.n}: {terms}.",
        "",
        *_timeline(story),
        "",
        *filter(None, [best_hand(story.log, in_full=True), how_it_ended(story)]),
    ]


def _timeline(story: Story) -> Iterator[str]:
    hours = {snapshot.place[0]: snapshot.hour for snapshot in story.snapshots}
    for at, entry in enumerate(story.log):
        if isinstance(entry, log.Bought):
            yield f"{clock(entry.minute)} {purchase(entry)}"
        elif isinstance(entry, log.Came):
            hour = [snapshot for snapshot in story.snapshots if snapshot.hour == hours[at]]
            yield f"{clock(entry.minute)} {_of_a_daemon(entry, hour)}"


def purchase(entry: log.Bought) -> str:
    price = f", for {words.minutes(entry.minutes)}" if entry.minutes else ""
    try:
        command = parse(entry.line)
    except Refusal:  # it is another version's
        return f"{entry.line}{price}."
    match command:
        case Order(names):
            return f"Reordered: {' | '.join(names)}."
        case Install() | EditDeck() | Upgrade():
            return f"{'Bought' if entry.minutes else 'Took'} {words.purchase(command)}{price}."
    return "Went on to overtime." if command is Step.OVERTIME else f"Refreshed the shelf{price}."


def _of_a_daemon(came: log.Came, hour: Sequence[Snapshot]) -> str:
    last = hour[-1]
    hands = plural(len({s.place[0] for s in hour if isinstance(s.entry, log.Played)}), "hand")
    rule = f" ({came.rule[0].lower()}{came.rule[1:]})" if came.rule else ""
    wanted = f"{came.daemon}{rule} wanted {words.short(came.quota_cents)}"
    if last.money >= last.quota:
        return f"{wanted}: done by {clock(last.minute)}, in {hands}."
    return f"{wanted}: {words.short(last.quota - last.money)} short after {hands}."


def best_hand(entries: Sequence[log.Entry], in_full: bool = False) -> str:
    hands = [entry for entry in entries if isinstance(entry, log.Played)]
    best = max(hands, key=lambda hand: hand.cents, default=None)
    if not (best and best.cents):
        return ""
    cards = " and ".join(faces(hand.cards.split()) for hand in best.hands)
    fired = list(dict.fromkeys(name for hand in best.hands for name in hand.flow))
    more = f" at {clock(best.minute)}" + f", through {listed(fired)}" * bool(fired)
    return f"Best hand: {cards}{more * in_full}, for {words.short(best.cents)}."


def how_it_ended(story: Story) -> str:
    ending = story.ending
    assert ending
    if not ending.ended_by:
        overtime = f", and then met {plural(story.overtime, 'quota')} in overtime"
        return f"In bed by {clock(ending.minute)}{overtime * bool(story.overtime)}."
    fell = "Gave up" if ending.gave_up else f"Fell to {ending.ended_by}"
    return f"{fell} at {clock(ending.minute)}, with {ending.hours} of {HOURS} quotas met."
