import subprocess
import sys

from tests.support.drivers import ROOT


def test_blessed_loads_no_asyncio_and_still_gets_it_if_it_asks():
    code = """
import sys, termjack.tui.term.capabilities, blessed.terminal
assert not {"asyncio", "unittest", "unittest.mock"} & set(sys.modules)
import asyncio, unittest.mock
assert blessed.terminal.asyncio.run is asyncio.run and unittest.mock.Mock()
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
