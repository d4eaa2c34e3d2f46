"""Tables, games and saves in a known state."""

import json
from dataclasses import replace
from fractions import Fraction

from hypothesis import strategies as st

from termjack.engine.cards import parse_cards
from termjack.engine.money import BUY_IN
from termjack.engine.moves import Bet, Move, parse_move
from termjack.engine.table import Table
from termjack.game.sitting import Sitting
from termjack.game.solo import Solo
from termjack.profile import keeper, ledger, recovery
from termjack.store.paths import profile
from termjack.store.rule_keys import keys_of, rules_from
from termjack.store.tables import load_table


def rules(base="vegas", **keys):
    return rules_from(base, keys_of(load_table(base)) | keys)


def play(table, move, seat=0):
    """Make a move, given as a value or as it is written. Returns what happened."""
    events = []
    table.play(parse_move(move) if isinstance(move, str) else move, seat, events.append)
    return events


def dealt(base, cards, *moves, stake=10, money=1000, **keys):
    """A table after a bet and these moves, from a stacked shoe."""
    table = Table.fresh(rules(base, **keys), round(money * 100), "tests", parse_cards(cards))
    for move in (f"bet {stake}", *moves):
        play(table, move)
    return table


def stack(cards, base="vegas", name="default"):
    """Leave a save at a table with these cards on top, as after a dropped connection."""
    held = keeper.Keeper(profile(name))
    bankroll = held.save.seat.bankroll
    held.save.table = Table.fresh(load_table(base), bankroll, "tests", parse_cards(cards))
    held.save.player.presence = "seated"
    held.write()
    held.fence.leave()


def saved(name="default"):
    return recovery.read(profile(name)).save


def resume(name="default", table=None):
    game = Solo(Sitting.open(profile(name)))
    game.start(table and load_table(table))
    return game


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


_ODDS = st.sampled_from([Fraction(1), Fraction(6, 5), Fraction(3, 2), Fraction(7, 4), Fraction(3)])
any_rules = st.builds(
    replace,
    st.just(load_table("vegas")),
    decks=st.integers(1, 8),
    reshuffle=st.sampled_from([1, 65, 100, "ten-misses"]),
    shuffle_on_request=st.booleans(),
    dealer_hits_soft_17=st.booleans(),
    peek=st.sampled_from(["ace-and-ten", "ten", "never"]),
    blackjack_with=st.sampled_from(["any-ten", "face"]),
    blackjack_pays=_ODDS,
    true_blackjack_pays=st.none() | _ODDS,
    dealer_blackjack=st.sampled_from([True, True, False]),
    ties=st.sampled_from(["push", "dealer"]),
    low_aces=st.booleans(),
    charlie_pays=st.none() | _ODDS,
    double_on=st.sampled_from(["any", "9-11", "10-11"]),
    double_after_split=st.booleans(),
    split_on=st.sampled_from(["value", "rank"]),
    split_hands=st.sampled_from([4, 3, 2, 1]),
    resplit_aces=st.booleans(),
    hit_split_aces=st.booleans(),
    blackjack_after_split=st.booleans(),
    insurance=st.sampled_from(["any", "blackjack", "never"]),
    surrender=st.booleans(),
)
