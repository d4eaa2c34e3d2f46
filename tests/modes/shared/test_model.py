"""Seats, timeouts and crashes at any write, interleaved at random and checked against a model.

The model is what the table's file ever said that each round paid. Whatever happens, each profile's
history must come to be exactly that.
"""

import json
import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from termjack.engine.cards import HIDDEN
from termjack.engine.moves import Bet, Move
from termjack.errors import Displaced, Refusal
from termjack.game.table import Ask
from termjack.modes.shared import storage
from termjack.profile import recovery
from tests.support.company import NAMES, join, kill
from tests.support.marks import slow
from tests.support.setups import audit


class Crash(BaseException):
    """Nothing in the game catches it."""


class World:
    def __init__(self, seed, time, monkeypatch):
        self.random, self.time = Random(seed), time
        self.sessions = {}
        self.owed = {name: {} for name in NAMES[:6]}
        self.writes_left, self.crashed_at = None, Counter()
        monkeypatch.setattr(recovery, "fresh_seed", lambda: f"model {seed}")
        monkeypatch.setattr(os, "fsync", lambda _: self.write("sync"))
        replace = os.replace

        def replace_and_note(staged, real):
            self.write(os.path.basename(real))
            replace(staged, real)
            if os.path.basename(real) == "table.json":
                self.note(json.loads(real.read_bytes()))

        monkeypatch.setattr(os, "replace", replace_and_note)

    def write(self, what):
        if self.writes_left == 0:
            self.crashed_at[what] += 1
            raise Crash
        if self.writes_left:
            self.writes_left -= 1

    def note(self, table):
        for guest in table["guests"]:
            for result in guest["results"]:
                owed, net = self.owed[guest["profile"]], result["net_cents"]
                assert owed.setdefault(result["shared_round"], net) == net

    def step(self):
        name = self.random.choice(list(self.owed))
        self.writes_left = self.random.randrange(10) if self.random.random() < 0.3 else None
        try:
            with suppress(Refusal):
                self.act(name)
        except Crash:
            if session := self.sessions.pop(name, None):
                kill(session)
        self.writes_left = None

    def act(self, name):
        session, chance = self.sessions.get(name), self.random.random()
        if not session or chance < 0.03:
            self.sessions.pop(name, None)
            self.sessions[name] = join(name)
            if session:
                self.writes_left = None
                with pytest.raises(Displaced):
                    session.do(Ask.TAKE_BACK)
                kill(session)
        elif chance < 0.06:
            session.leave(for_good=self.random.random() < 0.5)
            kill(self.sessions.pop(name))
        elif chance < 0.2:
            self.time.passes(self.random.choice([1, 4, 16, 21, 301]), session)
        elif chance < 0.24:
            session.do(Ask.TAKE_BACK)
        else:
            if chance < 0.9:  # or else it was frozen, and acts on what it saw last
                session.news()
            view = session.view()
            assert not view.deciding or HIDDEN in view.dealer
            moves = view.legal if view.deciding else [Bet(self.random.randint(1, 20) * 100)]
            session.do(self.random.choice(moves))

    def finish(self):
        """Everyone comes back, and any round is played out."""
        for session in self.sessions.values():
            kill(session)
        sessions = [join(name) for name in self.owed]
        while storage.look().table.is_open or any(guest.bet for guest in storage.look().guests):
            self.time.passes(21, *sessions)
            for session in sessions:
                if (view := session.view()).deciding:
                    session.do(Move.STAND if Move.STAND in view.legal else Move.DECLINE)
        self.time.passes(0, *sessions)


@pytest.mark.parametrize(("seed", "steps"), [(0, 120), *(slow(seed, 800) for seed in range(6))])
def test_every_round_is_paid_once(seed, steps, time, monkeypatch, no_coach):
    world = World(seed, time, monkeypatch)
    for _ in range(steps):
        world.step()
    world.finish()
    for name, owed in world.owed.items():
        assert [(entry.shared_round, entry.net_cents) for entry in audit(name)] == [*owed.items()]
    assert sum(map(len, world.owed.values())) > steps // 40
    assert {"sync", "table.json", "copy.json", "save.json"} <= set(world.crashed_at)
