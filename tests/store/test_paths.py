"""Where files live."""

import pytest

from termjack.errors import Refusal
from termjack.store.paths import profile


@pytest.mark.parametrize(
    "name", ["", "..", "../x", "a/b", "/tmp", ".x", "-x", "a\n", "\x1b[1m", "x" * 25]
)
def test_a_profile_name_is_never_a_path_or_an_escape(name):
    with pytest.raises(Refusal) as refusal:
        profile(name)
    assert str(refusal.value).isprintable()


def test_the_home(monkeypatch, tmp_path):
    monkeypatch.delenv("TERMJACK_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "/data")
    assert str(profile().save) == "/data/termjack/save.json"
    monkeypatch.setenv("XDG_DATA_HOME", "")
    assert profile().save == tmp_path / ".local/share/termjack/save.json"
