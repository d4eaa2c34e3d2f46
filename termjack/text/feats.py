"""The few things that are said of a career."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from termjack.engine.money import dollars
from termjack.game.updates import FeatEarned, Greeting, WentBroke
from termjack.profile.feats import FEATS
from termjack.text.layout import Heading, faces, fold, labelled, plural


def greeting(greeted: Greeting, how: str) -> str:
    """`how` says the way to the daily."""
    streak = f" Streak: {plural(greeted.streak, 'day')}." if greeted.streak else ""
    if greeted.daily_waits:
        return f"Today's daily waits: {how}.{streak}"
    return f"Today's daily is done.{streak}"


def feat(earned: FeatEarned) -> str:
    title, how, _ = FEATS[earned.name]
    return f"Feat: {title} ({how})."


def recap(broke: WentBroke) -> str:
    run = broke.run
    best = (
        f", best hand {faces(run.best_cards)} won {dollars(run.best_cents)}"
        if run.best_cards
        else ""
    )
    return f"That run: {plural(run.rounds, 'round')}, peak {dollars(run.peak_cents)}{best}."


def feats(earned: Mapping[str, str], width: int) -> list[str]:
    def listing(names: list[str]) -> list[str]:
        items = [(FEATS[name].title, FEATS[name].how + _date(earned.get(name))) for name in names]
        return labelled(items, width) if items else fold("None.", width)

    done = [name for name in FEATS if name in earned]
    return [
        Heading(f"Done: {len(done)} of {len(FEATS)}"),
        *listing(done),
        "",
        Heading("Still to do"),
        *listing([name for name in FEATS if name not in earned]),
    ]


def _date(time: str | None) -> str:
    with suppress(ValueError, OverflowError):
        return f" ({datetime.fromisoformat(time).astimezone().date()})" if time else ""
    return ""
