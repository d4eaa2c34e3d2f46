"""The coach for a night: what it aims at, what it says, and what it makes of the repository."""

import re
from random import Random

import pytest

from termjack.coach.own_deck.outlook import FALL, PLENTY, Outlook
from termjack.engine.changes import NO_CHANGES
from termjack.engine.filters import Stage
from termjack.engine.moves import Move
from termjack.modes.shift.advice import advice
from termjack.modes.shift.build import Build
from termjack.modes.shift.coach.builds import Yardstick, average
from termjack.modes.shift.coach.buying import Buyer
from termjack.modes.shift.coach.fit import Pace, fit_of, never_firing
from termjack.modes.shift.coach.playing import Position, best_of
from termjack.modes.shift.coach.reasons import why_not_higher
from termjack.modes.shift.coach.review import review_play, review_purchases
from termjack.modes.shift.commands import EditDeck, Install, MoveFilter, Step
from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.modes.shift.repository import Shelf
from termjack.modes.shift.shelf_view import BuyingHint
from termjack.modes.shift.words import purchase
from tests.support import night_players as by
from tests.support.marks import few_quick, first_quick


def build_of(names, deck="stable"):
    filters = content().filters
    return Build(
        tuple(content().decks[deck].cards), tuple(Stage(filters[n]) for n in names.split())
    )


def at_hour(hour, names, daemon="atd", in_hand=120, shelf=(), seed="coach"):
    """In the repository."""
    night = Night.begin(seed, 1, "stable")
    night.hour, night.daemons[hour], night.build = hour, daemon, build_of(names)
    night.quota = content().quota_at(hour)
    night.minute, night.shelf = night.due - in_hand, Shelf(list(shelf))
    return night


def dealt(night, cards=""):
    night.do(Step.LEAVE)
    shoe = night.table.shoe.cards
    for rank in cards[::-1]:
        shoe.append(shoe.pop(next(at for at, card in enumerate(shoe) if card[0] == rank)))
    night.do(Step.DEAL)
    return night


def test_more_hands_or_less_to_earn_never_looks_worse():
    position = Position.of(dealt(at_hour(2, "wc top")))
    minutes, need = position.outlook.minutes, position.need
    assert minutes(0, 0) == 0 and minutes(need, 0) == FALL
    assert 5 < minutes(need / 9, PLENTY) < minutes(need, PLENTY) < minutes(need, 6) < FALL
    assert minutes(need, PLENTY) < 5 * PLENTY


@pytest.mark.parametrize("seed", first_quick(*range(12)))
def test_the_last_hand_is_for_the_quota_and_no_lower_figure_goes_unexplained(seed):
    random, explained = Random(seed), 0
    names = " ".join(random.sample(["wc", "top", "dirs", "nice", "dd", "grep"], 3))
    night = at_hour(2, names, "watchdog", in_hand=30, seed=str(seed))
    night.do(Step.LEAVE)
    while not (night.has_ended or night.is_done):
        if night.phase == "bet":
            night.do(Step.DEAL)
            continue
        position = Position.of(night)
        figures = position.figures()
        best = figures[move := best_of(position.worths())]
        is_likeliest = best.finishes >= max(each.finishes for each in figures.values()) - 1e-9
        is_richest = best.cents >= max(each.cents for each in figures.values()) - 0.5
        assert is_likeliest or night.hands_left > 1
        assert bool(why := why_not_higher(position, figures, move)) != (is_likeliest and is_richest)
        assert why in advice(position).lines[0]
        explained += 1
        night.do(random.choice(night.view().legal))
    assert explained


def test_the_coach_stands_on_enough_though_a_double_averages_more():
    night = dealt(at_hour(1, "unlink dd", "tmpwatch"), "T9")
    night.money, night.table.dealer[0] = night.quota - 1000, "7S"
    told, figures = advice(Position.of(night)).lines
    assert told.startswith("Best: Stand.") and "Double averages more, but it is less likely" in told
    assert figures.startswith("Average, and chance to finish: Stand")


@pytest.mark.parametrize("name", few_quick(list(content().filters), "renice", "make"))
def test_every_filter_can_fire_beside_some_others(name):
    own = content().filters[name]
    beside = " wc cut top" if own.minds_its_place else ""
    build = build_of(name + beside, "tiny" if name == "xz" else "stable")
    fit = fit_of(build, name, NO_CHANGES, NO_CHANGES, hour=2)
    assert fit.can_fire and not fit.is_blocked
    assert 0 < fit.share < 1.0001 or not own.has_effect


