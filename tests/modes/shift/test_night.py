"""A night's rules: the clock, the quotas, and what a hand leaves behind."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from termjack.engine.changes import NO_CHANGES, Changes
from termjack.engine.deck_rules import is_playable
from termjack.engine.filters import Filter, Stage
from termjack.engine.measures import Moment
from termjack.engine.moves import Move
from termjack.engine.pipeline import MOST_PAYOUT, Pipeline
from termjack.errors import Refusal
from termjack.modes.shift import log
from termjack.modes.shift.commands import Step, parse
from termjack.modes.shift.content import content, with_ranks
from termjack.modes.shift.night import Night
from termjack.profile.shifts import HOURS
from tests.support.marks import first_quick
from tests.support.shifts import (
    QUOTA,
    a_night,
    as_stored,
    at_work,
    deal,
    fall,
    fix_quotas,
    last_the_night,
    lose,
    meet_the_quota,
    own,
    random_commands,
    reach,
    win,
)

FILTERS = content().filters
ADD, TIMES = Filter("add", "", add=20), Filter("times", "", times=3)


@pytest.fixture(autouse=True)
def quotas(monkeypatch):
    fix_quotas(monkeypatch)


def bust(night):
    return deal(night, "T8T", "T8", "double")


def facing(night, rule):
    """The daemon who has this rule. Returns its value."""
    key = next(key for key, daemon in content().daemons.items() if getattr(daemon.rules, rule))
    night.daemons[night.hour] = key
    return getattr(night.daemon.rules, rule)


def ranks_in(night):
    return Counter(card[0] for card in night.build.deck)


# The clock and the quotas


def test_a_hand_takes_five_minutes_once_it_is_over_and_nothing_is_staked():
    night = deal(a_night(), "TT")
    assert (night.minute, night.hand, night.hands_left, night.due) == (0, 1, 12, 60)
    night.do(Move.STAND)
    assert (night.minute, night.money, night.hands_left) == (5, 10_00, 11)
    assert (lose(night).minute, night.money) == (10, 10_00)
    assert (bust(night).minute, night.money) == (15, 10_00)
    assert (deal(night, "88", "T7", "split", "stand", "stand").minute, night.hand) == (20, 4)


def test_twelve_lost_hands_end_the_night():
    night = a_night()
    for _ in range(12):
        assert not night.has_ended
        lose(night)
    assert (night.has_fallen, night.phase, night.minute, night.bedtime) == (True, "bet", 60, None)
    night.do(Step.DEAL)
    assert (night.phase, night.hand, night.quotas_met) == ("over", 12, 0)


@pytest.mark.parametrize(("short", "phase"), [(0, "choose"), (100, "over")])
def test_a_quota_is_met_to_the_dollar_even_on_the_last_hand(short, phase):
    night = a_night()
    night.minute, night.money = 55, QUOTA - 10_00 - short
    win(night).do(Step.DEAL)
    assert (night.phase, night.quotas_met, night.minute) == (phase, not short, 60)


def test_a_daemon_is_done_at_once_and_the_time_is_kept_but_not_the_surplus():
    night = meet_the_quota(a_night())
    assert night.is_done and night.money > QUOTA
    night.do(Step.DEAL)
    assert (night.phase, night.hour, night.hand, night.money) == ("choose", 1, 0, 0)
    assert (at_work(night).minute, night.due, night.hands_left) == (5, 120, 23)


def test_the_fines_for_a_bust_add_up():
    night = a_night("shred", level=5)
    fines = [facing(night, "bust_minutes"), FILTERS["shred"].rules.bust_minutes]
    fines.append(sum(level.rules.bust_minutes for level in content().levels_to(5)))
    assert all(fines) and lose(night).minute == 5
    assert bust(night).minute == 10 + sum(fines) == 5 + night.log[-1].minutes


def test_a_double_may_be_fined_and_no_fine_passes_the_deadline():
    night = a_night()
    fine = facing(night, "double_minutes")
    assert deal(night, "55T", "T8", "double").minute == 5 + fine
    night.minute = 55
    assert (bust(night).minute, night.has_fallen, night.log[-1].minutes) == (60, True, 5)


def test_a_win_may_take_no_time_or_more_but_never_gives_any_back():
    night = deal(a_night("at"), "AT", "T8", "stand")
    assert (night.minute, win(night).minute) == (0, 5)
    assert deal(night, "AATT", "T8", "split", "stand", "stand").minute == 5
    night = win(a_night("wait"))
    assert night.minute == 5 + FILTERS["wait"].minutes == lose(night).minute - 5


def test_bedtime_is_when_dns_is_done():
    night = last_the_night(a_night())
    assert (night.has_ended, night.has_fallen, night.bedtime) == (True, False, 5 * HOURS)


def test_a_night_that_is_won_cannot_be_given_up():
    (night := last_the_night(a_night())).give_up()
    assert (night.phase, night.has_fallen) == ("over", False)


def test_overtime_follows_only_a_win_and_keeps_its_bedtime():
    for night in (a_night(), fall(a_night())):
        night.do(Step.DEAL)
        with pytest.raises(Refusal, match="after a night that is won"):
            night.do(Step.OVERTIME)
    night = last_the_night(a_night())
    night.do(Step.DEAL)
    night.do(Step.OVERTIME)
    assert (night.phase, night.hour, night.due) == ("choose", 8, 9 * 60)
    fall(night, 10).do(Step.DEAL)
    assert (night.phase, night.quotas_met, night.bedtime) == ("over", 10, 5 * HOURS)
    assert night.why_not(Step.OVERTIME)


@pytest.mark.parametrize(
    ("to", "line", "said"),
    [
        (lambda night: night, "hit", "No hand is in play"),
        (lambda night: night, "refresh", "opens when this daemon is done"),
        (lambda night: deal(night, "T8"), "deal", "Finish this hand"),
        (lambda night: deal(night, "T8"), "pop", "stash is empty"),
        (lambda night: deal(night, "T8"), "skip", "opens when"),
        (lambda night: reach(night, 1), "deal", "skip leaves it"),
        (lambda night: night.give_up(), "deal", "is over"),
    ],
)
def test_a_command_out_of_turn_changes_nothing(to, line, said):
    to(night := a_night())
    before = as_stored(night)
    with pytest.raises(Refusal, match=said):
        night.do(parse(line))
    assert as_stored(night) == before


# Payouts and growth


def test_order_matters_and_a_huge_payout_is_capped():
    assert (win(a_night(ADD, TIMES)).money, win(a_night(TIMES, ADD)).money) == (90_00, 50_00)
    five = Pipeline.of([Stage(TIMES)] * 5, NO_CHANGES, Moment())
    assert five.flow((1,) * 5, MOST_PAYOUT // 2)[-1].payout == MOST_PAYOUT


def test_a_double_needs_no_money_and_doubles_what_comes_out_of_the_pipeline():
    assert deal(a_night(ADD, TIMES), "55T", "T8", "double").money == 180_00


@pytest.mark.parametrize(("ranks", "paid"), [("T9", 90_00), ("TT", 30_00)])
def test_a_filter_repeats_only_when_its_condition_holds(ranks, paid):
    tee = replace(FILTERS["tee"], when={"total": [0, 19]})
    assert deal(a_night(TIMES, tee), ranks, "T8", "stand").money == paid


@pytest.mark.parametrize(
    ("ranks", "move", "outcome", "grown"),
    [
        ("T9", "stand", "win", [4, 4, 3, 0]),
        ("T8", "stand", "push", [3, 3, 3, 3]),
        ("T7", "stand", "lose", [0, 3, 3, 4]),
        ("T7K", "double", "bust", [0, 0, 3, 4]),
        ("AT", "stand", "blackjack", [4, 4, 4, 0]),
    ],
)
def test_a_streak_ends_only_as_its_filter_says_and_never_at_a_push(ranks, move, outcome, grown):
    stages = [Stage(FILTERS[name], grown=3) for name in ("last", "uptime", "history", "until")]
    night = deal(a_night(*stages), ranks, "T8", move)
    assert night.view().hand.outcome == outcome
    assert [stage.grown for stage in night.build.pipeline] == grown


def test_the_last_wins_total_outlasts_a_loss_and_a_daemon():
    night = lose(deal(a_night("fc"), "T9", "T8", "stand"))
    night.money = QUOTA
    night.do(Step.DEAL)
    assert deal(at_work(night), "T9", "T8", "stand").money == 10_00 * FILTERS["fc"].times


def test_the_log_has_the_cards_the_moves_and_the_flow():
    night = deal(a_night(ADD, TIMES), "T9T", "T8", "hit", "stand")
    (first, second), caught = night.view().hand.cards, night.kept_card
    ended = log.Ended(f"{first} {second}", "win", 90_00, {"add": 30_00, "times": 90_00})
    moves = [f"deal {first} {second}", f"hit {caught} caught", "stand"]
    played = log.Played("hand", 0, moves, 5, "TS 8S", [ended], filters=["add", "times"])
    assert replace(night.log[-1], left="") == played


# The stash and the deck


def test_the_stash_lasts_from_hand_to_hand_but_not_to_the_next_daemon():
    night = deal(a_night(), "T72", "T8", "hit", "stash", "stand")
    assert lose(night).kept_card[0] == "2"
    assert deal(night, "T7", "T8", "pop", "stand").money == 10_00 and not night.kept_card
    assert deal(night, "T9T", "T8", "hit", "stand").kept_card
    assert not at_work(reach(night, 1)).kept_card and len(night.view().unseen) == 26


def test_sync_empties_the_stash_after_each_hand():
    night = deal(a_night("sync"), "T9T", "T8", "hit")
    assert night.view().stash.card
    night.do(Move.STAND)
    assert not deal(night, "T9").view().stash.card


def test_pushd_begins_each_daemon_with_an_ace_from_the_deck_if_there_is_a_stash_and_an_ace():
    night = a_night("pushd")
    for hour in (0, 1):
        card = at_work(reach(night, hour)).kept_card
        assert card[0] == "A" and sorted([card, *night.view().unseen]) == sorted(night.build.deck)
    facing(reach(night, 2), "no_stash")
    assert not at_work(night).kept_card
    reach(night, 3).build = night.build.with_deck([c for c in night.build.deck if c[0] != "A"])
    assert not at_work(night).kept_card


def test_fork_copies_a_wins_lowest_card_and_unlink_drops_its_highest():
    fork, unlink = (replace(FILTERS[name], when={}) for name in ("fork", "unlink"))
    before = ranks_in(night := lose(a_night(fork)))
    assert before == ranks_in(a_night())
    assert ranks_in(deal(night, "937", "T8", "hit", "stand")) == before + Counter("3")
    assert ranks_in(deal(a_night(unlink), "397", "T8", "double")) == before - Counter("9")


@pytest.mark.parametrize(("name", "ranks"), [("unlink", "2233TTJJQQKK"), ("fork", "2T" * 26)])
def test_no_filter_makes_a_deck_too_small_or_too_large(name, ranks):
    night = a_night(replace(FILTERS[name], when={}))
    night.build = night.build._replace(deck=tuple(with_ranks([], ranks)))
    assert win(night).money and len(night.build.deck) == len(ranks)


def test_sponge_carries_the_surplus_up_to_its_share_of_the_next_quota():
    most = QUOTA * FILTERS["sponge"].terms.carries // 100
    for surplus, carried in ((7_00, 7_00), (5 * QUOTA, most)):
        night = a_night("sponge")
        night.money = QUOTA + surplus
        night.do(Step.DEAL)
        assert at_work(night).money == carried == night.log[-1].money_cents


# Levels and decks


def first_level(has):
    level = next(level for level in content().levels.values() if has(level))
    return int(level.name), level


def test_from_one_level_on_a_bust_is_fined():
    number, level = first_level(lambda level: level.rules.bust_minutes)
    minutes = [bust(a_night(level=each)).minute for each in (number - 1, number, 5)]
    assert minutes[:2] == [5, 5 + level.rules.bust_minutes] and minutes[2] >= minutes[1]


def test_from_one_level_on_each_daemon_leaves_a_card():
    number, level = first_level(lambda level: level.terms.leaves)
    usual = ranks_in(reach(a_night(level=number - 1), 2))
    assert ranks_in(reach(a_night(level=number), 2)) == usual + Counter(level.terms.leaves * 2)


def test_from_one_level_on_too_much_time_in_hand_is_lost_on_leaving():
    number, level = first_level(lambda level: level.terms.most_in_hand)
    assert at_work(reach(a_night(level=number - 1), 3)).minute == 15
    night, most = reach(a_night(level=number), 3), level.terms.most_in_hand
    assert night.due - night.minute - night.minutes_lost_by_leaving == most
    assert at_work(night).hands_left == most // 5


def test_each_deck_begins_with_its_cards_its_filters_and_its_rules():
    for name, deck in content().decks.items():
        night = at_work(Night.begin("1", 1, name))
        assert (list(night.build.deck), night.build.names) == (deck.cards, deck.filters)
        low = min("23456789", key=lambda rank: deck.ranks.count(rank) < 2)
        legal = deal(night, f"{low}{low}A").view().legal
        assert (Move.SPLIT in legal) != deck.rules.no_splits
        night.do(Move.HIT)
        legal = night.view().legal
        assert (Move.STASH in legal) != deck.rules.no_stash
        assert (Move.DOUBLE in legal) == deck.rules.late_doubles


def test_a_daemons_rule_overrules_a_filters():
    night = a_night(Filter("ties", "", rules=Changes(ties="yours")))
    assert deal(night, "T8", "T8", "stand").money == 10_00
    facing(night, "ties")
    assert deal(night, "T8", "T8", "stand").money == 10_00


# Any play


def a_random_night(seed, level, deck, random):
    """Checks the accounts at each step. Returns all that the seed alone should decide."""
    night, shown = own(Night.begin(seed, level, deck), "fork", "unlink"), {}
    for command in random_commands(random, night):
        night.do(command)
        view, build = night.view(), night.build
        assert is_playable(build.deck) and len(set(build.names)) == len(build.names) <= night.slots
        assert 0 <= night.minute <= night.due and night.money >= 0 and not night.minute % 5
        shown["daemon", night.hour] = night.daemon
        if night.shelf and night.hour:
            assert night.hands_left >= 6
            shown["shelf", night.hour, night.shelf.refreshes] = night.shelf.filters
            shown["edits", night.hour] = night.shelf.edits
        elif view.deciding:
            held = [*(card for hand in view.hands for card in hand.cards), view.stash.card]
            assert view.unseen and Counter(filter(None, held + view.unseen)) <= Counter(build.deck)
            shown["dealer", night.hour, night.hand] = night.table.dealer[:2]
    spent = sum(getattr(entry, "minutes", 0) for entry in night.log)
    assert spent <= night.minute if night.house_terms.most_in_hand else spent == night.minute
    return shown


@pytest.mark.parametrize("seed", first_quick(*range(20)))
def test_any_play_keeps_the_accounts_and_meets_the_same_daemons_shelves_and_upcards(seed):
    decks = list(content().decks)
    one = a_random_night(str(seed), 1, decks[0], Random(seed))
    other = a_random_night(str(seed), seed % 5 + 1, decks[seed % len(decks)], Random(-seed - 1))
    both = one.keys() & other.keys()
    assert {key[0] for key in both} == {"daemon", "shelf", "edits", "dealer"}
    assert all(one[key] == other[key] for key in both)
