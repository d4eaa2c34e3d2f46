"""A match among friends, with several games in this process and a clock of ours."""

import errno
import json
import os
from random import Random
from unittest.mock import Mock

import pytest

from termjack.engine.moves import Bet, Move
from termjack.errors import Refusal
from termjack.game.scene import Note
from termjack.game.table import Ask
from termjack.hosting import host
from termjack.modes.friends import friends_match as clocks
from termjack.modes.friends import storage
from termjack.modes.match.rivals import all_rivals
from termjack.profile.friends import friends_scores, record_of
from termjack.store.paths import profile
from termjack.store.shared_file import MATCH
from termjack.store.write_guard import WriteGuard
from tests.support.company import NAMES, due_in_the_match, finish_the_match, join, kill
from tests.support.drivers import run
from tests.support.guests import admit
from tests.support.marks import first_quick, slow
from tests.support.setups import audit, saved

pytestmark = pytest.mark.usefixtures("time", "same_match", "no_coach")


def begin(count=2):
    """Each game, by name, once all are in a match."""
    games = {name: join(name) for name in NAMES[:count]}
    for game in games.values():
        game.with_friends()
    for game in games.values():
        game.sessions[-1].news()  # the call gives way to the match
    return games


def act(games, time, cents=50_00):
    """The next person's bet or stand, or else a second's wait."""
    sessions = [game.friends for game in games.values()]
    time.passes(0, *sessions)
    name, phase = due_in_the_match(storage.look())
    if name not in games:
        time.passes(1, *sessions)
        return
    bet = Bet(min(cents, games[name].friends.view().most_stake))
    games[name].friends.do({"bet": bet, "play": Move.STAND}.get(phase, Move.DECLINE))


def play(games, time, done=lambda friends_match: not friends_match.is_live):
    while not done(friends_match := storage.look()):
        act(games, time)
    time.passes(0, *(game.friends for game in games.values()))
    return friends_match


def finish(games, time):
    """Quicker than `play`, where only the result matters."""
    friends_match = finish_the_match()
    time.passes(0, *(game.friends for game in games.values()))
    return friends_match


def is_turn_of(name, phase="bet"):
    return lambda friends_match: due_in_the_match(friends_match) == (name, phase)


def test_two_people_and_three_rivals_play_by_the_tours_rules_and_no_bankroll_moves(time):
    games = begin()
    play(games, time, is_turn_of("east"))
    act(games, time, 80_00)  # or the two could tie for last, and both stay in
    friends_match = play(games, time)
    assert friends_match.names[:2] == ["north", "east"] and len(set(friends_match.names)) == 5
    assert [len(hand.out) for hand in friends_match.match.log] == [0, 1, 0, 1, 0, 0]
    for name, game in games.items():
        assert game.friends.place == friends_match.places()[name]
        assert saved(name).worth == 100_000 and not audit(name)


@pytest.mark.slow
def test_the_scores_keep_the_wins_and_the_record_between_each_two(time):
    games = begin(3)
    results = [play(games, time).places()]
    while len(results) < 2 or not any(1 in places.values() for places in results):
        assert len(results) < 30
        call_another(games)
        results.append(play(games, time).places())
    for name in games:
        record = record_of(profile(name))
        assert record.played == len(results)
        assert record.won == sum(places[name] == 1 for places in results)
        assert {other: (r.ahead, r.behind) for other, r in record.against.items()} == {
            other: (
                sum(places[name] < places[other] for places in results),
                sum(places[name] > places[other] for places in results),
            )
            for other in games
            if other != name
        }


@pytest.mark.parametrize("written", first_quick(str.lower, str, str.upper))
def test_no_rival_has_a_players_name_in_any_letter_case(written):
    names = list(all_rivals())[:3]
    games = [join(written(name)) for name in names]
    for _ in range(8):  # since the rivals are drawn at random
        MATCH.path.unlink(missing_ok=True)
        MATCH.copy.unlink(missing_ok=True)
        for game in games:
            game.touch()
        for game in games:
            game.with_friends()
        rivals = storage.look().rivals
        assert len(rivals) == 2 and not set(rivals) & set(names)


