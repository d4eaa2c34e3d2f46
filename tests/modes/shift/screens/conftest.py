import pytest

from tests.support.night_screen import fix_the_content


@pytest.fixture(autouse=True)
def fixed_content(monkeypatch):
    fix_the_content(monkeypatch)
