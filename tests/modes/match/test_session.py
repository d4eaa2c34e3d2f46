import json

import pytest

from termjack.engine.moves import Bet
from termjack.errors import Refusal
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.game.updates import Signal
from termjack.modes.match import tour
from termjack.modes.match.result import headline, rewards
from termjack.modes.match.rivals import stops
from termjack.modes.match.session import MatchSession
from termjack.modes.match.stored import TourMatch, restore, store
from termjack.profile.scores import scores, tour_scores
from tests.support.drivers import run, run_json
from tests.support.last_hand import at_the_last_hand
from tests.support.matches import by_estimates, play_match
from tests.support.setups import audit, edit_save, play_rounds, resume, saved


def step(session, choose=by_estimates):
    seen = session.seen
    return session.do(
        Ask.NEXT if seen.turn is None else choose(seen, session.playing.stop.readings)
    )


def finish(session):
    while not session.result:
        step(session)
    return session.result


@pytest.fixture
def rigged(monkeypatch):
    """Have the next match at a stop be one that the coach wins, or loses."""

    def rig(stop, wins=True):
        matches = ((str(n), play_match(stops()[stop - 1], str(n), by_estimates)) for n in range(99))
        seed = next(seed for seed, match in matches if (match.places()[0] == 1) == wins)
        monkeypatch.setattr(tour, "fresh_seed", lambda: seed)

    return rig


def test_leaving_after_any_move_resumes_at_the_same_card(rigged):
    rigged(2)
    steady = resume("steady").match()
    while not steady.result:
        session = resume().match()
        assert session.playing == steady.playing and session.seen == steady.seen
        step(session), step(steady)
    assert saved().player.tour == saved("steady").player.tour


def test_a_match_leaves_the_bankroll_the_history_and_an_open_round_alone():
    game = resume(table="vegas")
    play_rounds(game, 3)
    while not game.view().deciding:
        game.do(Bet(500))
    before, entries = saved().table, audit()
    finish(game.match())
    assert saved().table == before and audit() == entries


def test_each_win_opens_the_next_stop_and_the_last_crowns_a_champion(rigged):
    game = resume()
    with pytest.raises(Refusal, match="Stop 2 is closed; win stop 1"):
        game.match(2)
    rigged(1, wins=False)
    assert not finish(game.match()).won and not saved().player.tour.is_open(2)
    for stop in range(1, 6):
        rigged(stop)
        result = finish(game.match())
        assert (result.playing.stop.number, result.won, result.crowns) == (stop, True, stop == 5)
    assert headline(result) == "You are the champion of the tour, without hints!"
    assert {"first-trophy", "champion", "unaided"} <= set(saved().player.feat_record.feats)
    again = finish(game.match())
    assert not again.crowns and not rewards(again)
    rigged(5, wins=False)
    finish(game.match())
    record = saved().player.tour
    assert (record.streak, record.best_streak, record.at(5).played, record.at(5).won) == (
        0,
        2,
        3,
        2,
    )
    assert [stop["open"] for stop in run_json("match")["stops"]] == [True] * 5


def test_a_hint_is_remembered_across_a_restart_and_the_win_is_not_marked(rigged):
    rigged(1)
    resume().match().do(Ask.HINT)
    result = finish(resume().match())
    assert headline(result) == "You win at Downtown!"
    assert rewards(result)[0] == "Stop 2, Jacks BlackJack, is now open."
    assert (saved().player.tour.at(1).won, saved().player.tour.at(1).unaided) == (1, 0)


def test_giving_up_is_a_loss_and_an_open_match_comes_before_another_stop(rigged):
    rigged(1)
    game = resume()
    finish(game.match())
    assert game.match(2).playing.stop.number == 2
    session = game.match(1)  # no bet was made at the other
    session.do(Bet(1000))
    back = game.match(2)
    assert back.playing == session.playing and isinstance(back.news()[-1], Note)
    back.do(Ask.GIVE_UP)
    record = saved().player.tour
    assert not back.result.won and (record.at(1).played, record.at(1).won, record.match) == (
        2,
        1,
        None,
    )


@pytest.mark.parametrize("still_in", [2, 3])
def test_giving_up_places_the_player_behind_those_still_in_and_ahead_of_those_out(still_in):
    (session := at_the_last_hand(5, [2000, 900, 900][:still_in])).do(Ask.GIVE_UP)
    result = session.result
    assert (result.place, result.playing.match.players, result.gave_up) == (still_in, 5, True)


