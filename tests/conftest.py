from datetime import date

import pytest
from hypothesis import HealthCheck, settings

from termjack.game.daily import dates
from termjack.game.shared import storage
from tests.support.company import Clock
from tests.support.drivers import Pty

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--everything", action="store_true", help="run slow tests; a skip fails")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--everything"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--everything"):
        report.outcome, report.longrepr = "failed", f"may not skip: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, shared_cache):
    """Every test has a home of its own, but charts are worked out only once."""
    path = tmp_path / "home"
    path.mkdir()
    (path / "cache").symlink_to(shared_cache)
    monkeypatch.setenv("TERMJACK_HOME", str(path))
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("NO_COLOR", "LC_ALL", "LC_CTYPE", "TMUX", "PYTHONDEVMODE"):
        monkeypatch.delenv(name, raising=False)
    return path


@pytest.fixture
def start():
    """Start the real program in a pty."""
    started = []

    def start(*args, **options):
        started.append(Pty(*args, **options))
        return started[-1]

    yield start
    for game in started:
        game.close()


@pytest.fixture
def clock(monkeypatch):
    """Set the date, for sessions in this process. It starts on a day at vegas."""

    def set_to(day):
        monkeypatch.setattr(dates, "today", lambda: date.fromisoformat(day))

    set_to("2026-12-25")
    return set_to


@pytest.fixture
def time(monkeypatch):
    """The shared table's clock, for sessions in this process. It stands still."""
    monkeypatch.setattr(storage, "now", stopped := Clock())
    return stopped
