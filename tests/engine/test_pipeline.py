"""Each filter and each daemon does what its text says. No amount here depends on the tuning."""

from random import Random

import pytest

from termjack.engine.cards import PIPS
from termjack.engine.changes import NO_CHANGES, USUAL_TERMS, Changes, Terms, combined
from termjack.engine.filters import VERSIONS, Filter, Stage
from termjack.engine.measures import Moment, Win
from termjack.engine.moves import Move
from termjack.engine.own_deck import settlements
from termjack.engine.pipeline import MOST_PAYOUT
from termjack.modes.shift.build import Build
from termjack.modes.shift.content import content
from tests.support.marks import first_quick
from tests.support.own_deck import (
    BESIDE,
    CASES,
    FILTERS,
    HOUSES,
    NEVER_FIRE,
    SPLIT,
    Deal,
    against,
    as_deal,
    dealt,
    doubled,
    stages,
    when,
)
from tests.support.plain_payout import dollars_out, facts_of

VERSION_NUMBERS = range(1, VERSIONS + 1)
BUST, LOSS, PUSH = Deal("T89", stashed="K"), against("T8", "T9"), against("T8", "T8")


def settled(names, deal="459", house=NO_CHANGES, version=1):
    """The first hand's."""
    deal = as_deal(deal)
    table = deal.played(stages(names, version, deal.grown), HOUSES.get(house, house))
    first = settlements(table.view())[0]
    assert table.view().hands[0].net_cents == first.paid.cents
    return first


def pays(*args, **options):
    return settled(*args, **options).paid.cents / 100


def minutes(*args):
    return settled(*args).paid.minutes


def fired(*args):
    return "".join("*" if effect.fired else "-" for effect in settled(*args).paid.effects)


def stage(name, version=1):
    return Stage(FILTERS[name], version)


def test_every_filter_has_a_case():
    assert sorted([*CASES, *BESIDE, *NEVER_FIRE]) == sorted(FILTERS)


@pytest.mark.parametrize("name", CASES)
def test_a_filter_fires_as_its_text_says(name):
    fires, idle, count = CASES[name]
    for version in VERSION_NUMBERS:
        own = stage(name, version)
        paid = (10 + count * own.add) * (own.times + count - 1 if own.times > 1 else 1)
        assert paid > 10
        for deal, wanted in [(fires, paid), (idle, 10)] if idle else [(fires, paid)]:
            result, win, (cents, _, (effect,)) = settled(name, deal, version=version)
            assert (result, effect.fired) == ("win", deal is fires)
            assert cents == 100 * wanted * (2 if win.doubled else 1)


def test_a_version_adds_half_as_much_again_or_one_more_times():
    adder, multiplier = Filter("a", "+${add}", add=40), Filter("m", "x{times}", times=3)
    assert [Stage(adder, v).text for v in VERSION_NUMBERS] == ["+$40", "+$60", "+$80"]
    assert [Stage(multiplier, v).text for v in VERSION_NUMBERS] == ["x3", "x4", "x5"]
    assert [Stage(adder, v).may_upgrade for v in VERSION_NUMBERS] == [True, True, False]
    assert not any(stage(name).may_upgrade for name in ("tee", "doas", "not", "tac", *NEVER_FIRE))


@pytest.mark.parametrize("version", VERSION_NUMBERS)
def test_filters_that_mind_their_place(version):
    def through(names, deal="459"):
        row = [each._replace(version=version if each.filter.text else 1) for each in stages(names)]
        return as_deal(deal).played(tuple(row)).view().net / 100

    names = ("xargs", "parallel", "env", "test", "login", "make")
    xargs, parallel, env, test, login, make = (stage(name, version).times for name in names)
    nl, sleep = (stage(name, version).add for name in ("nl", "sleep"))
    assert [through("xargs +7", deal) for deal in ("T8", "459", "2349")] == [
        10 + 7 * times for times in (1, xargs, xargs + 1)
    ]
    for names, wanted in {
        "+7 x2": 34,
        "x2 +7": 27,
        "xargs x2 +7": 27,
        "parallel +7 +7": 17 + 7 * parallel,
        "parallel x2 +7": 27,
        "parallel idle+7 +7": 17,
        "+7 env +7 x2 +7": (17 + 7 * env) * 2 + 7 * env,
        "env parallel +7 +7": 10 + 7 * env * parallel + 7 * env,
        "parallel env +7": 10 + 7 * env,
        "xargs parallel +7": 10 + 7 * parallel,
        "env +7 tee": 10 + 2 * 7 * env,
        "env +7 tac": 10 + 7 * env + 7 * env * env,
        "+7 parallel tac": 17 + 7 * parallel,
        "+7 parallel tee": 17,
        "+7 test": 17 * test,
        "+1000 test": 1010,
        "test +1000": 10 * test + 1000,
        "login": 10 * login,
        "+7 login": 17 * login,
        "+7 +7 login": 24,
        "+7 doas login": 17 * login,
        "nl": 10,
        "x2 idle+7 nl": 20 + 2 * nl,
        "x2 sleep": 20,
        "idlex2 x2 fsck sleep": 20 + 2 * sleep,
        "+7 x2 +7 make": 41 * make,
        "+7 +7 +7 +7 make": 38 * make,
        "+7 x2 idle+7 make": 34,
        "doas idle+7 +7 make": 24 * make,
        "doas +7 +7 make": 24,
    }.items():
        assert through(names) == wanted, names


