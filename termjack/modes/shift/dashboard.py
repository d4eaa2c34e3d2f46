"""A night as the parts of a dashboard: its time, its daemon, its pipeline and its deck."""

import re
from collections.abc import Collection, Sequence

from termjack.engine.cards import Card, counts_by_value
from termjack.engine.filters import Stage
from termjack.engine.moves import Move
from termjack.engine.pipeline import Effect
from termjack.engine.view import View
from termjack.game.scene import Column, Gauge, Span, Tag, Timeline, Tone
from termjack.modes.shift import log, prospects, words
from termjack.modes.shift.colleagues import Others
from termjack.modes.shift.night import Night
from termjack.profile.shifts import HOUR, HOURS, clock
from termjack.text import narration

_HEADINGS = ("draw", "left", "total")


def strip(entries: Sequence[log.Entry], now: int, hour: int, is_over: bool = False) -> Timeline:
    due = (hour + 1) * HOUR
    spans = [
        Span(
            entry.minute,
            entry.minute + entry.minutes,
            "worked" if isinstance(entry, log.Played) else "spent",
        )
        for entry in entries
        if isinstance(entry, log.Played | log.Bought) and entry.minutes and entry.minute < now
    ]
    return Timeline(
        length=max(HOURS * HOUR, due),
        now=now,
        spans=spans,
        due=None if is_over else (due, clock(due)),
        goal="DNS" if hour < HOURS - 1 else "",
    )


def timeline(night: Night, now: int, others: Others, price: int = 0) -> Timeline:
    """`price` is the minutes that something would take."""
    line = strip(night.log, now, night.hour, night.is_over)
    return line._replace(
        spans=[*line.spans, *([Span(now, now + price, "price")] if price else [])],
        graves=[
            ((hour + 1) * HOUR - HOUR // 3, fallen[0] + "+" * bool(fallen[1:]))
            for hour, fallen in others.graves.items()
        ],
        rivals=others.racers.get(night.hour - bool(night.shelf), ()),
    )


def tag_of(stage: Stage) -> Tag:
    own = stage.filter
    tag = Tag(
        own.name,
        stage.text,
        version=stage.version,
        rarity="" if own.rarity == "common" else own.rarity,
    )
    if own.acts_on_others or own.repeats:
        return tag._replace(kind="links")
    return tag._replace(kind="adds" if own.add else "multiplies" if own.times > 1 else "rule")


def tags(
    stages: Sequence[Stage],
    effects: Sequence[Effect] = (),
    lit: int = -1,
    never_firing: Collection[str] = (),
) -> list[Tag]:
    """Those past the last of the effects have yet to act."""
    found = []
    for at, stage in enumerate(stages):
        tag = tag_of(stage)
        if stage.is_blocked or stage.filter.name in never_firing:
            why = "is blocked by this daemon" if stage.is_blocked else "can never fire here"
            tag = tag._replace(text=why, figure="off", state="off")
        elif at < len(effects) and effects[at].fired:
            tag = tag._replace(figure=words.effect_text(effects[at]), state="live")
        elif not effects:
            tag = tag._replace(figure=words.grown_to(stage))
        found.append(tag._replace(state="lit") if at == lit else tag)
    return found


def deck_gauge(cards: Sequence[Card], before: Sequence[Card]) -> Gauge:
    """What has changed stands out."""
    counts = zip(words.VALUES, counts_by_value(cards), counts_by_value(before), strict=True)
    columns = [Column(value, n, (), "text" if n == was else "won") for value, n, was in counts]
    return Gauge(("card", "deck"), columns)


def left_gauge(view: View) -> Gauge:
    counts = zip(words.VALUES, counts_by_value(view.unseen), strict=True)
    return Gauge(_HEADINGS[:2], [Column(*each) for each in counts])


def draws_gauge(view: View, need: int) -> Gauge:
    """A card stands out if standing after it could finish, or else beats standing now."""
    columns, now, may_stand = [], prospects.standing(view, need), Move.STAND in view.legal
    has_averages = False
    for draw in prospects.draws(view, need):
        makes = narration.total(view.rules, draw.hand.cards)
        tone: Tone = "accent" if draw.then.useful > now.useful or not may_stand else "text"
        tone = "won" if draw.then.finishes else tone
        figures = [[makes, makes.replace("oft ", "")], _paying(draw.then)]
        if draw.is_caught:
            tone, figures = "quiet", [[""], ["caught", "safe", "ok"]]
        elif draw.must_hit:
            tone, figures[1] = "quiet", ["hit"]
        elif not draw.then.wins:
            tone, figures[1] = "quiet", ["bust", "x"] if draw.busts else ["-"]
        else:
            has_averages = has_averages or (draw.then.varies and draw.left > 0)
        columns.append(Column(words.VALUES[draw.value - 1], draw.left, figures, tone))
    return Gauge((*_HEADINGS, "avg" if has_averages else "pays"), columns)


def _paying(then: prospects.Prospect) -> list[str]:
    """An average is marked as one, and where there is no room for that, its row's heading is."""
    amounts = words.brief(then.pays)
    forms = [f"~{amount}" for amount in amounts] + amounts[-1:] if then.varies else amounts
    if two_digits := re.fullmatch(r"\$(\d\.\d\D)", amounts[1]):
        forms.insert(2, two_digits[1])  # "1.9k" tells more than "$1k"
    return forms
