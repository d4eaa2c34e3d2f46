"""termjack bot --shift, and termjack shift --json."""

import json
from random import Random

import pytest

from termjack.engine.filters import Filter
from termjack.modes.shift.bot import ShiftBot, hint_json, shift_json
from termjack.modes.shift.commands import Step, parse
from termjack.modes.shift.night import Night
from tests.release.shift_bot import fields_in
from tests.release.test_nights import RELEASE
from tests.support.drivers import run, run_json
from tests.support.marks import first_quick
from tests.support.night_players import first_offer, play
from tests.support.shifts import (
    a_night,
    a_run,
    any_command,
    at_work,
    by_rote,
    deal,
    fix_quotas,
    last_the_night,
    own,
    reach,
    win,
)


@pytest.fixture
def talk(monkeypatch, capsys):
    """A bot in this process, at this night. `answer` has each state, until it gives no line."""

    def talk(night, answer):
        states = []

        class Lines:
            def read(self):
                states.append(json.loads(capsys.readouterr().out))
                assert len(states) < 2000
                return answer(states[-1])

        with monkeypatch.context() as patch:
            patch.setattr(Night, "begin", lambda *_: night)
            bot = ShiftBot("1", 1, "stable")
        monkeypatch.setattr("termjack.bot.Lines", Lines)
        bot.run()
        return states

    return talk


def sending(*lines):
    left = iter(lines)
    return lambda state: next(left, None)


@pytest.mark.parametrize("buy", first_quick(lambda night: Step.LEAVE, first_offer))
def test_the_bot_plays_a_whole_shift_and_another(buy):
    night, lines = Night.begin("4", 1, "stable"), []
    play(night, by_rote, buy, do=lambda command: (lines.append(command), night.do(command)))
    typed = "".join(f"{line}\n" for line in [*lines, "deal", "deal", "again"])
    done = run("bot --shift --seed 4", typed)
    first, *states, over, refused, again = map(json.loads, done.stdout.splitlines())
    assert first["phase"] == "choose" and first["shift"]["left"] == [2] * 9 + [8]
    assert first["legal"] == [offer["line"] for offer in first["shift"]["offers"]]
    assert not any("error" in state or state["shift"]["won"] is not None for state in states)
    nets = [h["net_cents"] for s in states if s["phase"] == "bet" for h in s["hands"]]
    assert sum(nets) == night.winnings and states[-1]["phase"] == "bet"
    assert (over["phase"], over["shift"]["won"]) == ("over", not night.has_fallen)
    assert over["shift"]["hour"] == night.quotas_met and "again starts" in refused["error"]
    assert again["shift"] == shift_json(Night.begin("4/shift/1", 1, "stable"))


@pytest.mark.parametrize("deck", first_quick("tiny", "stable", "legacy", "binary"))
def test_a_program_that_knows_nothing_of_the_clock_still_finishes(talk, monkeypatch, deck):
    def answer(state):
        if state["phase"] == "choose":
            return state["shift"]["offers"][0]["line"]
        plays = [move for move in ("stand", "hit") if move in state["legal"]]
        return {"bet": "deal", "play": plays and plays[0]}.get(state["phase"])

    monkeypatch.setattr(
        "termjack.modes.shift.content.Content.quota_at", lambda _, hour: 100 + 10**9 * (hour > 2)
    )
    states = talk(Night.begin("1", 1, deck), answer)
    assert states[-1]["legal"] == ["again"] and not any("error" in state for state in states)


def test_each_phase_keeps_the_fields_of_the_last_release(talk, monkeypatch):
    fix_quotas(monkeypatch)
    night = a_night("wc")
    night.minute = 55
    states = talk(deal(night, "T8", "TT"), sending("hint", "x", "stand", "x", "deal", "x"))
    night = deal(a_night("wc"), "T8", "TT", "stand")
    states += talk(night, sending("deal"))
    states += talk(reach(a_night("wc"), 1), sending("x", "hint"))
    for phase, fields in json.loads((RELEASE / "shift-bot.json").read_text()).items():
        found = {field for s in states if s["phase"] == phase for field in fields_in(s)}
        assert set(fields) <= found, phase


def test_the_clock_the_money_and_the_stash(talk, monkeypatch):
    fix_quotas(monkeypatch)
    night = deal(win(at_work(reach(a_night(), 1))), "T72")
    states = talk(night, sending("hit", "stash", "pop", "stand"))
    card = states[1]["hands"][0]["cards"][2]
    assert [state["shift"]["stash"] for state in states] == [None, None, card, None, None]
    assert ["stash" in states[1]["legal"], "pop" in states[2]["legal"]] == [True, True]
    assert states[2]["events"] == [{"kind": "stash", "hand": 0, "card": card, "caught": False}]
    assert states[3]["events"] == [{"kind": "pop", "hand": 0, "card": card}]
    keys = "hour", "hand", "minute", "due_minute", "money_cents", "quota_cents"
    assert [[state["shift"][key] for key in keys] for state in states[3:]] == [
        [1, 2, 10, 120, 10_00, night.quota],
        [1, 2, 15, 120, 20_00, night.quota],
    ]