def test_neighbours_that_repeat_or_overrule():
    for names, wanted in {
        "tee": (10, "-"),
        "+7 tee": (24, "**"),
        "x2 tee tee": (80, "***"),
        "idle+7 tee": (10, "--"),
        "+7 idlex2 tee": (17, "*--"),
        "tac": (10, "-"),
        "x2 tac": (20, "*-"),
        "+7 x2 +7 tac": (55, "****"),
        "+7 tee tac": (38, "***"),
        "+7 tac tac": (38, "***"),
        "+7 tac tee": (31, "***"),
        "doas": (10, "-"),
        "doas idlex2 idle+7": (20, "**-"),
        "doas x2": (20, "-*"),
        "doas idlex2 tee": (40, "***"),
        "doas doas idle+7": (17, "-**"),
        "doas fsck": (10, "--"),
        "not idle+7": (17, "**"),
        "not +7": (10, "--"),
        "not not +7": (17, "--*"),
        "not not idle+7": (10, "---"),
        "not doas idle+7": (10, "---"),
        "doas not +7": (10, "---"),
        "doas not idle+7": (17, "-**"),
        "not env +7": (17, "--*"),
        "+7 not tac": (17, "*--"),
        "+7 doas tee": (17, "*--"),
        "env x2": (20, "-*"),
    }.items():
        assert (pays(names), fired(names)) == wanted, names
    assert (pays("+7 tee", "T9"), pays("+7 tee", "TT")) == (24, 17)


def test_a_filter_that_is_made_to_fire_counts_once_unless_it_had_more():
    assert pays("doas grep") == pays("not grep") == 10 + stage("grep").add
    assert (pays("doas grep", "775"), pays("not grep", "775")) == (10 + 2 * stage("grep").add, 10)
    assert pays("doas xargs +7", "T8") == 10 + 7 * stage("xargs").times


def test_a_blackjack_starts_higher_a_double_doubles_the_end_and_there_is_a_limit():
    assert (pays("+7", "AK"), pays("+7 x2", doubled("566"))) == (22, 68)
    assert pays("+1000 x50 x50 x50 x50", doubled("566")) == MOST_PAYOUT / 100


def test_a_hand_that_wins_at_once_is_not_compared_with_his():
    assert fired("diff kill patch", against("AK", "T9")) == "---"
    assert fired("diff patch tar", against("23456", "T9")) == "--*"


def test_filters_that_change_the_time():
    assert [minutes("at", deal) for deal in ("T83", "TT", against("T83", "AT"))] == [-5, 0, 0]
    assert [minutes("wait", deal) for deal in ("T8", LOSS)] == [5, 0]
    assert [minutes(names) for names in ("not wait", "wait tee", "doas at")] == [0, 5, -5]
    assert minutes("wait restore", LOSS) == 0
    assert [minutes("nohup", deal) for deal in (PUSH, "T8", LOSS)] == [-5, 0, 0]
    assert [minutes("shred", deal) for deal in (BUST, LOSS)] == [5, 0]


