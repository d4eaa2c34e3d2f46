"""The free picks, and buying for minutes."""

from dataclasses import replace

import pytest

from termjack.engine.cards import RANKS, counts_by_value
from termjack.engine.filters import VERSIONS, Filter, Stage
from termjack.errors import Refusal
from termjack.modes.shift.coach.buying import Buyer
from termjack.modes.shift.commands import Step, parse
from termjack.modes.shift.content import content, with_ranks
from termjack.modes.shift.night import Night
from termjack.modes.shift.seeds import EditOffer
from tests.support.shifts import a_night, as_stored, at_work, own, reach

FILTERS = content().filters
FIVE = ["grep", "head", "tail", "top", "seq"]


def shopping(*owned, shelf=("wc", "nice", "doas"), edits=("rm", "cp"), **wishes):
    """Before the second daemon, with 115 minutes in hand."""
    night = own(reach(a_night(**wishes), 1), *owned)
    offers = [EditOffer(name, "".join(RANKS)) for name in edits]
    night.shelf = replace(night.shelf, filters=list(shelf), edits=offers)
    night.minute = 5
    return night


def do(night, *lines):
    for line in lines:
        night.do(parse(line))
    return night


def refused(night, line, said):
    before = as_stored(night)
    with pytest.raises(Refusal, match=said):
        do(night, line)
    assert as_stored(night) == before


def prices(night):
    return {item.name: item.minutes for item in night.repository.items()}


def lines_of(night):
    return [str(option.command) for option in night.options()]


@pytest.mark.parametrize("seed", "123")
def test_the_night_opens_with_two_free_picks_and_nothing_else(seed):
    night = Night.begin(seed, 1, "stable")
    for picks in range(2):
        assert list(prices(night).values()) == [0, 0, 0] and len(night.build.names) == picks
        refused(night, "refresh", "cannot be refreshed")
        refused(night, "undo", "no purchase to undo")
        do(night, f"take {night.shelf.filters[0]}")
    assert [line for line in lines_of(night) if not line.startswith("move")] == ["skip"]
    adder, multiplier = at_work(night).build.pipeline
    assert adder.add and multiplier.times > 1 and (night.minute, night.phase) == (0, "bet")


def test_a_shelf_has_three_filters_two_edits_and_an_upgrade():
    kinds = [item.kind for item in reach(a_night(), 1).repository.items()]
    assert kinds == ["filter"] * 3 + ["edit"] * 2 + ["upgrade"]


def test_rarer_filters_cost_more_and_each_thing_costs_what_it_says_once():
    by_rarity = {each.rarity: name for name, each in FILTERS.items()}
    names = [by_rarity[rarity] for rarity in ("common", "uncommon", "rare")]
    listed = prices(shopping("wc", shelf=names))
    assert 0 < listed["rm"] <= listed[names[0]] < listed[names[1]] < listed[names[2]]
    for option in shopping("wc", shelf=names).options():
        night = do(shopping("wc", shelf=names), str(option.command))
        assert (night.minute, night.build) == (5 + option.minutes, option.build)
        if option.item:
            assert option.minutes == listed[option.item] and night.phase == "choose"
            refused(night, str(option.command), "You have bought that")


@pytest.mark.parametrize("line", ["take wc at 1", "take rm a", "upgrade top", "refresh"])
def test_six_hands_must_remain(line):
    night = shopping("top")
    (price,) = (option.minutes for option in night.options() if str(option.command) == line)
    night.minute = 120 - 30 - price + 5
    assert line not in lines_of(night)
    refused(night, line, "fewer than 6 hands")
    night.minute -= 5
    assert line in lines_of(night) and do(night, line).hands_left == 6
    assert lines_of(night)[0] == "skip"


def test_each_refresh_costs_five_minutes_more_and_restocks_only_the_filters():
    night = do(shopping("top"), "take rm a")
    for price in (5, 10, 15):
        before, minute = night.shelf, night.minute
        assert do(night, "refresh").minute == minute + price
        assert night.shelf.filters != before.filters and night.shelf.edits == before.edits
    refused(night, "take rm 2", "You have bought that")


def test_purchases_are_undone_one_by_one_to_the_very_same_night():
    night, states = do(shopping("top", "grep"), "order grep top"), []
    for line in ("take wc", "upgrade wc", "take rm a", "take cp 9"):
        states.append((as_stored(night), night.view().unseen))
        do(night, line)
    for state in reversed(states):
        assert (as_stored(do(night, "undo")), night.view().unseen) == state
    refused(night, "undo", "no purchase to undo")


def test_nothing_is_undone_after_a_refresh_or_leaving():
    refused(do(shopping(), "take wc", "refresh"), "undo", "no purchase to undo")
    night = do(shopping(), "take wc", "skip")
    refused(night, "undo", "opens when")
    refused(reach(night, 2), "undo", "no purchase to undo")


def test_an_undone_edit_draws_no_other_cards():
    undone = do(shopping(), "take rm a", "undo", "take cp 9", "undo", "skip", "deal")
    assert as_stored(undone) == as_stored(do(shopping(), "skip", "deal"))


def test_an_upgrade_adds_half_as_much_again_or_one_more_times():
    add, times = Filter("a", "", add=20), Filter("t", "", times=3)
    figures = [(Stage(add, version).add, Stage(times, version).times) for version in (1, 2, 3)]
    assert figures == [(20, 3), (30, 4), (40, 5)]


