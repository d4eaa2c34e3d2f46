"""Every way to install gives a game that plays, its tables and its manual."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.drivers import ROOT
from tests.support.packaging import copy_source

pytestmark = pytest.mark.slow


def call(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    source = copy_source(folder := tmp_path_factory.mktemp("sources"))
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for args in (["init", "-q"], ["add", "."], ["commit", "-qm", "Source"]):
        call(*git, *args)
    call(sys.executable, "-m", "build", "--outdir", folder, source)
    return {
        "wheel": next(folder.glob("*.whl")),
        "sdist": next(folder.glob("*.tar.gz")),
        "git": f"git+{source.as_uri()}",
    }


def check(prefix, start):
    program = str(prefix / "bin/termjack")
    assert len(call(program, "tables").splitlines()) >= 5
    game = start("--deal 'AS 9H JC 7D'", command=[program]).see("Stake $0").press("10\r")
    assert game.see("True blackjack!", "You win $30").press("q").ended() == 0
    assert not re.search(rb"\x1b\[6n|\x1bP", game.raw)
    env = {"PATH": f"{prefix}/bin:/usr/bin:/bin"}
    assert "NIGHT SHIFT" in call("man", "termjack", env=env)
    assert "ONE COMMAND" in call("man", "termjack-hosting", env=env)
    assert "COUNTING" in call("man", "termjack-odds", env=env)
    hosting = subprocess.run([program, "host"], capture_output=True, text=True)
    assert "termjack[host]" in hosting.stderr and hosting.stderr.count("\n") == 1
    assert "TABLE FILES" in call("man", "termjack-files", env=env)


@pytest.mark.parametrize("tool", ["pip", "pipx"])
@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_install(sources, tmp_path, monkeypatch, start, kind, tool):
    monkeypatch.chdir(tmp_path)
    prefix = tmp_path / "prefix"
    if tool == "pip":
        call(sys.executable, "-m", "venv", prefix)
        call(prefix / "bin/pip", "install", "-q", sources[kind])
    else:
        places = {"HOME": "pipx", "BIN_DIR": "bin", "MAN_DIR": "share/man"}
        env = os.environ | {f"PIPX_{name}": str(prefix / path) for name, path in places.items()}
        call(sys.executable, "-m", "pipx", "install", sources[kind], env=env)
    check(prefix, start)


def test_the_readmes_line_plays_from_a_git_url(sources, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = re.search("`(pipx run .*?)`", (ROOT / "README.md").read_text())[1]
    command = line.replace("git+URL", sources["git"]).split()
    env = os.environ | {"PIPX_HOME": str(tmp_path / "pipx")}
    assert "$1,000" in call(sys.executable, "-m", *command, env=env, input="")


def test_the_lowest_blessed(sources, tmp_path, monkeypatch, start):
    monkeypatch.chdir(tmp_path)
    lowest = re.search(r'"blessed>=(.*?)"', (ROOT / "pyproject.toml").read_text())[1]
    call(sys.executable, "-m", "venv", prefix := tmp_path / "prefix")
    call(prefix / "bin/pip", "install", "-q", sources["wheel"], f"blessed=={lowest}")
    check(prefix, start)