def test_a_name_with_capitals_has_its_record_and_is_no_rival_of_its_own(time):
    games = {name: join(name) for name in ("Ann", "BOB")}
    for game in games.values():
        game.with_friends()
    finish(games, time)
    assert [list(stored_record(name)["against"]) for name in games] == [["BOB"], ["Ann"]]


def test_a_call_waits_a_short_while_and_a_latecomer_watches(time):
    north, east, south = map(join, NAMES[:3])
    sessions = [north.with_friends(), east.with_friends()]
    assert south.calls.inbox.look().state == "invited"
    time.passes(clocks.CALL_SECONDS - 1, *sessions)
    assert sessions[0].status.stage == "called"
    time.passes(1, *sessions)
    assert sessions[0].status.stage == south.calls.inbox.look().state == "playing"
    with pytest.raises(Refusal, match="only watching"):
        south.with_friends().do(Bet(10_00))
    assert storage.look().names[:2] == ["north", "east"] and "south" not in storage.look().names


def test_one_who_declines_starts_the_match_and_plays_on_alone():
    north, east, south = map(join, NAMES[:3])
    north.with_friends()
    east.with_friends()
    south.calls.inbox.decline()
    assert storage.look().is_begun
    south.do(Bet(10_00))
    assert south.view().hands


def test_a_call_that_nobody_takes_up_is_off_and_is_no_result():
    north, east = join("north"), join("east")
    session = north.with_friends()
    east.calls.inbox.decline()
    session.news()
    assert notices(north.news()) == ["The match is off, since nobody else is in it."]
    assert session.status.stage == "off" and not friends_scores()


def test_there_are_no_hints_and_no_moves_out_of_turn(time):
    games = begin()
    play(games, time, is_turn_of("north"))
    for name, command, reason in [
        ("north", Ask.HINT, "no hints"),
        ("north", Ask.CHART, "no chart"),
        ("east", Bet(10_00), "not your turn"),
        ("north", Bet(501_00), "500"),
    ]:
        with pytest.raises(Refusal, match=reason):
            games[name].friends.do(command)


def test_time_runs_out_once_and_a_key_takes_the_seat_again(time):
    games = begin()
    friends_match = play(games, time, is_turn_of("north"))
    north, east = (game.friends for game in games.values())
    time.passes(friends_match.due - time() - 0.1, east)
    assert not storage.look().match.view(0).bets[0]
    time.passes(0.2, east)
    assert storage.look().match.view(0).bets[0] == 10_00
    with pytest.raises(Refusal, match="too late"):
        north.do(Bet(50_00))
    time.passes(0, north)
    assert north.status.away == ["north"]
    north.touch()
    assert not north.status.away


def test_one_who_drops_bets_the_least_and_stands_and_then_has_the_seat_again(time):
    games = begin()
    play(games, time, is_turn_of("north"))
    kill(games.pop("north"))
    began = time()
    friends_match = play(games, time, lambda friends_match: len(friends_match.match.log) == 2)
    own = [result for hand in friends_match.match.log for result in hand.seats if result.seat == 0]
    assert [(r.stake_cents, len(r.hands[0].cards)) for r in own] == [(10_00, 2)] * 2
    assert time() - began < 2 * clocks.GRACE_SECONDS + 2 * clocks.RESULT_SECONDS + 10

    games["north"] = back = join("north")
    assert back.calls.inbox.look().state == "yours" and back.friends
    friends_match = play(games, time, lambda friends_match: len(friends_match.match.log) == 3)
    assert [r.stake_cents for r in friends_match.match.log[2].seats if r.seat == 0] == [50_00]


