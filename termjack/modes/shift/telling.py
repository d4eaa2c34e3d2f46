"""What is said during a daemon's hands, on the screen and in line mode."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termjack.engine.events import Event, Stashed
from termjack.engine.measures import HAND_MINUTES
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.own_deck import rules_of, settlements
from termjack.engine.view import View
from termjack.game.scene import WORDINGS, Meter, Note
from termjack.modes.shift import log, prospects, words
from termjack.modes.shift.content import Daemon
from termjack.modes.shift.night import Night
from termjack.modes.shift.prospects import Prospect
from termjack.profile.shifts import clock
from termjack.text import narration
from termjack.text import spoken as aloud
from termjack.text.layout import listed, plural, rank


def named(daemon: Daemon, sentence: str) -> str:
    """With his own name for the dealer."""
    name = daemon.name if " " in daemon.title else daemon.title
    return sentence.replace("Dealer", name).replace("House rule: the dealer", name)


def how_it_stands(night: Night) -> str:
    """Between hands."""
    if night.is_done:
        early = night.due - night.minute
        when = f"{words.minutes(early)} early" if early else "on the stroke"
        return f"{words.title_of(night.daemon)} is done, {when}."
    if night.has_fallen:
        return f"It is {clock(night.due)}, and you are {words.short(night.need)} short."
    return f"{words.short(night.need)} to go, in {plural(night.hands_left, 'hand')}."


def _odd_time(night: Night) -> str:
    """Where the last hand did not take five minutes."""
    last = night.log[-1]
    if not isinstance(last, log.Played) or last.minutes == HAND_MINUTES:
        return ""
    return f"That took {words.minutes(last.minutes) if last.minutes else 'no time'}."


def _why_not_caught(view: View) -> str:
    rules = rules_of(view)
    could_catch = rules.catches(Move.HIT) and not view.stash.card
    is_lost = any(win.doubled and result == "bust" for result, win, _ in settlements(view))
    return "A double is not caught." * (could_catch and is_lost)


def notes(night: Night, view: View, happened: Sequence[Event], tip: Note) -> list[Note]:
    """After the events of the last move. The first is the headline."""
    daemon = night.daemon
    if view.deciding:
        caught = [
            f"The stash caught the {rank(event.card)}."
            for event in happened
            if isinstance(event, Stashed) and event.caught
        ]
        must = prospects.why_not_stand(view, view.hand)
        told = " ".join(filter(None, [*caught, must and f"{must}."]))
        return [Note(told, "accent", optional=True), tip]
    if not view.hands:
        rule = Note(f"{daemon.text}." * bool(daemon.text), "marked")
        conditions = Note(" ".join(words.conditions(night)), "accent", optional=True)
        return [
            rule,
            Note(how_it_stands(night), optional=bool(daemon.text)),
            _says(daemon.hello),
            conditions,
        ]
    result = named(daemon, narration.whole_result(view))
    text = " ".join(filter(None, [result, _why_not_caught(view), _odd_time(night)]))
    if night.is_done:
        done = how_it_stands(night)
        return [
            Note(done, "won", shorter=[done.partition(",")[0] + "."]),
            Note(text, optional=True),
            _says(daemon.loses),
        ]
    if night.has_fallen:
        return [Note(text, "lost"), Note(how_it_stands(night), "accent"), _says(daemon.ends)]
    says = _says(daemon.wins if not view.net and night.hand % 3 == 1 else "")
    return [_result(text, view, night.quota), Note(narration.house_rule(view), optional=True), says]


def _result(text: str, view: View, quota: int) -> Note:
    """As loud as its share of the quota."""
    if not view.net:
        return Note(text, "neutral" if view.hand.outcome == "push" else "lost")
    return Note(text, "won" if view.net >= quota // 10 else "text", grand=view.net >= quota // 2)


def _says(line: str) -> Note:
    return Note(f'"{line}"' if line else "", "quiet", optional=True)


def progress(night: Night, money: int, minute: int) -> Meter:
    have, quota = words.short(money), words.short(night.quota)
    if money >= night.quota:
        over = (
            f"Quota met, {money // night.quota:,} times over"
            if money >= 2 * night.quota
            else "Quota met"
        )
        return Meter(1, [over])
    hands = (night.due - minute) // HAND_MINUTES
    when = {0: "no time left", 1: "last hand"}.get(hands, f"{hands} hands")
    need = f"{words.short(night.quota - money)} to go"
    return Meter(
        money / night.quota, [f"{have} of {quota}: {need}, {when}", f"{need}, {when}", need]
    )


class Outlooks(NamedTuple):
    by_move: dict[Move, list[str]]  # each in WORDINGS lengths, from the longest, and then bare
    measure: Sequence[str] = ()  # what a bare figure is a chance of


def _paying(then: Prospect) -> list[str]:
    """Such as "23% for $10"."""
    chance, pays = words.percent(then.wins), "~" * then.varies + words.short(then.pays)
    if not then.wins:
        return ["cannot win"] * WORDINGS + [chance]
    full, brief = f"{chance} for {pays.replace('~', 'about ')}", f"{chance} {pays}"
    if not then.finishes:
        return [full, full, full, brief, chance]
    finishes = words.percent(then.finishes)
    ending = ", enough" if finishes == chance else f", {finishes} to finish"
    return [full + ending, brief + ending, full, brief, chance]


def _finishing(then: Prospect) -> list[str]:
    chance = words.percent(then.finishes)
    return [f"{chance} to finish"] * WORDINGS + [chance]


def _paying_or_finishing(then: Prospect) -> list[str]:
    """Both while there is room, and then only the chance of finishing."""
    both, both_briefly, *_ = _paying(then)
    _, _, *only_finishing = _finishing(then)
    return [both, both_briefly, *only_finishing]


def _falling_short(move: Move) -> list[str]:
    if move in (Move.POP, Move.STASH):  # after which the hand goes on
        return ["not enough yet", "not enough yet", "not enough", "short"]
    return ["cannot finish"] * WORDINGS


def _always_finishes(then: Prospect) -> bool:
    """If it wins."""
    return then.finishes >= then.wins - 1e-9


def _compared(found: Mapping[Move, Prospect], need: int, is_last: bool) -> Outlooks:
    """Every move has the same measure, so that they can be compared.

    It is the chance of finishing where the payout cannot matter: on the last hand, or where any
    win would do. It also replaces an average that would pass for enough, if only one of them fits.
    """
    finishing = ["To finish", "Finish"]
    if is_last:
        by_move = {
            move: _finishing(then) if then.finishes else [*_falling_short(move), "0%"]
            for move, then in found.items()
        }
        if any(then.finishes for then in found.values()):
            return Outlooks(by_move, finishing)
        return Outlooks({move: _falling_short(move) for move in found})
    winning = [then for then in found.values() if then.wins]
    if winning and all(map(_always_finishes, winning)):
        return Outlooks({move: _finishing(then) for move, then in found.items()}, finishing)
    average_misleads = any(then.pays >= need and not _always_finishes(then) for then in winning)
    if average_misleads:
        by_move = {move: _paying_or_finishing(then) for move, then in found.items()}
        return Outlooks(by_move, finishing)
    return Outlooks({move: _paying(then) for move, then in found.items()}, ["To win", "Win"])


def outlooks(night: Night, view: View) -> Outlooks:
    """What each move would lead to, if the hand then stood."""
    # The first of two split hands is not the last chance.
    is_last = night.hands_left <= 1 and view.active == len(view.hands) - 1
    others = prospects.of_moves(view, night.need)
    draws = [draw for draw in prospects.draws(view, night.need) if draw.left]
    busts = sum(draw.left for draw in draws if draw.busts)
    risk = words.percent(busts / len(view.unseen))
    full, brief = (f"{risk} to bust", f"{risk} bust") if busts else ("cannot bust", "safe")
    hit = [full] * (WORDINGS - 1) + [brief]
    by_move, measure = _compared(others, night.need, is_last)
    is_decisive = any(d.busts or d.is_caught for d in draws) and not any(d.must_hit for d in draws)
    if is_decisive:  # or a hand would draw on, and one card's figure would be too low
        then = prospects.one_more_card(view, night.need, Move.HIT)
        with_hit, same = _compared({Move.HIT: then} | others, night.need, is_last)
        if same == measure:
            whole, *shorter = with_hit[Move.HIT][: WORDINGS - 1]
            hit = [whole + f", {brief}" * bool(busts), *shorter, brief]
    return Outlooks({Move.HIT: hit} | by_move, measure)


# Line mode


def hand_begun(night: Night) -> list[str]:
    """With what the daemon has done to the pipeline for it."""
    stages, house = night.table.rules.pipeline.stages, night.house
    lines = [f"{clock(night.log[-1].minute)}. Hand {night.hand}."]
    if house.blocks == "in-turn":
        lines += [f"{stage.filter.name} is blocked." for stage in stages if stage.is_blocked]
    order = " | ".join(stage.filter.name for stage in stages)
    return [*lines, f"Your pipeline is now {order}."] if house.turns else lines


def _draws(view: View, need: int) -> str:
    """Cards that would pay alike are said together."""
    groups: dict[str, list[prospects.Draw]] = defaultdict(list)
    for draw in prospects.draws(view, need):
        amount = "about " * draw.then.varies + words.short(draw.then.pays)
        fate = f"pay {amount}" if draw.then.wins else "cannot win"
        fate = "need another" if draw.must_hit else fate
        fate = "bust" if draw.busts else "are caught" if draw.is_caught else fate
        groups[fate] += [draw] * bool(draw.left)
    told = [
        f"{sum(d.left for d in each)} {fate}"
        + (f" ({_span([d.value for d in each])})" if fate.startswith("pay") else "")
        for fate, each in groups.items()
        if each
    ]
    return f"Of {plural(len(view.unseen), 'card')} to hit, {listed(told)}."


def _span(values: list[int]) -> str:
    names = [words.VALUES[value - 1] for value in values]
    is_a_run = len(values) > 2 and values[-1] - values[0] == len(values) - 1
    return f"{names[0]} to {names[-1]}" if is_a_run else ", ".join(names)


def outlook(night: Night, view: View) -> list[str]:
    rules = rules_of(view)
    if view.deciding:
        stashed = f"Stash: {aloud.cards([view.stash.card])}." if view.stash.card else ""
        must = prospects.why_not_stand(view, view.hand)
        each = [
            f"{m.capitalize()}: {o[0]}"
            for m, o in outlooks(night, view).by_move.items()
            if m is not Move.HIT
        ]
        moves = ". ".join(filter(None, [must, *each]))
        return [f"{stashed} {moves}.".strip(), _draws(view, night.need)]
    paid = [(win, paid) for _, win, paid in settlements(view) if paid.cents]
    return [
        *(
            f"Paid {words.flow_text(rules.pipeline, each, w.blackjack, w.doubled)}."
            for w, each in paid
        ),
        " ".join(filter(None, [_why_not_caught(view), _odd_time(night), how_it_stands(night)])),
    ]


def arrival(night: Night, view: View) -> list[str]:
    daemon, stages = night.daemon, night.table.rules.pipeline.stages
    names = [words.name_of(stage) + " (blocked)" * stage.is_blocked for stage in stages]
    money = f"You have {dollars(night.money)} of {dollars(night.quota)}, due at {clock(night.due)}."
    return [
        f'{clock(night.minute)}. {words.title_of(daemon)}: "{daemon.hello}"',
        " ".join([f"{words.rule_of(daemon)}.", *words.conditions(night)]),
        f"Your pipeline: {' | '.join(names) or 'empty'}.",
        f"{money} {plural(night.hands_left, 'hand')} left.",
        *aloud.hands(view),
        *(outlook(night, view) if view.hands else []),
    ]


def whole_table(night: Night, view: View) -> list[str]:
    """For `look`."""
    filters = [f"{words.name_of(stage)}: {words.text_of(stage)}." for stage in night.build.pipeline]
    lines = [*filters, f"Left to draw: {words.deck_text(view.unseen)}.", *arrival(night, view)]
    if view.deciding and (now := prospects.standing(view, night.need)).wins:
        rules, win = rules_of(view), now.likeliest
        flow = words.flow_text(rules.pipeline, rules.paid("win", win), win.blackjack, win.doubled)
        lines.append(f"A win now pays {flow}.")
    return lines
