"""The pipeline as a row of tags, and the deck as a gauge."""

from collections.abc import Sequence
from dataclasses import replace

from termjack.coach.own_deck.values import Standing
from termjack.engine.cards import Card, counts_by_value
from termjack.engine.moves import Move
from termjack.engine.pipeline import Changes, Effect, Stage, Win, flow
from termjack.engine.view import View
from termjack.game.scene import Column, Gauge, Tag, Tone
from termjack.modes.shift import words
from termjack.modes.shift.advice import draws
from termjack.text import narration

_HEADINGS = ("draw", "left", "total", "pays")


def tags(
    pipeline: Sequence[Stage], changes: Changes, effects: Sequence[Effect] = (), lit: int = -1
) -> list[Tag]:
    """Those past the last of the effects have yet to act."""
    found = []
    for at, stage in enumerate(pipeline):
        tag = Tag(stage.filter.name, stage.filter.text)
        if stage.is_muted:
            tag = tag._replace(figure="off", state="off")
        elif at < len(effects) and effects[at].fired:
            tag = tag._replace(figure=words.effect_text(effects[at]), state="live")
        elif stage.filter.each == "grown" and not effects:
            tag = tag._replace(figure=words.effect_text(_whenever_it_fires(stage, changes)))
        found.append(tag._replace(state="lit") if at == lit else tag)
    return found


def _whenever_it_fires(stage: Stage, changes: Changes) -> Effect:
    always = stage._replace(filter=replace(stage.filter, when={}))
    return flow([always], Win((), 0, False), 0, changes)[0]


def deck_gauge(cards: Sequence[Card], before: Sequence[Card]) -> Gauge:
    """What has changed stands out."""
    counts = zip(words.VALUES, counts_by_value(cards), counts_by_value(before), strict=True)
    columns = [Column(value, n, (), "text" if n == was else "won") for value, n, was in counts]
    return Gauge(("card", "deck"), columns)


def left_gauge(view: View) -> Gauge:
    counts = zip(words.VALUES, counts_by_value(view.unseen), strict=True)
    return Gauge((*_HEADINGS[:2], "", ""), [Column(*each) for each in counts])


def draws_gauge(view: View, now: Standing) -> Gauge:
    """A card stands out if standing after it is better than standing now, or at last allowed."""
    columns, may_stand = [], Move.STAND in view.legal
    for draw in draws(view):
        after, makes = draw.standing, narration.total(view.rules, draw.hand.cards)
        tone: Tone = "won" if after.worth > now.worth or not may_stand else "text"
        figures = [
            [makes, makes.replace("oft ", "")],
            words.brief(after.pays),
        ]
        if draw.must_hit:
            tone, figures[1] = "quiet", ["hit"]
        elif not after.wins:
            is_bust = view.rules.fate(after.likeliest.total, len(draw.hand.cards)) == "bust"
            tone, figures[1] = "quiet", ["bust", "x"] if is_bust else ["-"]
        columns.append(Column(words.VALUES[draw.value - 1], draw.left, figures, tone))
    return Gauge(_HEADINGS, columns)


def spoken_draws(view: View) -> str:
    paying, too_low, busts = [], 0, 0
    for draw in draws(view):
        if draw.must_hit:
            too_low += draw.left
        elif draw.left and draw.standing.wins:
            makes = narration.total(view.rules, draw.hand.cards)
            card = f"{words.VALUES[draw.value - 1]} ({draw.left} left)"
            paying.append(f"{card} makes {makes} for {words.short(draw.standing.pays)}")
        else:
            busts += draw.left
    others = {"need another card": too_low, "cannot win": busts}
    told = [*paying, *(f"{count} {fate}" for fate, count in others.items() if count)]
    return f"Of your {len(view.unseen)} cards: {'; '.join(told)}."
