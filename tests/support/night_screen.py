"""A night on the full screen, with filters and a quota that no tuning changes."""

from dataclasses import replace

import pytest

from termjack.engine.cards import RANKS
from termjack.engine.changes import Changes
from termjack.engine.filters import Filter
from termjack.modes.shift import seeds
from termjack.modes.shift.commands import Step
from termjack.modes.shift.content import content
from termjack.modes.shift.run import Run
from termjack.modes.shift.seeds import daemons_of
from termjack.modes.shift.session import session_for
from tests.support.drivers import PATIENCE
from tests.support.marks import few_quick, first_quick
from tests.support.player import FULL_SUPPORT, practice
from tests.support.shifts import at_work, deal, own, reach

SMALL, USUAL = (40, 12), (80, 24)
SIZES = pytest.mark.parametrize("size", first_quick(SMALL, USUAL), ids=str)
ALL_SIZES = pytest.mark.parametrize(
    "size", few_quick([USUAL, SMALL, (60, 20), (120, 36), (160, 48)], USUAL, SMALL), ids=str
)
QUOTA = 1000_00
FILTERS = [
    Filter("plus", "+${add} on any win", add=90),
    Filter("triple", "x{times} on any win", times=3),
    Filter("jackpot", "x{times} on 21", "rare", when={"total": [21, 21]}, times=20),
    Filter("beats", "+${add} a point that you win by", each="margin", add=10),
    Filter("again", "Repeats the filter before", "uncommon", repeats="left"),
    Filter("grows", "+${add} for each win so far", each="grown", add=7, grows_on="win"),
    Filter("counts", "+${add} for each filter before it", each="before", add=30),
    Filter("huge", "+${add}", add=999_999_999),
    Filter("doubles", "x{times} on a double", when={"doubled": [1, 1]}, times=2),
    Filter("faint", "+${add}", add=1),
    Filter("room", "+${add} for each point under 21", each="room", add=11),
    Filter("must", "Standing needs 18", rules=Changes(must_hit_under=18)),
    *(
        Filter(f"longest{n}", "+${add} for each of the cards you hold", each="cards", add=1111)
        for n in range(5)
    ),
]
RULES = {
    "none": Changes(),
    "blocks": Changes(blocks="first"),
    "turns": Changes(turns=True),
    "forbids": Changes(no_doubles=True),
    "downgrades": Changes(first_versions=True),
}


def fix_the_content(monkeypatch):
    """Adds those filters, and a daemon for each of those rules. Until DNS, none has a rule."""
    monkeypatch.setattr("termjack.modes.shift.content.Content.quota_at", lambda _, hour: QUOTA)
    for each in FILTERS:
        monkeypatch.setitem(content().filters, each.name, each)
    usual = next(iter(content().decks.values()))
    monkeypatch.setitem(content().decks, usual.name, replace(usual, ranks=2 * "".join(RANKS)))
    first = next(iter(content().daemons.values()))
    draw = daemons_of(content(), "any")
    monkeypatch.setattr(seeds, "daemons_of", lambda *_: [*["none"] * len(draw[1:]), draw[-1]])
    for key, rules in RULES.items():
        daemon = replace(first, rules=rules, text=f"He {key} it" * (key != "none"), from_hour=99)
        monkeypatch.setitem(content().daemons, key, daemon)


def run_of(player):
    return next(each.run for each in reversed(player.game.sessions) if hasattr(each, "run"))


def night_of(player):
    return run_of(player).night


def show(player, run):
    """As that night now stands."""
    player.game.sessions[1:] = []
    player.game.open(session_for(player.game, run))
    return player.wait(0).wait(1)


def before_midnight(size=USUAL, support=FULL_SUPPORT, level=None, rule="none", **settings):
    """A player, and a run that is yet to be shown. Every daemon but the last has that rule."""
    player = practice(size=size, support=support, **settings)
    run = Run(player.profile, level)
    run.night.daemons[:-1] = [rule] * len(run.night.daemons[1:])
    return player, run


def on_call(*arguments, **options):
    """At the first free pick."""
    return show(*before_midnight(*arguments, **options))


def holding(ranks, *filters, dealer="T8", hands_left=None, **options):
    """At the table, with the first two of these cards, and the others to come."""
    player, run = before_midnight(**options)
    at_work(own(run, *filters))
    if hands_left:
        run.night.minute = run.night.due - 5 * hands_left
    return show(player, deal(run, ranks, dealer))


def shopping(shelf, *filters, waits=True, **options):
    """In the repository, with these filters on sale. It `waits` for the coach."""
    player, run = before_midnight(**options)
    own(reach(run, 1), *filters).night.shelf.filters = shelf.split()
    show(player, run)
    return with_the_odds(player) if waits else player


def with_the_odds(player):
    """Once the coach has worked out all that the repository shows."""
    player.game.sessions[-1]._estimates.wait(PATIENCE)
    return player.wait(0)


def frames(player):
    """The player at each frame of an animation, which is left at its end."""
    while (due := player.window.deadline) is not None:
        yield player
        player.wait(due - player.stack.now)


def words_of(player):
    return " ".join(player.text.split())


def row_of(player, heading):
    """The words after it, in the row that it begins."""
    return next(line.split()[1:] for line in player.lines if line.split()[:1] == [heading])


def has_large_digits(player):
    """Nothing else in the lower half of a table has the gold of their feet."""
    rows = player.frame().rows
    return any(214 in (look.ink, look.paper) for row in rows[len(rows) // 2 :] for _, look in row)


def ended(how, **options):
    """At the page after a night that this function has finished."""
    player, run = before_midnight(**options)
    how(own(run, "plus", "triple")).do(Step.DEAL)
    return show(player, run)
