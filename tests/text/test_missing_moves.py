"""A move that most tables allow, and this one does not, says why."""

import pytest

from tests.support.drivers import run
from tests.support.player import practice


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
@pytest.mark.parametrize(
    ("table", "cards", "said"),
    [
        ("amiga", "AS 6H 2C 9D", "doubling needs"),
        ("amiga", "KS 6H QC 9D", "splitting needs"),
        ("ti85", "8S 6H 8C 9D", "no splitting"),
    ],
)
def test_the_rule_is_named(table, cards, said, size):
    practice(cards, table, size=size).press("10\r").see(f"House rule: {said}")
    assert said in run(f"--plain --table {table} --deal '{cards}'", "10\n").stdout


@pytest.mark.parametrize(("table", "cards"), [("vegas", "AS 6H 2C 9D"), ("amiga", "TS 6H 7C 9D")])
def test_nothing_is_said_where_nothing_is_missed(table, cards):
    assert "House rule" not in practice(cards, table).press("10\r").see("Hit").text
