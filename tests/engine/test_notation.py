"""Amounts and cards, as people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termjack.engine.cards import parse_cards
from termjack.engine.money import LIMIT, dollars, parse_dollars
from termjack.errors import Refusal


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("25", 2500),
        ("$25", 2500),
        ("1,000", 100_000),
        (" $ 1,000.5 ", 100_050),
        (".05", 5),
        ("2k", 200_000),
        ("$1.5 K", 150_000),
        ("1.234k", 123_400),
    ],
)
def test_amounts(text, cents):
    assert parse_dollars(text) == cents


@pytest.mark.parametrize(
    "text",
    [
        "",
        "$",
        "-5",
        "1,00",
        "0,500",
        "1.234",
        "1e3",
        "1m",
        "k",
        ".",
        ".k",
        "2kk",
        "2,50",
        "1.000001k",
        "nan",
        "²",
        "٣",
        "9" * 13,
        "9" * 9999,
    ],
)
def test_bad_amounts(text):
    with pytest.raises(Refusal):
        parse_dollars(text)


@given(st.integers(0, LIMIT))
def test_amounts_read_back(cents):
    assert parse_dollars(dollars(cents)) == cents


def test_cards():
    assert parse_cards("as, 10h,J♣ t♦\ufe0f") == ["AS", "TH", "JC", "TD"]
    for text in ("A", "1S", "11S", "AX", "ASS"):
        with pytest.raises(Refusal, match="not a card"):
            parse_cards(text)
