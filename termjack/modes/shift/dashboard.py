"""The pipeline as a row of tags, and the deck as a gauge."""

from collections.abc import Collection, Sequence

from termjack.engine.cards import Card, counts_by_value
from termjack.engine.filters import Stage
from termjack.engine.moves import Move
from termjack.engine.pipeline import Effect
from termjack.engine.view import View
from termjack.game.scene import Column, Gauge, Tag, Tone
from termjack.modes.shift import prospects, words
from termjack.text import narration

_HEADINGS = ("draw", "left", "total", "pays")


def tags(
    stages: Sequence[Stage],
    effects: Sequence[Effect] = (),
    lit: int = -1,
    never_firing: Collection[str] = (),
) -> list[Tag]:
    """Those past the last of the effects have yet to act."""
    found = []
    for at, stage in enumerate(stages):
        tag = Tag(words.name_of(stage), stage.text)
        if stage.is_blocked or stage.filter.name in never_firing:
            tag = tag._replace(figure="blocked" if stage.is_blocked else "never fires", state="off")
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
    return Gauge((*_HEADINGS[:2], "", ""), [Column(*each) for each in counts])


def draws_gauge(view: View, need: int) -> Gauge:
    """A card stands out if standing after it is better than standing now, or at last allowed."""
    columns, now, may_stand = [], prospects.standing(view, need), Move.STAND in view.legal
    for draw in prospects.draws(view, need):
        makes = narration.total(view.rules, draw.hand.cards)
        tone: Tone = "won" if draw.then.useful > now.useful or not may_stand else "text"
        figures = [[makes, makes.replace("oft ", "")], words.brief(draw.then.pays)]
        if draw.is_caught:
            tone, figures = "quiet", [[""], ["caught", "stash", "z"]]
        elif draw.must_hit:
            tone, figures[1] = "quiet", ["hit"]
        elif not draw.then.wins:
            tone, figures[1] = "quiet", ["bust", "x"] if draw.busts else ["-"]
        columns.append(Column(words.VALUES[draw.value - 1], draw.left, figures, tone))
    return Gauge(_HEADINGS, columns)