def test_a_match_that_everyone_has_left_is_finished_by_whoever_comes_next(time):
    for game in begin().values():
        kill(game)
    south = join("south")
    for _ in range(3):
        south.calls.inbox.look()
        time.passes(clocks.ABANDON_SECONDS)
    assert south.calls.inbox.look().state == "over"
    assert [score.record.played for score in friends_scores()] == [1, 1]


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("writes", "to_the_end"), [(3, finish), *(slow(n, play) for n in range(6))]
)
def test_a_game_killed_between_any_two_writes_leaves_exactly_one_result(
    time, monkeypatch, writes, to_the_end
):
    games, replace, done = begin(), WriteGuard.replace, []

    def die_in_time(guard, data, targets=()):
        if done or b'"due":null' in data.replace(b" ", b""):
            done.append(targets)
            if len(done) > writes:
                raise Killed
        replace(guard, data, targets)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(WriteGuard, "replace", die_in_time)
        to_the_end(games, time)
    friends_match = play(games, time, lambda friends_match: friends_match.is_recorded)
    for name, place in friends_match.places().items():
        record = record_of(profile(name))
        assert (record.played, record.won) == (1, place == 1)


@pytest.mark.parametrize(("seed", "hands"), [(0, 1), *(slow(seed, 99) for seed in range(3))])
def test_whoever_drops_and_returns_everyone_ends_with_the_same_match(time, seed, hands):
    random, games = Random(seed), begin(4)
    while storage.look().is_live and storage.look().match.hand <= hands:
        name = random.choice(NAMES[:4])
        if random.random() < 0.1 and name in games and len(games) > 1:
            kill(games.pop(name))
        elif name not in games and random.random() < 0.2:
            games[name] = join(name)
            games[name].with_friends()
        act(games, time, random.randint(10, 500) * 100)
    match = finish(games, time).match
    assert all(game.friends.playing.match.log == match.log for game in games.values())
    assert [score.record.played for score in friends_scores()] == [1] * 4


def test_a_damaged_file_gives_way_to_its_copy(time):
    games = begin()
    entries = play(games, time, is_turn_of("east", "play")).entries
    MATCH.path.write_text("{")
    games["east"].friends.do(Move.STAND)
    assert storage.look().entries[: len(entries) + 1] == [*entries, Move.STAND]
    assert MATCH.path.with_name("match.json.damaged-1").read_text() == "{"


def test_when_the_copy_is_damaged_too_everyone_is_told_so(time):
    games = begin()
    play(games, time, is_turn_of("east", "play"))
    for path in (MATCH.path, MATCH.copy):
        path.write_text("{")
    games["east"].friends.do(Move.STAND)
    time.passes(0, games["north"].friends)
    for game in games.values():
        assert not game.friends and notices(game.news()) == [
            "The match's files are damaged or missing, so it is off. It counts for nobody."
        ]
    assert not friends_scores()

    for game in games.values():
        game.leave_friends()
        game.touch()
    assert "last match's files were damaged" in notices(games["north"].with_friends().news())[0]
    assert len(list(MATCH.path.parent.glob("*.damaged-1"))) == 2


def test_a_game_that_slept_through_its_match_is_told_that_another_has_been_called(time):
    games = begin(3)
    asleep = games.pop("south")
    asleep.friends.news()
    finish(games, time)
    for game in games.values():
        game.leave_friends()
        game.touch()
    games["north"].with_friends()
    asleep.friends.news()
    assert notices(asleep.news()) == ["That match has ended, and another has been called since."]


def test_nobodys_time_runs_while_the_disk_is_full(time, monkeypatch):
    games = begin()
    play(games, time, is_turn_of("north"))
    north = games["north"].friends
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        time.passes(60, north)
        assert "cannot be written" in north.status.trouble
    time.passes(1, north)
    north.do(Bet(50_00))
    assert not north.status.trouble


def test_a_removed_guest_leaves_no_seat_or_rivalry_to_the_names_next_owner(time):
    admit("east").close(True)
    games = begin()
    finish(games, time)
    assert "east" in record_of(profile("north")).against
    for game in games.values():
        game.touch()
    for game in games.values():
        game.with_friends()
    kill(games.pop("east"))
    host.remove("east")
    assert join("east").calls.inbox.look().state == "playing"
    finish(games, time)
    record = record_of(profile("north"))
    assert (record.played, record.against, record_of(profile("east")).played) == (2, {}, 0)