def test_offers_have_prices_and_the_phase_stays_until_skip(talk):
    night = reach(a_night("wc"), 1)
    night.shelf.filters[:] = ["top"]
    states = talk(night, sending("take top at 2", "upgrade wc", "undo", "refresh", "skip"))
    assert [state["phase"] for state in states] == ["choose"] * 5 + ["bet"]
    for at, line in ((0, "take top at 2"), (1, "upgrade wc"), (3, "refresh"), (4, "skip")):
        before, after = states[at]["shift"], states[at + 1]["shift"]
        prices = {offer["line"]: offer["minutes"] for offer in before["offers"]}
        assert after["minute"] - before["minute"] == prices[line]
    assert states[2]["shift"]["versions"] == [2, 1] and states[3]["shift"] == states[1]["shift"]
    (night := reach(a_night("wc"), 1)).minute = 85
    assert [offer["line"] for offer in shift_json(night)["offers"]] == ["refresh", "skip"]


def test_overtime_is_offered_after_a_win(talk):
    _, over, working = talk(last_the_night(a_night()), sending("deal", "overtime"))
    assert over["legal"] == ["again", "overtime"] and over["shift"]["won"] is True
    assert (over["shift"]["hour"], working["shift"]["hour"], working["phase"]) == (8, 8, "choose")
    assert working["shift"]["quota_cents"] > over["shift"]["quota_cents"]


def test_a_hint_changes_nothing_and_prices_every_line(talk):
    begun = Night.begin("1", 1, "stable")
    for night in (begun, deal(a_night(), "T72", "T8", "hit")):
        before, hinted, after = talk(night, sending("hint", "x"))
        hint = hinted.pop("hint")
        assert hinted == before and "hint" not in after
        assert list(hint["cents"]) == before["legal"] and hint["best"] in hint["cents"]
    assert list(hint["finishes"]) == before["legal"]


def test_a_hint_has_the_hands_average_payout_and_its_chance_of_the_quota():
    night = deal(a_night(), "TT", "68")
    night.money = night.quota - 10_00
    hint = hint_json(night)
    assert 0.7 < hint["finishes"]["stand"] < 0.9
    assert hint["cents"]["stand"] == pytest.approx(10_00 * hint["finishes"]["stand"])
    night.money -= 100
    assert hint_json(night)["finishes"]["stand"] == 0


def test_on_the_last_hand_a_sure_thing_is_better_than_a_higher_average():
    night = own(a_night(), Filter("d", "", when={"doubled": [1, 1]}, add=500))
    night.minute, night.money = 55, night.quota - 10_00
    hint = hint_json(deal(night, "T8", "68"))
    assert hint["best"] != "double" == max(hint["cents"], key=hint["cents"].get)


@pytest.mark.parametrize("seed", first_quick(*range(12)))
def test_on_the_last_hand_the_best_move_is_the_likeliest_to_finish(monkeypatch, seed):
    fix_quotas(monkeypatch)
    random, differing = Random(seed), 0
    night = a_night(*random.sample(["wc", "top", "nice", "popd", "dirs"], 2), seed=str(seed))
    for _ in range(20 if seed else 2):
        night.minute, night.money = 55, night.quota - random.choice([10, 20, 40]) * 100
        night.do(parse("deal"))
        while night.phase == "play":
            chances = (hint := hint_json(night))["finishes"]
            assert chances[hint["best"]] == pytest.approx(max(chances.values()), abs=1e-6)
            differing += len(set(chances.values())) > 1
            night.do(any_command(random, night))
    assert differing


@pytest.mark.slow
@pytest.mark.parametrize(("level", "deck"), [(1, "stable"), (5, "tiny"), (3, "binary")])
def test_following_the_hints_always_works_and_ends(talk, level, deck):
    def answer(state):
        assert "error" not in state
        if "hint" in state:
            assert state["hint"]["best"] in state["legal"]
            return state["hint"]["best"]
        return {"bet": "deal", "over": None}.get(state["phase"], "hint")

    assert talk(Night.begin("1", level, deck), answer)[-1]["shift"]["won"] is not None


def test_a_bad_line_gets_one_clear_error_and_changes_nothing(talk):
    anywhere = ["", "nonsense", "bet 5", "again", "overtime", "take", "take x", "upgrade x", "undo"]
    anywhere += ["move x to 9", "order x y", "\x1b[2J", "take \x07 at 1", "x" * 900]
    won = last_the_night(a_night())
    won.do(parse("deal"))
    for night, lines in (
        (a_night(), [*anywhere, "hint", "hit", "skip"]),
        (deal(a_night(), "T8"), [*anywhere, "deal", "pop", "stash", "split", "refresh"]),
        (reach(a_night("wc", "top"), 1), [*anywhere, "deal", "stand", "take upgrade"]),
        (won, ["deal", "hint", "nonsense"]),
    ):
        first, *states = talk(night, sending(*lines))
        for state in states:
            error = state.pop("error")
            assert state == first and error.isprintable() and 10 < len(error) < 160


def test_json_has_the_open_shift_as_the_bot_would(home):
    nothing = {"shift": None, "played": 0, "won": 0, "level_open": 1, "board": []}
    assert run_json("shift") == nothing and not (home / "save.json").exists()
    night = deal(at_work(a_run()), "T9T", "T8", "hit").night
    assert run_json("shift") == nothing | {"shift": shift_json(night)}


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("bot --level 2", "add --shift"),
        ("bot --shift --match", "its own table"),
        ("bot --shift --deck gentoo", "choose stable"),
        ("shift --level 6", "give 1 to 5"),
        ("shift --level 2", "Level 2 is closed"),
        ("shift --deck tiny", "deck is closed"),
        ("shift --deck gentoo", "choose stable"),
        ("shift --tonight --seed 1", "leave out"),
    ],
)
def test_bad_options_get_one_line(args, said):
    done = run(args)
    assert done.returncode == 2 and said in done.stderr and done.stderr.count("\n") == 1
