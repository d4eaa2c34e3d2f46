"""Tables, games and saves in a known state."""

import json

from hypothesis import strategies as st

from termjack.engine.cards import parse_cards
from termjack.engine.money import BUY_IN
from termjack.engine.moves import Bet, Move, parse_move
from termjack.engine.table import Table
from termjack.modes.new_game import new_game
from termjack.modes.solo.session import sit_alone
from termjack.modes.start import sit_down
from termjack.profile import ledger, recovery, writer
from termjack.profile.open_profile import OpenProfile
from termjack.store.paths import profile
from termjack.store.tables.keys import keys_of, rules_from
from termjack.store.tables.loading import load_table
from tests.support.drivers import ROOT


def reference(name):
    return json.loads((ROOT / "tests/reference" / f"{name}.json").read_text())


def gaps_from_published(rows):
    """How far these indices are from each published one for the same upcards."""
    ours = {(row["hand"], row["up"], row["move"]): row["index"] for row in rows}
    return [
        abs(ours[row["hand"], row["up"], row["move"]] - row["index"])
        for row in reference("counting")
        if row["up"] in {up for _, up, _ in ours}
    ]


def rules(base="vegas", **keys):
    return rules_from(base, keys_of(load_table(base)) | keys)


def table_file(path, **keys):
    """Write a table file. Returns its path, as --table takes it."""
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()))
    return str(path)


def play(table, move, seat=0):
    """Make a move, given as a value or as it is written. Returns what happened."""
    return table.play(parse_move(move) if isinstance(move, str) else move, seat)


def dealt(base, cards, *moves, stake=10, money=1000, **keys):
    """A table after a bet and these moves, from a stacked shoe."""
    table = Table.fresh(rules(base, **keys), round(money * 100), "tests", parse_cards(cards))
    for move in (f"bet {stake}", *moves):
        play(table, move)
    return table


def stack(cards, base="vegas", name="default"):
    """Leave a save at a table with these cards on top, as after a dropped connection."""
    held = writer.ProfileWriter(profile(name))
    bankroll = held.save.seat.bankroll
    held.save.table = Table.fresh(load_table(base), bankroll, "tests", parse_cards(cards))
    held.save.player.presence = "seated"
    held.save.player.shifts.next_seed = "tests"  # or a free filter may forbid what a test types
    held.write()
    held.guard.leave()


def saved(name="default"):
    return recovery.read(profile(name)).save


class AtTable:
    """A game. Whatever it lacks comes from the session at its table."""

    def __init__(self, opened):
        self.game = new_game(opened)

    def started(self, rules=None, join=False):
        sit_down(self.game, rules, join, on_a_terminal=False)
        while len(self.game.sessions) > 1:  # a newcomer's title
            self.game.close(self.game.sessions[-1])
        self.opening = self.game.table.news()
        return self

    def __getattr__(self, name):
        return getattr(self.game if hasattr(self.game, name) else self.game.table, name)

    def sit_alone(self, rules=None):
        sit_alone(self.game, rules)

    def match(self, stop=""):
        self.game.go("match", str(stop))
        return self.game.sessions[-1]

    @property
    def friends(self):
        return self.calls.session

    def with_friends(self):
        return self.calls.enter()

    def leave_friends(self):
        self.game.sit(self.game.table)


def resume(name="default", table=None):
    return AtTable(OpenProfile.open(profile(name))).started(table and load_table(table))


def do(game, *lines):
    """Make these moves in a session. Returns the last one's update."""
    return [game.do(parse_move(line)) for line in lines][-1][0]


def play_rounds(game, count, stake=100):
    """Play by a rule of thumb, rebuying when broke."""
    for _ in range(count):
        if game.view().broke:
            game.do(Move.REBUY)
        game.do(Bet(min(stake, game.view().most_stake)))
        while (view := game.view()).deciding:
            wanted = [Move.INSURE, Move.SPLIT]
            if view.rules.score(view.hand.cards)[0] < 15:
                wanted += [Move.DOUBLE, Move.HIT] if view.split else [Move.HIT]
            game.do(next(move for move in [*wanted, Move.STAND] if move in view.legal))


def audit(name="default"):
    """Check that the history, the statistics and the bankroll agree. Returns the entries."""
    save = saved(name)
    entries, balance = list(ledger.entries(profile(name), save.player.recent)), BUY_IN
    for number, entry in enumerate(entries, 1):
        balance += entry.net_cents if entry.type == "round" else entry.amount_cents
        assert (entry.n, entry.bankroll_cents) == (number, balance)
    rounds = [entry for entry in entries if entry.type == "round"]
    assert save.worth == balance
    assert save.player.career.overall.rounds == len(rounds)
    assert save.player.career.overall.net_cents == sum(entry.net_cents for entry in rounds)
    return entries


def edit_save(home, **changes):
    path = home / "save.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


_ODDS = ["1:1", "6:5", "3:2", "7:4", "3:1"]
_EITHER = [False, True]
_VALUES = {
    "decks": range(1, 9),
    "reshuffle": ["1%", "65%", "100%", "always", "ten-misses"],
    "shuffle_on_request": _EITHER,
    "dealer_hits_soft_17": _EITHER,
    "peek": ["ace-and-ten", "ten", "never"],
    "original_bets_only": _EITHER,
    "blackjack_with": ["any-ten", "face"],
    "blackjack_pays": _ODDS,
    "true_blackjack_pays": [False] * 5 + _ODDS,
    "dealer_blackjack": [True, True, False],
    "ties": ["push", "dealer"],
    "low_aces": _EITHER,
    "charlie_pays": [False] * 5 + _ODDS,
    "charlie_cards": [5, 6, 7],
    "double_on": ["any", "9-11", "10-11", "8-11", "11", "2-21"],
    "double_after_split": _EITHER,
    "split_on": ["value", "rank"],
    "split_hands": [4, 3, 2, 1],
    "resplit_aces": _EITHER,
    "hit_split_aces": _EITHER,
    "blackjack_after_split": _EITHER,
    "insurance": ["any", "blackjack", "never"],
    "surrender": [False, True, "early", "early-ten"],
}


@st.composite
def _any_rules(draw):
    keys = {key: draw(st.sampled_from(values)) for key, values in _VALUES.items()}
    if not keys["charlie_pays"]:
        del keys["charlie_cards"]
    if keys["peek"] == "ace-and-ten" or not keys["dealer_blackjack"]:
        del keys["original_bets_only"]
    if not keys["dealer_blackjack"]:
        keys["surrender"] = bool(keys["surrender"])
    return rules(**keys)


any_rules = _any_rules()
