"""Nights in a known state, and killing a game in the middle of one."""

import json
import time
from collections import Counter
from functools import partial
from random import Random

from termjack.engine.cards import PIPS
from termjack.engine.filters import Stage
from termjack.engine.moves import Move
from termjack.game.table import KEYS
from termjack.modes.shift.commands import MoveFilter, Step, parse
from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.modes.shift.opening import open_shift
from termjack.modes.shift.run import Run
from termjack.modes.shift.shelf_view import names_of_ways
from termjack.modes.shift.stored import StoredNight, restore, store
from termjack.profile import dates
from termjack.profile.open_profile import OpenProfile
from termjack.profile.shifts import HOURS
from termjack.store.codec import build, encode
from termjack.store.paths import profile
from tests.support.kills import interrupt
from tests.support.night_players import at_random, first_offer, one_card_ahead, play
from tests.support.setups import saved

QUOTA = 100_000_00  # that `fix_quotas` gives every daemon
_STEP_KEYS = {Step.DEAL: " ", Step.LEAVE: "g", Step.REFRESH: "r", Step.UNDO: "u"}


def fix_quotas(monkeypatch):
    """So high that no hand meets one by chance."""
    monkeypatch.setattr("termjack.modes.shift.content.Content.quota_at", lambda _, hour: QUOTA)


def a_run(name="default", tonight=False, **wishes):
    wishes |= {"day": dates.today()} if tonight else {}
    return Run(OpenProfile.open(profile(name)), **wishes)


def as_stored(night):
    return json.loads(encode(store(night)))


def reopened(night):
    return restore(build(StoredNight, as_stored(night)), night.content)


# Each `shift` from here on is a Night or a Run.


def night_in(shift):
    return getattr(shift, "night", shift)


def own(shift, *filters):
    """These become the pipeline. Each is a name, a Filter or a Stage."""
    night, known = night_in(shift), [content().filters.get(each, each) for each in filters]
    stages = tuple(each if isinstance(each, Stage) else Stage(each) for each in known)
    night.build = night.build._replace(pipeline=stages)
    return shift


def a_night(*filters, level=1, deck="stable", seed="1"):
    """Before its first hand. No daemon has a rule."""
    night = Night.begin(seed, level, deck)
    night.daemons[:] = night.daemons[:1] * HOURS
    own(night, *filters).do(Step.LEAVE)
    return night


def deal(shift, ranks, dealer="T8", *moves):
    """A hand with cards of these values on top of a full deck, and then these moves."""
    night = night_in(shift)
    left, top = list((Counter(night.build.deck) - Counter([night.kept_card])).elements()), []
    for rank in ranks:
        top.append(next(card for card in left if PIPS[card] == PIPS[f"{rank}S"]))
        left.remove(top[-1])
    night.table.shoe.cards = left + top[::-1]
    shift.do(Step.DEAL)
    night.table.dealer[:] = [f"{rank}S" for rank in dealer]
    for move in moves:
        shift.do(parse(move))
    return shift


def win(shift):
    return deal(shift, "TT", "T8", "stand")


def lose(shift):
    return deal(shift, "T8", "TT", "stand")


def at_work(shift):
    """Out of the repository, if that is where it is, with nothing bought."""
    if night_in(shift).shelf:
        shift.do(Step.LEAVE)
    return shift


def meet_the_quota(shift):
    """With one hand."""
    night = night_in(deal(at_work(shift), "TT"))
    night.money = night.quota
    shift.do(Move.STAND)
    return shift


def reach(shift, hour):
    """The repository before that hour's daemon."""
    while night_in(shift).hour < hour:
        meet_the_quota(shift).do(Step.DEAL)
    return shift


def fall(shift, hour=0, share=0):
    """On the last hand of that hour, with this share of its quota."""
    night = night_in(at_work(reach(shift, hour)))
    night.minute, night.money = night.due - 5, int(night.quota * share)
    return lose(shift)


def last_the_night(shift):
    return meet_the_quota(reach(shift, HOURS - 1))


def by_rote(night):
    """It stands as soon as it may, and so needs no coach."""
    return Move.STAND if Move.STAND in night.view().legal else Move.HIT


def play_on(run, until=lambda night: False):
    play(run.night, by_rote, first_offer, until, run.do)
    return run


def seen(run):
    """Its ending."""
    run.do(Step.DEAL)
    run.close()
    return run


def played_out(run, seed=1):
    """With real cards, buying at random."""
    play(run.night, one_card_ahead, partial(at_random, Random(seed)), do=run.do)
    return run


def any_command(random, night):
    """That the night would obey."""
    if night.phase == "choose":
        others = [random.choice(night.options()).command, *[Step.UNDO] * bool(night.undoable)]
        return random.choice([*others, *[at_random(random, night)] * 2])
    if night.phase == "play":
        return random.choice(night.view().legal)
    return Step.OVERTIME if night.is_over else Step.DEAL


def random_commands(random, night, hours=HOURS + 2):
    """For the caller to obey. Money comes from nowhere, so that it gets into overtime."""
    while night.hour < hours and not (night.is_over and night.has_fallen):
        if night.phase == "play" and random.random() < (1 if night.hands_left < 4 else 0.15):
            night.money = max(night.money, night.quota)
        yield any_command(random, night)


def kill_and_check(random, kills, name):
    """Each start must hold the night that the keys sent lead to, or else the one before them.

    Returns how many of the games had moved when they were killed.
    """
    moved = 0
    for _ in range(kills):
        run = a_run(name)
        for _ in range(random.randrange(4)):
            if not run.night.has_ended:
                run.do(_with_keys(random, run.night))
        run.profile.close(got_up=False)
        before, first = saved(name).player.shifts, as_stored(run.night)
        pressing = partial(_press_keys, run.night, random)
        states = interrupt(random, f"shift --profile {name}", pressing) or [first]

        after = saved(name).player.shifts
        stored, night = open_shift(after)
        assert as_stored(night) in states
        assert bool(stored.ending) == night.has_ended
        assert after.played == before.played + (night.has_ended and not run.ending)
        assert not stored.ending or after.last.won_cents == night.winnings
        moved += as_stored(night) != first
        if run.night.is_over:  # the ending has outlasted a kill
            (run := a_run(name)).close()
            run.profile.close(got_up=False)
    return moved


def _with_keys(random, night):
    """A command that has keys of its own."""
    return at_random(random, night) if night.phase == "choose" else any_command(random, night)


def keys_for(night, command):
    """On the full screen, from the table or from looking over the shelf."""
    if isinstance(command, MoveFilter):
        return _keys_to_move(night.build.names.index(command.name), command.to)
    if isinstance(command, Move):
        return KEYS[command][0]
    for at, item in enumerate(night.repository.items() if night.shelf else [], 1):
        ways = [way.command for way in item.ways]
        if command in ways:
            return f"{at}{names_of_ways(item)[ways.index(command)][0]}\r"
    return _STEP_KEYS[command]


def _keys_to_move(at, to):
    return f"m{at + 1}{'l' * (to - at)}{'h' * (at - to)}\r"


def _press_keys(night, random, game):
    """Returns the night as it would be stored before them, and after each step that they take."""
    night, states = reopened(night), [as_stored(night)]
    if not night.is_over:
        command = _with_keys(random, night)
        game.press(keys_for(night, command))
        night.do(command)
        states.append(as_stored(night))
    if night.shelf and night.shelf.picks_left == 0:  # the screen leaves by itself
        night.do(Step.LEAVE)
        states.append(as_stored(night))
    time.sleep(random.uniform(0, random.choice([0.003, 0.01, 0.1])))
    return states
