"""The bot protocol."""

import json
import os

from tests.support.drivers import run


def test_the_bot(home):
    lines = ["bet $10", "split", "", "bet 5", "x" * 200_000, "\udcff", "hit 2", "DOUBLE\r"]
    done = run("bot --deal '5S 9H 6D 8C TD'", "\n".join(lines))
    start, dealt, *refused, ended = map(json.loads, done.stdout.splitlines())
    assert (start["phase"], start["legal"], start["hands"]) == ("bet", ["bet", "shuffle"], [])
    assert (dealt["bankroll_cents"], dealt["legal"]) == (99_000, ["hit", "stand", "double"])
    assert dealt["dealer"] == ["9H", "?"]
    assert dealt["hands"] == [
        {"cards": ["5S", "6D"], "total": 11, "soft": False, "stake_cents": 1000}
    ]
    assert len(refused) == 6
    for state in refused:
        assert state.pop("error")
        assert state == dealt | {"events": []}
    assert (ended["phase"], ended["bankroll_cents"], ended["dealer"]) == (
        "bet",
        102_000,
        ["9H", "8C"],
    )
    assert os.listdir(home) == ["cache"]
