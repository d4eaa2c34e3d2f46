import compileall
import gc
import os
import sys
import threading
from datetime import date
from itertools import count
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings

from termjack.game import company
from termjack.modes.shift import opening
from termjack.profile import dates, recovery
from termjack.store import cache
from tests.support import drivers
from tests.support.company import Clock
from tests.support.drivers import ROOT, Pty
from tests.support.forks import ForkServer
from tests.support.memory_disk import folder_in_memory
from tests.support.remembered import folder_in, remember_the_odds

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("everyday", settings.get_profile("seeded"), max_examples=10)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--everything", action="store_true", help="run slow tests; a skip fails")


def pytest_configure(config):
    if not config.getoption("--everything"):
        settings.load_profile("everyday")
    if not hasattr(config, "workerinput"):
        # Where Python is told to write no bytecode, each of a thousand starts would compile the
        # game anew. A hash, unlike a time, notices an edit within the same second.
        checked = PycInvalidationMode.CHECKED_HASH
        compileall.compile_dir(ROOT / "termjack", quiet=2, invalidation_mode=checked)
    if not (config.option.everything or config.option.basetemp) and (folder := folder_in_memory()):
        config.option.basetemp = folder.name
        config.add_cleanup(folder.cleanup)


def pytest_collection_finish():
    """Or the coach's many small objects have the collector go through all of pytest's."""
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_sessionstart():
    """As in the game. Otherwise each system call waits 5 ms behind the coach's thread."""
    sys.setswitchinterval(0.0002)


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
def shared_cache(tmp_path_factory, pytestconfig):
    """The coach's results. With --everything they are worked out anew, once for the whole run."""
    if pytestconfig.getoption("--everything"):
        own = tmp_path_factory.getbasetemp()  # each xdist worker's is inside the run's
        path = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"
        path.mkdir(exist_ok=True)
    else:
        path = folder_in(pytestconfig.cache.mkdir("coach"))
    remember_the_odds(path)
    return path


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Pytest's own lists the folders of all earlier tests, to number the next."""
    return Path(mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """In this process only. A test of syncing puts its own stand-in here."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def no_work_for_finished_tests(monkeypatch):
    """The coach's threads outlive their test, and would take the processor from the next ones.

    Each step of a long job begins with a look in the cache, so that is where they are stopped.
    """
    stale, fetch = set(threading.enumerate()) - {threading.current_thread()}, cache.fetch

    def fetch_if_wanted(key):
        if threading.current_thread() in stale:
            raise RuntimeError("the test that started this job has ended")
        return fetch(key)

    monkeypatch.setattr(cache, "fetch", fetch_if_wanted)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, shared_cache):
    """Every test has a home of its own, but shares the coach's results."""
    path = tmp_path / "home"
    path.mkdir()
    (path / "cache").symlink_to(shared_cache)
    monkeypatch.setenv("TERMJACK_HOME", str(path))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("LOGNAME", "default")
    for name in ("NO_COLOR", "LC_ALL", "LC_CTYPE", "TMUX", "SSH_CONNECTION", "PYTHONDEVMODE"):
        monkeypatch.delenv(name, raising=False)
    return path


@pytest.fixture(autouse=True)
def forked_commands(home, shared_cache, pytestconfig, tmp_path_factory):
    """With --everything each command is a new Python, with its own imports and hash seed."""
    if not drivers.fork_server and not pytestconfig.getoption("--everything"):
        # After `home`, for its environment.
        drivers.fork_server = ForkServer(shared_cache, tmp_path_factory.mktemp("forks"))
        pytestconfig.add_cleanup(drivers.fork_server.close)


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
    monkeypatch.setattr(company, "now", stopped := Clock())
    return stopped


@pytest.fixture
def same_match(monkeypatch):
    """The shoes, the shifts, and the rivals of a called match, are the same in every run."""
    numbers = count()
    for module in (recovery, opening):
        monkeypatch.setattr(module, "fresh_seed", lambda: f"{next(numbers):032}")


@pytest.fixture
def no_coach(monkeypatch):
    """For random keys, which would keep the coach's threads working for minutes."""
    monkeypatch.setattr("termjack.game.coaching.worker._Queue._run", lambda queue: None)
