"""A night's rules, its content, and the bot."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from termjack.modes.shift.advice import Offers
from termjack.modes.shift.plan import draw_plan

from termjack.engine.cards import counts_by_value
from termjack.engine.own_deck import is_playable
from termjack.engine.pipeline import MOST_PAYOUT, NO_CHANGES, Filter, Stage, Win, flow
from termjack.errors import Refusal
from termjack.modes.match.rivals import all_rivals
from termjack.modes.shift.content import Daemon, content, read_pieces, with_ranks
from termjack.modes.shift.night import Night
from tests.support.drivers import run
from tests.support.marks import first_quick
from tests.support.shifts import next_line, without_quotas

FILTERS = content().filters


def night_of(seed="1", level=1, deck="stable", lines=()):
    return Night(draw_plan(seed, level, deck), lines)


def holding(*names):
    """At the offers before the second hour."""
    night = Night(without_quotas(draw_plan("1", 1, "stable")), ["skip", "skip"])
    while not night.hour:
        night.do(next_line(night))
    night.build = night.build._replace(pipeline=tuple(Stage(FILTERS[name]) for name in names))
    return night


def not_offered(count):
    offered = {own.name for pick in holding().plan.filters for own in pick}
    return [name for name in FILTERS if name not in offered][:count]


def test_there_is_enough_of_every_kind():
    filters, daemons, edits, decks, levels = content()
    assert len(filters) >= 40 and (len(daemons), len(decks), len(levels)) == (12, 4, 5)
    assert list(edits) == ["rm", "cp", "sed"]
    kinds = [
        lambda own: own.add,
        lambda own: own.times > 1,
        lambda own: own.minds_its_place,
        lambda own: own.grows is not None,
        lambda own: own.rules != NO_CHANGES,
    ]
    assert all(sum(bool(kind(own)) for own in filters.values()) >= 4 for kind in kinds)
    assert not {name.lower() for name in all_rivals()} & set(daemons)


@pytest.mark.parametrize("own", FILTERS.values(), ids=FILTERS)
def test_a_filters_text_has_its_figures(own):
    assert not own.add or f"+${own.add}" in own.text
    assert own.times == 1 or f"x{own.times}" in own.text
    assert not own.rules.bust_costs or f"${own.rules.bust_costs}" in own.text


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"add": 5, "each": "colour"}, "no measure colour"),
        ({"add": 5, "when": {"total": [3]}}, "a range is"),
        ({"add": 5, "times": 2}, "one effect at most"),
        ({"add": 5, "each": "named"}, "`named` goes with"),
        ({"add": 5, "each": "grown"}, "`grows` goes with"),
        ({"times": 9}, "`times` is 1 to 5"),
        ({"adds": 5}, "no key adds"),
        ({"rules": {"wild": 7}}, "no key wild"),
        ({"add": "five"}, "add is missing or wrong"),
        ({"add": 5, "text": "far " * 20}, "too long"),
        ({}, "does nothing"),
        ({"rules": {"dealer_stands_on": 30}}, "stands on 12 to 21"),
    ],
)
def test_a_wrong_filter_is_named_with_its_fault(keys, fault):
    with pytest.raises(ValueError, match=f"filter new: .*{fault}"):
        read_pieces(Filter, {"new": {"text": "Something"} | keys})


def test_a_daemons_rule_must_be_told():
    lines = dict.fromkeys(["title", "face", "hello", "wins", "loses", "ends"], "x")
    with pytest.raises(ValueError, match="go together"):
        read_pieces(Daemon, {"new": lines | {"rules": {"turns": True}}})


def test_order_matters_and_a_huge_payout_is_capped():
    add, times = Stage(Filter("a", "", add=20)), Stage(Filter("t", "", times=3))
    win = Win((9, 10), 19, False)
    assert flow([add, times], win, 1000, NO_CHANGES)[-1].payout == 9000
    assert flow([times, add], win, 1000, NO_CHANGES)[-1].payout == 5000
    assert flow([times] * 5, win, MOST_PAYOUT // 2, NO_CHANGES)[-1].payout == MOST_PAYOUT


@pytest.mark.parametrize("seed", range(10))
def test_a_plan_has_two_plain_daemons_then_five_others_then_dns_and_no_filter_twice(seed):
    plan = draw_plan(str(seed), 1, "stable")
    assert [bool(daemon.text) for daemon in plan.daemons] == [False] * 2 + [True] * 6
    assert plan.daemons[-1].name == "dns" and len({d.name for d in plan.daemons}) == 8
    assert len({own.name for pick in plan.filters for own in pick}) == 27
    assert plan.is_sound() and plan != draw_plan(f"{seed}.", 1, "stable")


@pytest.mark.parametrize("deck", content().decks)
@pytest.mark.parametrize("seed", first_quick(*range(4)))
def test_any_lines_keep_the_cards_and_the_money_right(seed, deck):
    random = Random(seed)
    night = Night(without_quotas(draw_plan(str(seed), seed + 2, deck), quota=-5))
    while night.phase != "over":
        view, lines = night.view(), [option.line for option in night.options()]
        held = Counter(card for hand in view.hands for card in hand.cards)
        assert view.unseen and held + Counter(view.unseen) <= Counter(night.build.deck)
        assert is_playable(night.build.deck) and len(night.build.pipeline) <= 5
        assert night.money == 100_00 + night.winnings + 5_00 * night.hour
        night.do(random.choice(lines or view.legal or ["deal"]))
    assert all(len(nets) == 6 for nets in night.nets)
    again = Night(night.plan, night.lines)
    assert (again.nets, again.build, again.won) == (night.nets, night.build, night.won)


@pytest.mark.parametrize(("short", "phase"), [(0, "choose"), (1, "over")])
def test_a_quota_is_met_to_the_dollar_and_the_rest_carries_on(short, phase):
    night = night_of(lines=["skip", "skip"])
    while not night.hour_is_played:
        night.do(next_line(night))
    night.money = night.quota - 100 * short
    night.do("deal")
    assert night.phase == phase and (night.won is False if short else night.money == 0)


def test_a_double_is_affordable_with_no_money():
    night = night_of(lines=["skip", "skip"])
    night.money = 0
    night.do("deal")
    night.do("double")
    assert night.view().hand.stake_cents == 2000 and night.money == night.view().net


def test_a_double_doubles_what_comes_out_of_the_pipeline():
    rules = holding("df").build.rules(NO_CHANGES)
    win = Win((5, 5, 10), 20, False)
    assert rules.net("win", win._replace(doubled=True)) == 2 * rules.net("win", win) > 2000


def test_the_daemons_cards_do_not_depend_on_the_play():
    def upcards(choose):
        night, seen = night_of(lines=["skip", "skip"]), {}
        while not night.hour_is_played:
            night.do(next_line(night, choose))
            seen[night.hand] = night.view().dealer[0]
        return seen

    assert upcards(lambda view: "hit") == upcards(lambda view: "stand")


@pytest.mark.parametrize("ranks", ["AA22334455TT", "AAAA22334455667"])
def test_an_edit_cannot_leave_too_few_cards_or_pips(ranks):
    night = holding()
    night.do("skip")
    night.build = night.build._replace(deck=tuple(with_ranks([], f"{ranks}9")))
    assert "rm" not in [option.piece for option in night.options()]
    with pytest.raises(Refusal, match="too small"):
        night.do("take rm")


def test_each_edit_does_what_it_says():
    night = holding()
    night.do("skip")
    before = counts_by_value(night.build.deck)
    for piece, wanted in zip(night.pieces(), ([-2], [2], [-2, 2]), strict=True):
        assert len(piece.edits) == 3
        for value, (_, deck) in piece.edits.items():
            changes = [now - was for now, was in zip(counts_by_value(deck), before, strict=True)]
            assert sorted(filter(None, changes)) == wanted
            assert changes[0 if value == "a" else int(value) - 1] == wanted[-1]


def test_a_full_pipeline_gives_up_the_filter_that_is_named():
    night = holding(*(names := not_offered(5)))
    new = night.pieces()[0].name
    with pytest.raises(Refusal, match=f"take {new} for {names[0]}"):
        night.do(f"take {new}")
    night.do(f"  Take {new}  for {names[2]} ")
    assert night.build.names == [*names[:2], new, *names[3:]]


def test_reordering_keeps_the_offers_and_only_its_last_line():
    night = holding(*(names := not_offered(3)))
    pieces, length = night.pieces(), len(night.lines)
    for _ in range(4):
        night.do(f"move {night.build.names[0]} to 3")
    assert night.build.names == [*names[1:], names[0]]
    assert (night.pieces(), len(night.lines)) == (pieces, length + 1)


def test_a_filter_grows_with_wins_and_a_bust_resets_it():
    stage, win = Stage(FILTERS["uptime"]), Win((9, 10), 19, False)
    stage = stage.after(win, False, False).after(None, True, False).after(win, False, False)
    assert (stage.grown, stage.after(None, True, True).grown) == (2, 0)
    assert Stage(FILTERS["history"], 3).after(win, False, False).after(None, True, True).grown == 3


@pytest.mark.parametrize(
    ("cards", "outcome", "streaks"),
    [
        ("T9", "win", [4, 4]),
        ("T8", "push", [3, 3]),
        ("T7", "lose", [0, 3]),
        ("T7K", "bust", [0, 0]),
    ],
)
def test_a_streak_ends_only_as_its_filter_says_and_never_at_a_push(cards, outcome, streaks):
    night = night_of(lines=["skip", "skip", "deal", "stand"])
    stages = (Stage(FILTERS["last"], 3), Stage(FILTERS["uptime"], 3))
    night.build = night.build._replace(pipeline=stages)
    left = night.table.shoe.cards
    for rank in reversed(cards):
        left.append(left.pop(next(at for at, card in enumerate(left) if card[0] == rank)))
    night.do("deal")
    night.do("hit" if outcome == "bust" else "stand")
    assert night.view().hand.outcome == outcome
    assert [stage.grown for stage in night.build.pipeline] == streaks


def test_the_coach_puts_an_adder_before_a_multiplier_and_then_chooses():
    night = holding("nice", "df")
    night.do(Offers.of(night).best().line)
    assert night.build.names == ["df", "nice"] and Offers.of(night).best().piece


def test_a_rebalanced_filter_is_priced_anew():
    night = holding("wc")
    richer = (Stage(replace(FILTERS["wc"], add=500)),)
    offers = Offers.of(night)
    assert offers.price(night.build._replace(pipeline=richer)) > 2 * offers.price(night.build)


def bot(lines, args="--seed 4"):
    done = run(f"bot --shift {args}", "".join(f"{line}\n" for line in lines))
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_bot_plays_a_whole_shift_and_another():
    night = night_of("4/shift/0")
    while night.phase != "over":
        night.do(next_line(night))
    first, *states, over, refused, again = bot([*night.lines, "deal", "again"])
    assert first["phase"] == "choose" and first["shift"]["left"] == [2] * 9 + [8]
    assert first["legal"] == [offer["line"] for offer in first["shift"]["offers"]]
    assert not any("error" in state or state["shift"]["won"] is not None for state in states)
    nets = [h["net_cents"] for s in states if s["phase"] == "bet" for h in s["hands"]]
    assert sum(nets) == night.winnings and states[-1]["phase"] == "bet"
    assert (over["phase"], over["shift"]["won"], "error" in refused) == ("over", night.won, True)
    assert again["shift"]["hour"] == 0 and again["shift"]["offers"] != first["shift"]["offers"]


def test_a_hint_changes_nothing_and_prices_every_line():
    states = bot(["hint", "skip", "skip", "hint", "deal", "hint", "nonsense"])
    for before, hinted in ((states[0], states[1]), (states[5], states[6])):
        hint = hinted.pop("hint")
        assert hinted == before | {"events": []}
        assert set(hint["cents"]) == set(before["legal"]) and hint["best"] in hint["cents"]
    assert "error" in states[4] and "hint" not in states[7] and "not a move" in states[7]["error"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("bot --level 2", "add --shift"),
        ("bot --shift --match", "its own table"),
        ("shift --level 6", "give 1 to 5"),
        ("shift --level 2", "Level 2 is closed"),
        ("shift --deck tiny", "last 4 hours first"),
        ("shift --deck gentoo", "choose stable"),
        ("shift --tonight --seed 1", "leave out"),
    ],
)
def test_bad_options_get_one_line(args, said):
    done = run(args)
    assert done.returncode == 2 and said in done.stderr and done.stderr.count("\n") == 1


def test_the_fines_for_a_bust_add_up():
    night = night_of(level=4)
    rules = night.build._replace(pipeline=(Stage(FILTERS["shred"]),)).rules(night.house)
    assert rules.net("bust", Win((10, 10, 10), 30, False)) == -100 * (10 + 20 + 50)


def test_an_empty_pipeline_has_no_order_to_save():
    with pytest.raises(Refusal, match="two filters"):
        (night := night_of()).do("order")
    assert not night.lines


@pytest.mark.parametrize(("total", "paid"), [(19, 250_00), (20, 50_00)])
def test_a_filter_repeats_only_when_its_condition_holds(total, paid):
    win = Win((2, 3, 5, total - 10), total, False)
    pipeline = [Stage(FILTERS[name]) for name in ("more", "tee")]
    assert flow(pipeline, win, 10_00, NO_CHANGES)[-1].payout == paid
