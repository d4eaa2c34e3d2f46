"""The filters, daemons, decks and levels, and what a seed draws from them."""

from collections import Counter

import pytest

from termjack.engine.changes import NO_CHANGES, USUAL_TERMS
from termjack.engine.filters import VERSIONS, Filter, Stage
from termjack.engine.measures import OF_THE_STASH
from termjack.modes.match.rivals import all_rivals
from termjack.modes.shift import seeds
from termjack.modes.shift.content import Daemon, content, read_pieces
from termjack.profile.shifts import HOURS, LEVELS

FILTERS, DAEMONS = content().filters, content().daemons
CLOCK = {"hour", "hand", "third_hand", "hands_left", "ten_minutes"}
# The filters that do more than add or multiply on a hand's own cards
KINDS = {
    "neighbours": lambda own: own.minds_its_place,
    "the clock": lambda own: own.minutes or own.measures & CLOCK,
    "the stash": lambda own: own.measures & {*OF_THE_STASH} or own.terms.stashes,
    "losing": lambda own: (
        own.rules.bust_share or own.rules.loss_share or own.grows_on in ("loss", "bust")
    ),
    "the last hand": lambda own: "rise" in own.measures,
    "the deck and the shelf": lambda own: (
        own.deck or "deck_size" in own.measures or own.terms != USUAL_TERMS
    ),
}


def test_there_are_enough_filters_of_every_rarity_and_kind():
    assert len(FILTERS) >= 72
    rarities = Counter(own.rarity for own in FILTERS.values())
    assert min(rarities[rarity] for rarity in ("common", "uncommon", "rare")) >= 4
    kinds = [{name for name, own in FILTERS.items() if is_so(own)} for is_so in KINDS.values()]
    assert min(map(len, kinds)) >= 2 and len(set().union(*kinds)) >= 24
    usual = [
        lambda own: own.add,
        lambda own: own.times > 1,
        lambda own: own.grows_on,
        lambda own: own.rules != NO_CHANGES,
    ]
    assert all(sum(bool(kind(own)) for own in FILTERS.values()) >= 4 for kind in usual)


def test_there_are_enough_daemons_and_each_has_a_rule_of_his_own():
    names = {daemon.name for daemon in DAEMONS.values()}
    assert len(names) >= 18 and not {name.lower() for name in all_rivals()} & names
    assert [daemon.name for daemon in DAEMONS.values() if daemon.is_last] == ["dns"] * 3
    assert len({daemon.rules for daemon in DAEMONS.values()}) == len(DAEMONS)


def test_each_level_has_a_new_condition_and_each_deck_more_than_other_cards():
    levels, (_, *decks) = content().levels, content().decks.values()
    assert list(levels) == [str(number) for number in range(1, LEVELS + 1)]
    assert len({(level.rules, level.terms, level.slots) for level in levels.values()}) == LEVELS
    assert len(decks) >= 3 and list(content().edits) == ["rm", "cp", "sed"]
    for deck in decks:
        assert (deck.rules, deck.terms) != (NO_CHANGES, USUAL_TERMS)
        assert set(deck.filters) <= set(FILTERS)


def test_quotas_rise_and_triple_in_overtime():
    quotas = [content().quota_at(hour) for hour in range(HOURS + 2)]
    assert len(content().quotas) == HOURS and quotas == sorted(set(quotas))
    assert quotas[HOURS:] == [3 * quotas[HOURS - 1], 9 * quotas[HOURS - 1]]


def test_a_filters_text_has_the_figures_of_its_version():
    for own in FILTERS.values():
        for stage in (Stage(own, version) for version in range(1, VERSIONS + 1)):
            assert not own.add or f"+${stage.add}" in stage.text
            assert own.times == 1 or f"x{stage.times}" in stage.text
        for minutes in (own.rules.bust_minutes, own.minutes, -own.terms.filter_minutes):
            assert minutes <= 0 or f"{minutes} " in own.text


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"each": "colour"}, "no measure colour"),
        ({"when": {"total": [3]}}, "a range is"),
        ({"times": 2}, "one effect on the payout at most"),
        ({"each": "named"}, "`named` goes with"),
        ({"each": "grown"}, "`grows_on` goes with"),
        ({"adds": 5}, "no key adds"),
        ({"rules": {"wild": 7}}, "no key wild"),
        ({"terms": {"free": 7}}, "no key free"),
        ({"add": "five"}, "add is missing or wrong"),
        ({"rarity": "epic"}, "rarity is missing or wrong"),
        ({"text": "{oops}"}, "may name only"),
        ({"text": "Adds"}, "must give its {add}"),
        ({"add": 0}, "does nothing"),
    ],
)
def test_a_wrong_filter_is_named_with_its_fault(keys, fault):
    with pytest.raises(ValueError, match=f"filter new: .*{fault}"):
        read_pieces(Filter, {"new": {"text": "+${add}", "add": 5} | keys})


def test_a_daemons_rule_must_be_told():
    lines = dict.fromkeys(["title", "face", "hello", "wins", "loses", "ends"], "x")
    with pytest.raises(ValueError, match="go together"):
        read_pieces(Daemon, {"new": lines | {"rules": {"turns": True}}})


def test_a_night_has_a_plain_daemon_then_six_others_and_then_dns():
    nights = [seeds.daemons_of(content(), str(seed)) for seed in range(200)]
    for keys in nights:
        daemons = [DAEMONS[key] for key in keys]
        assert [bool(daemon.text) for daemon in daemons] == [False] + [True] * 7
        assert daemons[-1].name == "dns" and len({daemon.name for daemon in daemons}) == HOURS
        assert all(daemon.from_hour <= hour for hour, daemon in enumerate(daemons[1:], 1))
    assert set().union(*nights) == set(DAEMONS)


def test_overtime_brings_those_who_have_not_come_and_never_dns():
    keys = seeds.daemons_of(content(), "1")
    ruled = [key for key, daemon in DAEMONS.items() if daemon.text and not daemon.is_last]
    while len(keys) < 2 + 2 * len(ruled):
        keys.append(seeds.in_overtime(content(), "1", keys))
    assert {keys.count(key) for key in ruled} == {2}


def test_each_refresh_shows_filters_that_the_hour_has_not_had():
    shelves = [seeds.filters_on_sale(content(), "1", 2, refreshes) for refreshes in range(9)]
    assert len(set().union(*shelves)) == 27
    assert shelves != [
        seeds.filters_on_sale(content(), "1", 3, refreshes) for refreshes in range(9)
    ]


@pytest.mark.parametrize("seed", "123")
def test_a_night_opens_each_shelf_with_new_filters_and_shows_a_third_of_them_at_most(seed):
    first = [seeds.free_filters(content(), seed, pick) for pick in range(2)]
    first += [seeds.filters_on_sale(content(), seed, hour, 0) for hour in range(1, HOURS)]
    later = [
        seeds.filters_on_sale(content(), seed, hour, n) for hour in range(1, 12) for n in range(12)
    ]
    assert len(set().union(*first)) == 3 * len(first)
    assert len(set().union(*first, *later)) == len(content().filters) // 3
