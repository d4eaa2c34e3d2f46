"""Commands, as they are typed and written."""

import pytest

from termjack.engine.moves import Move
from termjack.engine.own_deck import MOVES
from termjack.errors import Refusal
from termjack.modes.shift.commands import EditDeck, Install, MoveFilter, Order, Step, Upgrade, parse

WRITTEN = {
    "take wc": Install("wc"),
    "take wc at 1": Install("wc", at=0),
    "take at at 5": Install("at", at=4),
    "take wc for nice": Install("wc", instead_of="nice"),
    "take rm a": EditDeck("rm", 1),
    "take sed 10": EditDeck("sed", 10),
    "upgrade wc": Upgrade("wc"),
    "move wc to 2": MoveFilter("wc", 1),
    "order wc nice": Order(("wc", "nice")),
    "skip": Step.LEAVE,
    **{str(word): word for word in (*MOVES, *Step)},
}


def test_each_command_is_read_as_it_is_written():
    for line, command in WRITTEN.items():
        assert (parse(line), type(parse(line)), str(command)) == (command, type(command), line)


def test_case_spaces_and_the_names_of_cards_do_not_matter():
    assert parse("  Take WC  for nice ") == Install("wc", instead_of="nice")
    assert parse("order wc | nice") == Order(("wc", "nice")) and parse("POP\r") is Move.POP
    values = [parse(f"take cp {name}").value for name in ("aces", "1", "7s", "K", "tens")]
    assert values == [1, 1, 7, 10, 10]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["", "surrender", "bet 5", "hit me", "\x1b[2J"], "is not a move; the moves are deal, hit"),
        (["take", "take wc at 0", "take wc at ²", "take wc at 10", "take rm 11"], "take wc at 2"),
        (["upgrade", "upgrade wc twice"], "upgrade wc"),
        (["move wc", "move wc to -1"], "move wc to 1"),
        (["order"], "order wc nice"),
    ],
)
def test_a_bad_line_is_told_how_to_write_it(lines, said):
    for line in lines:
        with pytest.raises(Refusal, match=said) as refusal:
            parse(line)
        assert str(refusal.value).isprintable()