def open_every_stop(home):
    resume().end()
    edit_save(home, tour={"stops": {str(stop): {"played": 1, "won": 1} for stop in range(1, 5)}})


def test_a_stop_keeps_its_draw_until_its_match_ends(home):
    open_every_stop(home)
    drawn = {stop: resume().match(stop).playing for stop in (5, 4)}
    for stop in (5, 4, 5):
        assert resume().match(stop).playing == drawn[stop]
    resume().match(4).do(Ask.GIVE_UP)
    assert resume().match(5).playing == drawn[5]
    assert resume().match(4).playing.match.table.shoe != drawn[4].match.table.shoe


def test_a_look_at_another_stop_does_not_forget_a_hint(home):
    open_every_stop(home)
    resume().match(5).do(Ask.HINT)
    assert not resume().match(4).playing.hinted
    assert resume().match(5).playing.hinted


def test_hints_come_as_news_and_say_about_unless_they_are_exact(rigged):
    rigged(1)
    session, said = resume().match(), set()
    while not session.result:
        if session.seen.turn is not None and session.seen.hand in (1, 6):
            assert session.do(Ask.HINT) == [Signal.THINKING]
            session.await_coach(60)
            hint, view, seen = session.news()[-1], session.view(), session.seen
            exact = view.phase == "play" and seen.is_last and seen.order[-1] == 0
            assert sum(note.text.count("%") for note in hint.notes) >= 2 + view.may_bet
            assert ("about" in hint.notes[0].text) != exact
            said.add(view.may_bet)
        step(session)
    assert said == {True, False}


def test_the_costliest_decision_is_the_one_that_threw_most_away(rigged):
    rigged(1)
    session = resume().match()
    while not (session.seen.hand == 6 and session.view().may_bet):
        step(session)
    assert (session.playing.costliest.cost if session.playing.costliest else 0) < 0.01
    best = by_estimates(session.seen, session.playing.stop.readings).cents
    worst = 1000 if best > 20000 else session.view().most_stake
    session.do(Bet(worst))
    found = session.playing.costliest
    assert (found.hand, found.made, found.best) == (6, worst, best) and found.cost > 0.02


DAMAGE = {
    "stop": lambda match: match.update(stop=9),
    "hand": lambda match: match.update(hand=7),
    "log": lambda match: match["log"][0]["seats"][0].update(net_cents=777),
    "seat": lambda match: match["log"][0]["seats"][0].update(seat=4),
    "chips": lambda match: match["table"]["seats"][0].update(bankroll_cents=10**7),
    "type": lambda match: match.update(table="gone"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_match_costs_nothing_else(home, kind):
    session = resume().match()
    while session.seen.hand < 2:
        step(session)
    record = json.loads((home / "save.json").read_bytes())["tour"]
    DAMAGE[kind](record["match"])
    edit_save(home, tour=record)
    assert run_json("match")["match"] is None
    session = resume().match()
    assert "damaged" in session.news()[-1].text and session.seen.hand == 1
    assert not saved().player.tour.played and not list(home.glob("*.damaged*"))


def test_the_scores_rank_those_who_have_played(rigged):
    resume("idle").profile.change(speed="fast")
    for name, wins in (("loser", False), ("winner", True), ("twin", True)):
        rigged(1, wins)
        finish(resume(name).match())
    assert [(s.name, s.place) for s in tour_scores(scores())] == [
        ("twin", 1),
        ("winner", 1),
        ("loser", 3),
    ]
    assert "1. winner 1 of 5 1 0 1" in " ".join(run("scores").stdout.split())


def test_the_tour_is_offered_once_after_a_spell_of_play():
    told = run("--plain --table ti85", "1\ns\n" * 40).stdout
    assert told.count("match against computer rivals? Type match.") == 1


def test_a_match_that_was_saved_without_its_length_finishes_at_twelve():
    data = store(TourMatch.begin(1, "seed"))
    assert restore(data).match.hands == 6
    assert repr(restore(data | {"hands": 6.0}).match.hands) == "6"  # as an editor may write it
    del data["hands"]
    match = restore(data).match
    assert (match.hands, restore(store(restore(data))).match.hands) == (12, 12)
    assert match.view(0).hands == 12 and not match.view(0)._replace(hand=6).is_last


def test_the_help_for_an_old_match_has_its_own_length():
    playing = TourMatch.begin(1, "seed")
    playing.match.hands = 12
    text = MatchSession(resume().game, playing, []).guide.text
    assert "After hands 6 and 9" in text and "after hand 12 wins" in text
