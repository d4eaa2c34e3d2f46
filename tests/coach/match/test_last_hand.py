import shlex

import pytest

from termjack.coach.match.last_hand import Finished, last_hand_chances
from termjack.coach.position import position
from termjack.store.tables.loading import load_table
from tests.support.drivers import run, run_json
from tests.support.setups import reference

ODDS = 'odds --table vegas --hand "T 8" --up T'


def chances(hand, up, chips, bet, rivals, table="vegas"):
    words = [rival.split() for rival in rivals]
    finished = [Finished(100 * int(w[0]), 100 * int(w[1]), w[2:]) for w in words]
    others = [card for rival in finished for card in rival.cards]
    view = position(load_table(table), hand.split(), up, others=others)
    return last_hand_chances(view, 100 * chips, 100 * bet, finished)


@pytest.mark.parametrize(
    "row", reference("last-hands"), ids=lambda row: f"{row['hand']} v {row['up']}"
)
def test_the_chances_are_those_of_the_reference(row):
    found = chances(*(row[key] for key in ("hand", "up", "chips", "bet", "rivals")))
    assert found.chances == pytest.approx(row["win_chance"], abs=1e-6)
    assert found.exact == set(row["win_chance"])


def test_a_tie_among_three_counts_a_third():
    found = chances("T 9", "7", 1000, 100, ["1000 100 T 9", "1000 100 K 9"])
    assert found.chances["stand"] == pytest.approx(1 / 3)


def test_only_a_split_is_estimated_and_only_moves_that_can_be_paid_for_are_valued():
    found = chances("8 8", "6", 1000, 500, ["1100 500 T 9"])
    assert set(found.chances) - found.exact == {"split"}
    assert set(chances("8 8", "6", 999, 500, ["1100 500 T 9"]).chances) == {
        "hit",
        "stand",
        "surrender",
    }


def test_the_command_adds_the_chances():
    row = reference("last-hands")[0]
    rivals = " ".join(f"--rival {shlex.quote(rival)}" for rival in row["rivals"])
    args = f'odds --table vegas --hand "{row["hand"]}" --up {row["up"]} {rivals}'
    args += f" --chips {row['chips']} --bet {row['bet']}"
    assert run_json(args)["win_chance"] == pytest.approx(row["win_chance"], abs=1e-6)
    assert "Chance of winning the match:\n  double       38.66%  best" in run(args).stdout
    assert "win_chance" not in run_json(ODDS)


def test_a_rival_may_be_written_as_people_type():
    stakes = f"{ODDS} --chips 1k --bet '$500'"
    clean = run_json(f"{stakes} --rival '1100 500 T 9'")
    assert (
        run_json(f"{stakes} --rival ' $1,100,  $500, 10h 9♠ '")["win_chance"] == clean["win_chance"]
    )


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--chips 1000 --bet 500 --rival '1100 500'", 'write "1100 500 T 9"'),
        ("--chips 1000 --bet 500 --rival '1100 500 T'", 'write "1100 500 T 9"'),
        ("--chips 1000 --bet 500 --rival 'rich 500 T 9'", "not an amount"),
        ("--chips 1000 --bet 500 --rival '1100 500 T X'", "not a card"),
        ("--chips 1000 --bet 500 --rival '400 500 T 9'", "cannot stake $500"),
        ("--chips 1000 --bet 500 --rival '1100 5 T 9'", "--rival: $5 is not a stake"),
        ("--chips 1000 --bet 501 --rival '1100 500 T 9'", "--bet: $501 is not a stake"),
        ("--chips 100 --bet 500 --rival '1100 500 T 9'", "cannot stake $500"),
        ("--chips 1000 --bet 500 --rival '1100 500 T T T T'", "ends when it busts"),
        ("--chips 1000 --bet 500", "give all three"),
        ("--chips 1000 --bet 500" + " --rival '1100 500 T 9'" * 5, "at most 4 rivals"),
        ("--chips 1000 --bet 50 --rival '1100 500 T 9' --true-count 2", "use --unseen"),
    ],
)
def test_a_bad_last_hand_gets_one_line(args, cause):
    done = run(f"{ODDS} {args}")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
