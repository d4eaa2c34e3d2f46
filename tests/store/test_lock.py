"""Waiting for a shared file's lock."""

from types import SimpleNamespace

import pytest

from termjack.store import lock


@pytest.mark.parametrize("tick", [0.001, 0.02])
def test_a_frozen_holder_is_passed_over_in_the_same_time_however_long_a_sleep_takes(
    home, monkeypatch, tick
):
    slept = []
    clock = SimpleNamespace(sleep=lambda _: slept.append(tick), monotonic=lambda: sum(slept))
    monkeypatch.setattr(lock, "time", clock)
    with lock.locked([home / "file"]), lock.locked([home / "file"]):
        assert sum(slept) == pytest.approx(0.25, abs=0.02)