def test_once_only_rivals_are_left_the_people_can_hurry_them_on(time):
    games = begin()
    for _ in range(2000):
        if not (friends_match := storage.look()).is_live:
            time.passes(0, *(game.friends for game in games.values()))
            call_another(games)
        elif {0, 1} & set(friends_match.match.remaining):
            act(games, time, 500_00)
        else:
            break
    assert friends_match.is_live and friends_match.match.hand_is_over
    for game in games.values():
        time.passes(0, game.friends)
        game.friends.do(Ask.NEXT)
    assert storage.look().match.hand == friends_match.match.hand + 1


def call_another(games):
    for game in games.values():
        game.leave_friends()
        game.touch()
    for game in games.values():
        game.with_friends()


def again(games, time):
    """These games call another match, and play it."""
    call_another(games)
    for name in storage.look().invited:
        join(name).calls.inbox.decline()
    return finish(games, time)


def stored_record(name):
    return json.loads(profile(name).friends.read_text())


def notices(updates):
    return [update.text for update in updates if isinstance(update, Note)]


@pytest.fixture
def unwritable(monkeypatch):
    """The names of profiles whose friends.json cannot be replaced. No mode would stop root."""
    names, replace = set(), os.replace

    def refuse(source, target):
        if any(target == profile(name).friends for name in names):
            raise PermissionError(errno.EACCES, "Permission denied", str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse)
    return names


def test_an_unwritable_profile_stops_no_match_and_its_results_wait_for_it(time, unwritable):
    games = begin(3)
    unwritable.add("east")
    results = [finish(games, time).places(), again(games, time).places()]
    games.pop("east").end()
    again(games, time)
    assert {score.name: score.record.played for score in friends_scores()} == {
        "north": 3,
        "east": 2,
        "south": 3,
    }
    assert not profile("east").friends.exists()

    unwritable.clear()
    for _ in range(2):
        assert run("--plain --profile east").returncode == 0
        record = stored_record("east")
        assert (record["played"], record["won"]) == (2, sum(at["east"] == 1 for at in results))
        assert record["against"]["north"]["ahead"] == sum(
            at["east"] < at["north"] for at in results
        )
    assert record_of(profile("east")).played == 2


def test_a_removed_guest_leaves_nothing_in_the_results_that_wait(time, unwritable):
    admit("east").close(True)
    games = begin()
    unwritable |= {"north", "east"}
    finish(games, time)
    kill(games["east"])
    host.remove("east")
    unwritable.clear()
    join("north"), join("east")
    assert (stored_record("north")["played"], stored_record("north")["against"]) == (1, {})
    assert record_of(profile("east")).played == 0


def test_a_newer_games_record_is_left_as_it_is(time):
    games = begin()
    profile("east").friends.write_text(newer := '{"format": 99, "last": "x", "draws": 3}')
    finish(games, time)
    assert not notices(join("east").opening)
    assert profile("east").friends.read_text() == newer


@pytest.mark.parametrize("damage", first_quick("{}", "", '{"last": "x", "played": "many"}'))
def test_a_damaged_record_is_set_aside_and_told_of_once_at_the_start(home, damage):
    (home / "friends.json").write_text(damage)
    said = " ".join(run("--plain").stdout.split())
    assert "Your record in matches among friends was damaged, so it starts again." in said
    assert "set aside as friends.json.damaged-1" in said
    assert (home / "friends.json.damaged-1").read_text() == damage
    assert "damaged" not in run("--plain").stdout


def test_a_record_that_another_game_finds_damaged_is_told_of_to_its_owner(time):
    games = begin()
    kill(games.pop("east"))
    profile("east").friends.write_text("{oops")
    finish(games, time)
    assert "among friends was damaged" in notices(join("east").opening)[0]
    assert stored_record("east")["played"] == 1


def test_a_record_that_is_damaged_during_the_match_is_told_of_with_the_result(time):
    games = begin()
    east = games.pop("east").friends
    profile("east").friends.write_text("{oops")
    finish(games, time)
    *_, notice = notices(time.passes(0, east))
    assert "among friends was damaged" in notice and stored_record("east")["played"] == 1
