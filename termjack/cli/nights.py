"""The nights command."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache

from termjack.cli.output import show, warn
from termjack.errors import Refusal
from termjack.profile.boards import shifts_in_play
from termjack.profile.nights import KeptNight, Nights
from termjack.store.codec import encode
from termjack.store.paths import profile
from termjack.text.nights import NO_NIGHTS, sentences


def nights(options: Namespace) -> None:
    files = profile(options.profile)
    if options.N is not None:
        _one(options, files.name, Nights(files.folder))
        return
    kept = list(_readable(Nights(files.folder)))
    if options.json:
        in_play = cache(shifts_in_play)
        print(json.dumps([_as_json(night, in_play) for night in kept]))
    else:
        show(options, ["\n".join(sentences(kept)) or NO_NIGHTS])


def _readable(kept: Nights) -> Iterator[KeptNight]:
    for n in kept.numbers():
        try:
            yield kept.night(n)
        except Refusal as refusal:
            warn(str(refusal))


def _one(options: Namespace, owner: str, kept: Nights) -> None:
    from termjack.modes.shift.report import report
    from termjack.modes.shift.story import story_of

    story = story_of(owner, kept, night := kept.night(options.N))
    data = _as_json(night) | {"log": story.log}
    show(options, [encode(data)] if options.json else report(night, story))


def _as_json(
    night: KeptNight, in_play: Callable[[], set[str]] = shifts_in_play
) -> dict[str, object]:
    ending = night.ending
    return {
        "n": night.n,
        "date": night.date or None,
        "ranked": night.ranked,
        "level": ending.level,
        "deck": night.deck,
        "seed": night.public_seed(in_play),
        "hours": ending.hours,
        "minute": ending.minute,
        "ended_by": ending.ended_by,
        "filters": ending.filters,
        "overtime": night.overtime,
    }
