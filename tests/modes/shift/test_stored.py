"""A night that is stored and opened again, whole or damaged."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest

from termjack.engine.moves import Move
from termjack.modes.shift.bot import hint_json, shift_json
from termjack.modes.shift.coach.review import review_play
from termjack.modes.shift.commands import Step, parse
from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.modes.shift.opening import open_shift
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import session_for
from termjack.modes.shift.stored import restore, store
from termjack.profile.shifts import ShiftRecord
from tests.release.test_nights import migrated, open_in
from tests.support.drivers import run
from tests.support.marks import first_quick
from tests.support.player import practice
from tests.support.setups import saved
from tests.support.shifts import (
    a_night,
    a_run,
    any_command,
    as_stored,
    at_work,
    deal,
    fall,
    fix_quotas,
    last_the_night,
    own,
    random_commands,
    reach,
    reopened,
    win,
)

pytestmark = pytest.mark.usefixtures("same_match")
# Those that leave something behind them, from one hand or daemon to the next
LASTING = ["fork", "unlink", "sponge", "pushd", "sync", "swapon", "until", "fc", "popd", "truncate"]


def as_seen(night):
    view = night.view()
    table = view.dealer, view.hands, view.legal, view.stash, view.unseen, view.rules.pipeline
    return table, night.table.shoe, night.next_moment, night.phase


@pytest.mark.parametrize("seed", first_quick(*range(30)))
def test_storing_at_every_step_changes_nothing_now_or_later(seed):
    random, decks = Random(seed), list(content().decks)
    night = Night.begin(str(seed), seed % 5 + 1, decks[seed % len(decks)])
    twin = reopened(own(night, *random.sample(LASTING, 2)))
    for command in random_commands(random, night, hours=10 if seed else 3):
        twin.money = night.money  # which may have come from nowhere
        assert twin.do(command) == night.do(command)
        twin = reopened(twin)
        assert twin == night and as_seen(twin) == as_seen(night)


# Damage


def shopping(shift):
    own(reach(shift, 1), "uptime", "top").do(parse("upgrade top"))


def in_a_split(shift):
    win(own(at_work(shift), "uptime", "popd"))
    deal(shift, "88T2T", "T7", "split", "hit", "stand")


def between_hands(shift):
    deal(own(at_work(shift), "fc", "dirs"), "T9T", "T8", "hit", "stand")


def fallen(shift):
    fall(shift).do(Step.DEAL)


def in_overtime(shift):
    last_the_night(shift).do(Step.DEAL)
    shift.do(Step.OVERTIME)
    deal(at_work(shift), "T2")


MOMENTS = [in_a_split, shopping, between_hands, fallen, in_overtime, lambda shift: None]
_GONE = object()


def places(data, path=()):
    """Of a long list, only its ends."""
    yield path
    keys = data if isinstance(data, dict) else []
    if isinstance(data, list):
        keys = sorted({0, len(data) - 2, len(data) - 1} & {*range(len(data))})
    for key in keys:
        yield from places(data[key], (*path, key))


def others_for(value):
    """Mostly of its own type, since those get furthest."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [-5, 0, value + 1, value - 1, value + 5, 10**20]
    if isinstance(value, str):
        return ["", "x", "AS", "wc", "win", "play", "overtime", "dns", "{x}", f"{value} {value}"]
    if isinstance(value, list):
        return [[], value[1:], value[:-1], value * 2, value[::-1]]
    return [{}] if value else [0, 1, 7, "AS", "win"]


def mutations(data, random, each):
    """For every field, so many wrong values."""
    for *path, key in list(places(data))[1:]:
        others = [*others_for(reduce(getitem, path, data)[key]), None, _GONE]
        for other in random.sample(others, min(each, len(others))):
            holder = reduce(getitem, path, mutated := deepcopy(data))
            if other is _GONE:
                del holder[key]
            else:
                holder[key] = other
            yield f"{[*path, key]} = {other!r}", mutated


def damaged_from(moment, monkeypatch, each):
    fix_quotas(monkeypatch)
    moment(a_run())
    return mutations(saved().player.shifts.open, Random(1), each)


def steps(shift, count):
    """Yields before each."""
    random = Random(1)
    for _ in range(count):
        yield shift.night
        if shift.night.is_over and shift.night.has_fallen:
            return
        shift.do(any_command(random, shift.night))
        assert open_shift(shift.record), "it played on into a night that cannot be opened"