@pytest.mark.parametrize(
    ("names", "dead"),
    [("tee wc", ["tee"]), ("wc doas", ["doas"]), ("parallel top", ["parallel"]),
     ("wc top make", ["make"]), ("wc cut login", ["login"]), ("wc login tee", [])],
)  # fmt: skip
def test_a_filter_that_cannot_fire_in_its_place_is_found(names, dead):
    assert never_firing(build_of(names), NO_CHANGES, 2) == dead


@pytest.mark.parametrize(
    ("name", "daemon"), [("dd", "selinux"), ("popd", "tmpwatch"), ("ln", "udevd"), ("tar", "oom")]
)
def test_a_filter_that_the_next_daemon_blocks_is_known(name, daemon):
    assert fit_of(build_of(name), name, NO_CHANGES, content().daemons[daemon].rules, 2).is_blocked


def test_a_weak_pipeline_buys_and_a_strong_one_only_puts_itself_in_order():
    assert Buyer(at_hour(3, "wc", shelf=["top"])).best().command == Install("top", 1)
    strong = at_hour(7, "uniq wc", in_hand=200, shelf=["cat"])
    strong.money = strong.quota - 1000
    strong.shelf.sold.append("upgrade")
    assert isinstance(Buyer(strong).best().command, MoveFilter)
    strong.do(Buyer(strong).best().command)
    assert strong.build.names == ["wc", "uniq"] and Buyer(strong).best().command is Step.LEAVE


def test_the_review_begins_with_what_went_well_and_counts_in_minutes():
    def always_standing(night):
        return Move.STAND if Move.STAND in night.view().legal else Move.HIT

    def free_picks_only(night):
        return by.first_offer(night) if night.repository.is_free else Step.LEAVE

    night = by.play(Night.begin("review", 1, "stable"), always_standing, free_picks_only)
    well, luck, costliest = review_play(night)
    assert "as good as the coach's" in well and luck.startswith("The cards")
    assert costliest.startswith("The costliest move was to stand on")
    assert re.search(
        "It (might have saved the night|should have saved about)", review_purchases(night)
    )
    night.seed = "another"
    assert "older rules" in review_play(night)[0]


@pytest.mark.parametrize(
    ("pace", "hands", "risk"),
    [(Pace(0.5, 1), 3, 1 / 8), (Pace(0.5, 2), 3, 4 / 8), (Pace(0.5, 1.5), 3, 2.5 / 8),
     (Pace(1, 4), 3, 1), (Pace(1, 3), 3, 0)],
)  # fmt: skip
def test_the_risk_of_falling_is_that_of_too_few_wins(pace, hands, risk):
    assert pace.risk(hands) == pytest.approx(risk)


def test_the_estimate_gives_a_bust_no_dealers_total():
    def fires_on_a_bust(result, paid):
        return result == "bust" and paid.effects[0].fired

    plain = Yardstick(NO_CHANGES, 2)
    assert average(build_of("df fsck"), plain, fires_on_a_bust) > 0
    assert average(build_of("kill fsck"), plain, fires_on_a_bust) == 0


def test_the_cards_give_no_more_minutes_than_there_were(monkeypatch):
    monkeypatch.setattr(Outlook, "minutes", lambda _, need, hands: 2000 * (need > 0))
    night = by.play(
        Night.begin("review", 1, "stable"), by.by_the_chart, by.carefully, lambda night: night.hour
    )
    gave = re.search(r"gave you about ([\d,]+)", review_play(night)[1])[1]
    assert 0 < int(gave.replace(",", "")) <= night.due


def test_a_saving_of_more_minutes_than_a_night_has_is_not_told_in_minutes():
    (line,) = BuyingHint.of(Buyer(at_hour(3, "df", shelf=["uniq"]))).lines()
    assert "might save the night" in line


@pytest.mark.parametrize(("value", "cards"), [(1, "aces"), (8, "8s"), (10, "10s")])
def test_an_edit_is_told_in_the_shelfs_words(value, cards):
    assert purchase(EditDeck("cp", value)) == f"cp with {cards}"
