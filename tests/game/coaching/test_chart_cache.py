"""Charts are worked out once."""

import pytest

from termjack.game.coaching import chart_cache
from termjack.game.coaching.chart_cache import column
from tests.support.setups import rules


@pytest.mark.parametrize("damage", [lambda text: "", lambda text: text.replace("-0.", "-1.")])
def test_a_bad_cache_is_recomputed(home, damage):
    (home / "cache").unlink()
    good = column(rules("ti85"), "9")
    (path,) = (home / "cache").iterdir()
    path.write_text(damage(text := path.read_text()))
    assert column(rules("ti85"), "9") == good
    assert path.read_text() == text


def test_the_cache_is_used(home, monkeypatch):
    (home / "cache").unlink()
    studied, study = [], chart_cache.study
    monkeypatch.setattr(chart_cache, "study", lambda *args: studied.append(args[1]) or study(*args))
    first = column(rules("ti85"), "9")
    assert column(rules("ti85", title="Another name"), "9") == first
    assert studied == ["9"]
    assert column(rules("ti85", ties="push"), "9") != first