def faults_in(damaged, try_out):
    """Each either plays, or is said to be damaged. There must be some of both."""
    faults, outcomes, opened = [], set(), practice().profile
    for what, data in damaged:
        opened.player.shifts = ShiftRecord(open=data)
        try:
            shift = Run(opened)
            outcomes.add("damaged" in shift.notice)
            if not shift.notice:
                try_out(shift)
        except Exception as error:
            faults.append(f"{what}: {error!r}")
    assert outcomes == {True, False}
    return faults


def play_by_the_rules(shift, count=12):
    for night in steps(shift, count):
        json.dumps(shift_json(night))


def play_with_the_screens(shift):
    player = practice()
    for night in steps(shift, 3):
        player.game.open(session := session_for(player.game, shift))
        assert player.wait(0).text.strip() and list(session.scene().spoken(80))
        if night.phase == "over":
            review_play(night)
        elif night.phase != "bet":
            assert hint_json(night)["best"] and player.press("i")
            session.await_coach(60)
            assert player.wait(0).text.strip()
        player.game.close(session)


def test_some_damage_to_an_open_hand_gives_no_traceback(monkeypatch):
    damaged = Random(1).sample(list(damaged_from(in_a_split, monkeypatch, 1)), 40)
    assert faults_in(damaged, lambda shift: play_by_the_rules(shift, 3)) == []


@pytest.mark.slow
@pytest.mark.parametrize("moment", MOMENTS)
def test_whatever_is_damaged_the_night_plays_or_is_said_to_be_damaged(monkeypatch, moment):
    assert faults_in(damaged_from(moment, monkeypatch, 12), play_by_the_rules) == []


@pytest.mark.slow
@pytest.mark.parametrize("moment", MOMENTS[:4])
def test_a_damaged_night_that_plays_has_its_screens_and_its_hints(monkeypatch, moment):
    assert faults_in(damaged_from(moment, monkeypatch, 1), play_with_the_screens) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["first-pick", "veteran", "ranked-open"])
def test_a_damaged_shift_of_format_4_plays_or_is_said_to_be_damaged(name):
    damaged = ((what, {"format_4": old}) for what, old in mutations(open_in(name), Random(1), 1))
    assert migrated(open_in(name)) and faults_in(damaged, play_by_the_rules) == []


def test_an_editor_may_write_whole_numbers_with_a_point():
    in_a_split(shift := a_run())
    edited = json.loads(json.dumps(shift.record.open), parse_int=float)
    assert as_seen(open_shift(ShiftRecord(open=edited))[1]) == as_seen(shift.night)


@pytest.mark.parametrize(
    "damage",
    [
        lambda night: night["build"].update(deck="AS"),
        lambda night: night["table"]["shoe"]["cards"].extend(["AS"] * 3),
        lambda night: night["daemons"].pop(),
        lambda night: night.update(minute=65),
        lambda night: night.pop("table"),
    ],
)
def test_a_damaged_shift_is_told_of_and_costs_nothing_else(home, damage):
    deal(at_work(a_run()), "T2").do(Move.HIT)
    data = json.loads((home / "save.json").read_text())
    damage(data["shifts"]["open"]["night"])
    data["shifts"]["won"] = 3
    (home / "save.json").write_text(json.dumps(data))
    done, shift = run("shift --json"), a_run()
    assert "damaged" in done.stderr and json.loads(done.stdout)["shift"] is None
    assert "damaged" in shift.notice and as_stored(shift.night)["hand"] == 0
    assert (shift.record.played, shift.record.won, a_run().notice) == (0, 3, "")


@pytest.mark.parametrize("later", [1, 10**12])
def test_a_later_versions_quotas_do_not_change_what_this_daemon_asked(later, monkeypatch):
    won, playing = last_the_night(Night.begin("a", 1, "stable")), Night.begin("a", 1, "stable")
    won.do(Step.DEAL)
    asked = at_work(playing).quota
    stored, shopping = [store(won), store(playing)], store(reach(a_night(), 1))
    monkeypatch.setattr("termjack.modes.shift.content.Content.quota_at", lambda _, hour: later)
    won, playing = (restore(each, content()) for each in stored)
    assert won.bedtime and playing.quota == asked
    assert restore(shopping, content()).quota == shopping.quota_cents != later
    assert reach(playing, 1).quota == later