def test_filters_that_pay_without_a_win():
    def each(names):
        return [pays(f"+1000 {names}", deal) for deal in (BUST, LOSS, PUSH)]

    assert each("") == each("sponge") == [0, 0, 0]
    assert each("fsck") == [1010 * FILTERS["fsck"].rules.bust_share // 100, 0, 0]
    assert each("restore") == [0, 1010 * FILTERS["restore"].rules.loss_share // 100, 0]
    assert each("nohup") == [0, 0, 1010 + stage("nohup").add]
    assert settled("fsck", BUST).win.values == (8, 10)  # as it was before its last card


def test_filters_that_change_a_rule():
    assert [dealt("T85", pipeline=n).view().dealer[1] for n in ("", "cat")] == ["?", "7S"]
    assert [settled("truncate", Deal(r, stashed="K")).result for r in ("T84", "T85", "T86")] == [
        "win",
        "win",
        "bust",
    ]
    assert settled("tar", against("23423", "TT")).result == "win"
    assert settled("", against("23423", "TT")).result == "loss"
    assert [Move.STAND in dealt(r, pipeline="yes").view().legal for r in ("T7", "T8")] == [0, 1]
    assert [Move.DOUBLE in dealt("234", "hit", pipeline=n).view().legal for n in ("", "chmod")] == [
        False,
        True,
    ]
    assert FILTERS["sync"].rules == Changes(clears_stash=True)
    terms = {name: own.terms for name, own in FILTERS.items() if own.terms != USUAL_TERMS}
    assert terms.keys() == {"pushd", "sponge", "apt"}
    assert terms["pushd"] == Terms(stashes="A")
    assert terms["sponge"].carries > 0
    assert f"cost {-terms['apt'].filter_minutes} minutes less" in FILTERS["apt"].text


def test_filters_that_grow():
    short, long = Win((8, 10), 18, False), Win((2, 3, 6, 10), 21, False)
    hands = [("win", short), ("win", long), ("push", long), ("loss", long), ("bust", long)]
    growing = {
        "until": [0, 0, 2, 3, 3],
        "false": [0, 0, 2, 3, 3],
        "last": [3, 3, 2, 0, 0],
        "dmesg": [2, 2, 2, 2, 3],
        "uptime": [3, 3, 2, 2, 0],
        "history": [2, 3, 2, 2, 2],
        "git": [2, 3, 2, 2, 2],
    }
    for name, own in FILTERS.items():
        counts = [Stage(own, grown=2).after(*hand).grown for hand in hands]
        assert counts == growing.get(name, [2] * 5), name


@pytest.mark.parametrize(
    ("name", "deal", "change"),
    [
        ("fork", "3249", 2),
        ("fork", "459", 0),
        ("fork restore", against("3249", "TT"), 0),
        ("unlink", doubled("576"), -7),
        ("unlink", "576", 0),
    ],
)
def test_filters_that_change_the_deck(name, deal, change):
    table = as_deal(deal).played(stages(name))
    view, before = table.view(), Build(table.rules.deck, stages(name))
    after = before.after(settlements(view)[0], view.hand.cards, table.rules.pipeline)
    assert sum(map(PIPS.get, after.deck)) - sum(map(PIPS.get, before.deck)) == change


def legal(daemon, ranks, moves=""):
    return " ".join(dealt(ranks, moves, house=HOUSES[daemon]).view().legal)


def in_turn(daemon):
    return [pays("+7 x2 +1000", when(hand=hand), daemon) for hand in range(1, 5)]


def its(daemon, rule):
    """A number of its rule, which its text must give."""
    number = getattr(HOUSES[daemon], rule)
    assert str(number) in content().daemons[daemon].text
    return number


def minutes_of(daemon):
    """That his text gives."""
    words = {"five": 5, "ten": 10, "fifteen": 15}
    return next(words[word] for word in content().daemons[daemon].text.split() if word in words)


# For each daemon but the plain one: something to look at, and what it is under his rule
DAEMONS = {
    "inetd": (lambda d: [pays("x2", deal, d) for deal in ("T8", "AK", "459")], [10, 15, 20]),
    "oom": (lambda d: [pays("", Deal(r, stashed="K"), d) for r in ("2349", "23492")], [10, 0]),
    "systemd": (lambda d: [settled(n, PUSH, d).result for n in ("", "chown")], ["loss", "loss"]),
    "selinux": (lambda d: legal(d, "88"), "hit stand"),
    "logrotate": (in_turn, [1034, 1027, 1034, 1027]),
    "firewalld": (in_turn, [1020] * 4),
    "kswapd": (in_turn, [34] * 4),
    "dns": (in_turn, [1020, 1017, 34, 1020]),
    "sshd": (
        lambda d: [legal(d, ranks) for ranks in ("T5", "T6")],
        ["hit double", "hit stand double"],
    ),
    "cupsd": (
        lambda d: [
            settled("", against(*each), d).result for each in (("T8", "T66"), ("T8", "T67"))
        ],
        ["push", "win"],
    ),
    "thermald": (lambda d: pays("x2 x50 tee", "T8", d), 20 * its("thermald", "most_times") ** 2),
    "rsyslogd": (lambda d: pays("+7 +1000 tac", "T8", d), 17 + 2 * its("rsyslogd", "most_added")),
    "tmpwatch": (lambda d: (legal(d, "T23", "hit"), pays("", "T89", d)), ("hit stand", 0)),
    "ntpd": (
        lambda d: [minutes("", x, d) for x in (doubled("566"), doubled("T89"), "566")],
        [minutes_of("ntpd"), minutes_of("ntpd"), 0],
    ),
    "watchdog": (
        lambda d: [minutes(n, x, d) for n, x in (("", BUST), ("shred", BUST), ("", LOSS))],
        [minutes_of("watchdog"), minutes_of("watchdog") + 5, 0],
    ),
    "udevd": (
        lambda d: [settled("", r, d).win[1:4] for r in ("AK", "A7")],
        [(11, 0, 0), (8, 0, 0)],
    ),
    "snapd": (lambda d: pays("x2", "T8", d, version=3), 20),
    "dns-cache": (lambda d: [pays("", when(last_total=t), d) for t in (18, 19)], [0, 10]),
    "dns-limit": (lambda d: [pays(n, when(quota=60_000), d) for n in ("+7", "+1000")], [17, 300]),
}


def test_every_daemon_has_a_case():
    assert {*DAEMONS, "atd"} == content().daemons.keys()


@pytest.mark.parametrize("daemon", DAEMONS)
def test_a_daemon_does_what_his_text_says(daemon):
    look, wanted = DAEMONS[daemon]
    assert look(daemon) == wanted
    assert look("atd") != wanted


def test_a_blocked_filter_loses_its_rule_and_nothing_can_fire_it():
    assert settled("chown +7", PUSH, "firewalld").result == "push"
    assert pays("doas x2", "T8", "kswapd") == pays("not x2", "T8", "kswapd") == 10
    assert pays("doas idlex2", "T8", "firewalld") == pays("+7 tee", "T8", "firewalld") == 10
    assert pays("not +7", "T8", "firewalld") == pays("env +7", "T8", "firewalld") == 17
    assert pays("x2 sleep", "T8", "firewalld") == 10 + stage("sleep").add
    assert [pays("", "T8", daemon) for daemon in ("firewalld", "logrotate", "dns")] == [10] * 3


def test_a_cap_is_on_each_filter_after_any_boost():
    assert pays("parallel +7 +7", "T8", Changes(most_added=8)) == 25
    assert pays("parallel +7", "T8", Changes(most_times=2)) == 24
    assert pays("su", "A7AA", Changes(most_times=2)) == 20


def test_each_hand_of_a_split_has_its_own_payout():
    assert [hand.net_cents for hand in SPLIT.played(stages("x2")).view().hands] == [2000, 2000]


def test_changes_are_combined():
    first = Changes(ties="yours", bust_minutes=5, must_hit_under=18, shows_hole=True)
    later = Changes(ties="his", bust_minutes=10, must_hit_under=16)
    both = Changes(ties="his", bust_minutes=15, must_hit_under=18, shows_hole=True)
    assert (combined(first, later), combined(first, NO_CHANGES)) == (both, first)


@pytest.mark.parametrize("seed", first_quick(*range(10)))
def test_random_pipelines_pay_what_plain_arithmetic_does(seed):
    random = Random(seed)
    for _ in range(200):
        names = [random.choice(list(random.choice([FILTERS, BESIDE]))) for _ in range(5)]
        row = [(name, random.choice(VERSION_NUMBERS), random.randrange(3)) for name in names]
        house = Changes(
            most_added=random.choice([0, 0, 90]),
            most_times=random.choice([0, 0, 3]),
            blocks=random.choice(["", "", "in-turn"]),
        )
        moment = Moment(*(random.randint(1, 7) for _ in range(3)), random.choice([0, 18, 20]), 22)
        table = dealt(
            "".join(random.choices("A23456789T", k=9)),
            pipeline=tuple(Stage(FILTERS[name], *rest) for name, *rest in row),
            house=house,
            his=random.choice(["T7", "T8", "T6T"]),
            **moment._asdict(),
        )
        while legal_moves := table.view().legal:
            table.play(random.choice(legal_moves))
        if house.blocks:
            row[(moment.hand - 1) % 5] = None
        view = table.view()
        his, stash = sum(map(PIPS.get, view.dealer)), PIPS.get(view.stash.card, 0)
        for hand in view.hands:
            if hand.outcome in ("win", "blackjack", "charlie"):
                cards, is_doubled = [PIPS[card] for card in hand.cards], hand.stake_cents > 1000
                total = sum(cards) + 10 if 1 in cards and sum(cards) < 12 else min(sum(cards), 21)
                facts = facts_of(
                    cards, total, his * (hand.outcome == "win"), stash, moment._asdict()
                )
                facts |= {"doubled": is_doubled, "split": view.split, "popped": False}
                facts["stashed"] = stash > 0
                start = 15 if hand.outcome == "blackjack" else 10
                out = dollars_out(start, row, cards, facts, house.most_added, house.most_times)
                assert hand.net_cents == min(100 * out * (1 + is_doubled), MOST_PAYOUT), row