def test_an_upgrade_keeps_the_place_and_the_growth_and_stops_at_the_last_version():
    latest, growing = Stage(FILTERS["top"], VERSIONS), Stage(FILTERS["uptime"], 2, grown=4)
    night = shopping(latest, growing, "doas")
    assert [line for line in lines_of(night) if "upgrade" in line] == ["upgrade uptime"]
    for name in ("top", "doas", "wc"):
        refused(night, f"upgrade {name}", "Type upgrade uptime")
    assert do(night, "upgrade uptime").build.pipeline[:2] == (latest, growing._replace(version=3))
    refused(shopping(latest), "upgrade top", "no filter under version 3")


def test_later_shelves_have_later_versions():
    night, versions = a_night(), []
    for hour in range(1, 8):
        reach(night, hour).shelf.filters = ["wc", "doas"]
        wc, doas = do(night, "take wc at 1", "take doas at 2").build.pipeline
        versions.append(wc.version)
        assert doas.version == 1 and not do(night, "undo", "undo").build.pipeline
    assert versions == sorted(versions) and set(versions) == {1, 2, 3}


def test_a_filter_that_is_owned_comes_as_its_next_version():
    night = do(shopping(*FIVE, shelf=["tail"]), "take tail")
    assert night.build.names == FIVE and [s.version for s in night.build.pipeline][1:4] == [1, 2, 1]
    refused(shopping(Stage(FILTERS["wc"], VERSIONS)), "take wc", "the latest version of wc")
    refused(shopping("doas"), "take doas", "the latest version of doas")


def test_a_filter_goes_where_it_is_put_or_else_an_adder_before_the_multipliers():
    assert do(shopping("grep", "top"), "take wc at 3").build.names == ["grep", "top", "wc"]
    night = do(shopping("grep", "top"), "take nice", "take wc")
    assert night.build.names == ["grep", "wc", "top", "nice"]
    refused(shopping("grep"), "take wc at 3", "Type take wc at 1 or take wc at 2")
    refused(shopping(), "take top", "not on the shelf; there is wc, nice")


@pytest.mark.parametrize("level", [1, 5])
def test_a_full_pipeline_gives_up_the_filter_that_is_named(level):
    names = FIVE[: content().levels[str(level)].slots]
    night = shopping(*names, level=level)
    for line in ("take wc", "take wc at 1", "take wc for nice"):
        refused(night, line, f"take wc for {names[0]}")
    assert do(night, f"take wc for {names[2]}").build.names == [*names[:2], "wc", *names[3:]]


def test_apt_lowers_the_price_of_filters_from_the_moment_it_is_bought():
    night = shopping(shelf=["apt", "doas", "wc"])
    before, less = prices(night), FILTERS["apt"].terms.filter_minutes
    after = prices(do(night, "take apt"))
    assert less < 0 and after["doas"] == before["doas"] + less
    assert 0 < after["wc"] < before["wc"] and after["rm"] == before["rm"]


def test_a_deck_has_prices_of_its_own():
    usual = prices(shopping("top"))
    for name, deck in content().decks.items():
        found, terms = prices(shopping("top", deck=name)), deck.terms
        assert found["doas"] == usual["doas"] + terms.filter_minutes
        assert found["cp"] == max(usual["cp"] + terms.edit_minutes, 0)
        assert found["upgrade"] == max(usual["upgrade"] + terms.upgrade_minutes, 5)


@pytest.mark.parametrize("edit", content().edits.values(), ids=content().edits)
def test_each_edit_does_what_it_says(edit):
    night = shopping(edits=[edit.name])
    before = counts_by_value(night.build.deck)
    ways = [option for option in night.options() if option.item == edit.name]
    assert len(ways) == edit.choices
    for way in ways:
        night.do(way.command)
        after = counts_by_value(night.view().unseen)
        changes = [now - was for now, was in zip(after, before, strict=True)]
        wanted = list(filter(None, [-edit.takes, edit.puts]))
        assert sorted(filter(None, changes)) == wanted
        assert changes[way.command.value - 1] == wanted[-1]
        night.do(Step.UNDO)


@pytest.mark.parametrize("ranks", ["AA22334455TT", "AAAA22334455667"])
def test_an_edit_cannot_leave_too_few_cards_or_pips(ranks):
    night = shopping()
    night.build = night.build._replace(deck=tuple(with_ranks([], f"{ranks}9")))
    assert "rm" not in [option.item for option in night.options()]
    refused(night, "take rm a", "too small")


def test_reordering_is_free_and_keeps_the_shelf_and_only_its_last_line():
    night = shopping(*(names := FIVE[:3]))
    shelf, length = night.shelf, len(night.log)
    for _ in range(4):
        do(night, f"move {night.build.names[0]} to 3")
    assert night.build.names == [*names[1:], names[0]]
    assert (night.shelf, len(night.log), night.minute) == (shelf, length + 1, 5)
    for line in ("move wc to 1", "move grep to 4", "order grep head", "order grep grep tail"):
        refused(night, line, "Yours is head | tail | grep")
    refused(shopping("wc"), "order wc", "two filters")


def test_the_coach_puts_an_adder_before_a_multiplier():
    night = shopping(Filter("times", "", times=3), Filter("add", "", add=20), shelf=[], edits=[])
    night.minute = 90
    night.do(Buyer(night).best().command)
    assert night.build.names == ["add", "times"] and Buyer(night).best().command is Step.LEAVE


def test_a_filter_that_has_grown_for_good_is_not_the_one_marked_to_go():
    grown = Stage(content().filters["history"], grown=4)
    night = own(reach(a_night(), 1), grown, "top", "nice", "dd", "ln")
    night.shelf.filters = ["wc"]
    item = night.repository.items()[0]
    assert item.ways[night.repository.usual_way(item)].command.instead_of != "history"
