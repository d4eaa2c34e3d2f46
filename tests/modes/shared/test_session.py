"""The shared table: its seats, clocks and money."""

import errno
import fcntl
import gc
import json
import os
import select
import shutil
from unittest.mock import Mock

import pytest

from termjack.coach.judgement import Mistake
from termjack.engine.cards import HIDDEN
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import Moved
from termjack.errors import Displaced, Refusal
from termjack.game.offers import AGAIN, for_word
from termjack.game.scene import Note
from termjack.game.table import Ask, Say
from termjack.game.updates import spoken
from termjack.modes.shared import settlement, storage
from termjack.modes.shared.players import who
from termjack.modes.shared.room import Room
from termjack.profile.open_profile import OpenProfile
from termjack.profile.writer import ProfileWriter
from termjack.store.paths import profile
from tests.support.company import NAMES, join, kill, stack_shared
from tests.support.drivers import PATIENCE, run, run_json
from tests.support.marks import first_quick
from tests.support.setups import audit, do, edit_save, play_rounds, resume, saved, stack

pytestmark = pytest.mark.usefixtures("time")

# North has 20 and east 13, against the dealer's 9 and a hidden queen.
TWO_HANDS = "TS TH 9C KS 3H QD 8D"


def states():
    return {player.name: player.state for player in who()}


def nets(name):
    return [entry.net_cents for entry in audit(name) if entry.type == "round"]


def of_kind(kind, updates):
    return [update for update in updates if isinstance(update, kind)]


def opening(name):
    return resume(name).opening


def dealt_to_two(time, cards=TWO_HANDS):
    stack_shared(cards)
    north, east = join("north"), join("east")
    north.do(Bet(1000))
    east.do(Bet(2000))
    time.passes(0, north, east)
    return north, east


def test_two_play_at_once_and_each_is_paid(time):
    north, east = dealt_to_two(time)
    east.do(Move.HIT)
    time.passes(0, north)
    assert north.view().neighbours[0].hands[0].cards == ["TH", "3H", "8D"]
    north.do(Move.STAND)
    time.passes(0, east)
    assert (nets("north"), nets("east")) == ([1000], [2000])
    assert audit("east")[0].table == "shared"
    assert run_json("stats --profile east --table shared")["won"] == 1


def test_alone_the_deal_is_at_once_and_there_is_no_clock(time):
    stack_shared("TS 9C 3H QD")
    north = join("north")
    north.do(Bet(1000))
    north.game.late_news = None  # which has a short timeout of its own
    assert north.timeout() is None
    time.passes(3600, north)
    assert north.view().deciding


@pytest.mark.parametrize("cents", [50, 50100])
def test_stakes_are_from_1_to_500(cents):
    with pytest.raises(Refusal, match=r"\$1|\$500"):
        join("north").do(Bet(cents))


def test_the_host_can_supply_the_rules(home):
    (home / "shared.toml").write_text('base = "vegas"\ndecks = 2\nmin_bet = 5\n')
    rules = join("north").view().rules
    assert (rules.decks, rules.least_stake, rules.name) == (2, 500, "shared")


def test_new_rules_are_announced_before_any_bet_is_taken(home):
    north, east = join("north"), join("east")
    (home / "shared.toml").write_text("min_bet = 100\n")
    for updates in (north.do(Bet(1000)), east.news()):
        assert "changed the rules" in of_kind(Note, updates)[0].text
    assert (east.view().rules.least_stake, states()["north"]) == (10_000, "betting")
    north.do(Bet(10_000))
    assert states()["north"] == "waiting"


def test_the_clocks_move_is_not_held_against_the_player(time):
    stack_shared("5S TH 4C 6S QD TD 9D")
    north, east = join("north"), join("east")
    north.do(Bet(1000))
    east.do(Bet(1000))
    east.news()
    east.do(Move.STAND)
    time.passes(21, east, north)
    history = run("history --profile north").stdout
    assert ("stand; time ran out" in history, "was better" in history) == (True, False)
    assert "time ran out" not in run("history --profile east").stdout


def test_play_leaves_no_old_tables_for_the_collector(time):
    def rooms():
        return sum(type(thing) is Room for thing in gc.get_objects())

    north = join("north")
    gc.collect()
    before = rooms()
    gc.disable()
    try:
        play_rounds(north, 20)
        assert rooms() == before
    finally:
        gc.enable()


def test_a_wrong_host_file_is_named_and_play_goes_on(home):
    (home / "shared.toml").write_text("decks = 99\n")
    north = join("north")
    assert "mend the table file 'shared.toml': decks" in of_kind(Note, north.opening)[0].text
    assert str(home) not in of_kind(Note, north.opening)[0].text
    assert north.view().rules.decks == 6


def test_the_deal_waits_15_seconds_and_never_deals_in_one_who_has_not_bet(time):
    stack_shared("TS 9C 3H QD")
    north, east = join("north"), join("east")
    north.do(Bet(1000))
    time.passes(14.9, north, east)
    assert not north.view().hands
    time.passes(0.2, east, north)
    assert north.view().deciding and not east.view().hands
    assert states() == {"north": "playing", "east": "sitting out"}


def test_a_late_bet_stands_for_the_next_round_and_can_be_taken_back(time):
    stack_shared("TS 9C KS QD 5H 6H 7C 5D 6D 8C")
    north = join("north")
    north.do(Bet(1000))
    east = join("east")
    east.do(Bet(700))
    east.do(Ask.TAKE_BACK)
    assert [player.bet for player in who()] == [0, 0]
    east.do(Bet(300))
    north.do(Move.STAND)
    north.do(Ask.AGAIN)
    time.passes(0, east)
    assert (east.view().stake, east.view().deciding) == (300, True)


def test_time_running_out_stands_and_sits_out_until_a_key(time):
    north, east = dealt_to_two(time)
    north.do(Move.STAND)
    time.passes(19, east)
    assert east.status.seconds == 1
    assert Note("Time ran out.") in time.passes(1, north, east)
    assert audit("east")[0].moves == ["stand"]
    assert states()["east"] == "sitting out"
    east.touch()
    assert states()["east"] == "betting"


def test_time_running_out_declines_insurance(time):
    north, east = dealt_to_two(time, "TS TH AC KS 3H 8D")
    north.do(Move.DECLINE)
    time.passes(20, north, east)
    north.do(Move.STAND)
    time.passes(0, east)
    assert audit("east")[0].moves == ["decline", "stand"]


def test_a_move_that_comes_after_its_time_is_not_played(time):
    north, east = dealt_to_two(time)
    north.do(Move.STAND)
    time.passes(20, north)
    with pytest.raises(Refusal, match="too late"):
        east.do(Move.HIT)


@pytest.mark.parametrize("goes", [kill, lambda session: session.leave(for_good=True)])
def test_one_who_has_gone_does_not_hold_up_the_deal(goes):
    stack_shared("TS 9C 3H QD")
    north, east = join("north"), join("east")
    goes(east)
    north.do(Bet(1000))
    assert north.view().deciding


def test_a_result_stays_up_though_a_neighbour_bets_at_once(time):
    north, east = dealt_to_two(time)
    north.do(Move.STAND)
    time.passes(20, north, east)
    north.do(Ask.AGAIN)
    time.passes(2.9, north, east)
    assert east.view().hands[0].outcome == "lose"
    time.passes(0.2, north)
    assert storage.look().round == 2


def test_the_sixth_watches_and_gets_the_next_free_seat(time):
    first, *_, sixth, seventh = sessions = [join(name) for name in NAMES]
    with pytest.raises(Refusal, match="Every seat is taken"):
        sixth.do(Bet(1000))
    first.leave(for_good=True)
    assert (states()["late"], states()["later"]) == ("betting", "watching")
    time.passes(200)
    for session in sessions[2:]:
        session.touch()
    seventh.game.late_news = None  # which has a short timeout of its own
    assert seventh.timeout() == pytest.approx(100)
    time.passes(100, seventh)
    assert (states()["later"], states()["east"]) == ("betting", "watching")


def test_remarks_come_at_a_limited_rate(time):
    north, east = join("north"), join("east")
    north.do(Say("Hello"))
    with pytest.raises(Refusal, match="a moment"):
        north.do(Say("Ouch"))
    assert spoken('north: "Hello"') in time.passes(5, east)
    north.do(Say("Ouch"))


def test_the_count_has_every_card_seen_and_nothing_has_the_hole_card(time):
    stack_shared(TWO_HANDS)
    north, east = join("north"), join("east")
    updates = north.do(Bet(1000)) + east.do(Bet(1000)) + time.passes(0, north)
    views = [step.view for moved in of_kind(Moved, updates) for step in moved.steps]
    assert views and all("QD" not in view.dealer for view in views)
    view = north.view()
    assert view.dealer == ["9C", HIDDEN]
    assert len(view.unseen) == 312 - 5
    assert list(view.unseen) != [*storage.look().table.shoe.cards, "QD"]
    for command in ("who --json", "bank --profile north --json", "history --profile north --json"):
        assert "QD" not in run(command).stdout


def test_one_who_comes_back_in_time_has_the_same_hand(time):
    north, east = dealt_to_two(time)
    kill(east)
    time.passes(10, north)
    assert states()["east"] == "away"
    back = resume("east")
    assert back.view().hand.cards == ["TH", "3H"]
    assert back.view().deciding


def test_leaving_never_dodges_a_loss_and_the_next_start_tells_of_it(time):
    north, east = dealt_to_two(time)
    east.leave(for_good=True)
    north.do(Move.STAND)
    time.passes(20, north)
    assert run_json("bank --profile east")["bankroll_cents"] == 98000
    paid = Note("At the shared table, your 10♥ 3♥ lost $20 against 9♣ Q♦.")
    assert paid in opening("east")
    assert paid not in opening("east")
    assert nets("east") == [-2000]


def test_a_new_login_takes_over_its_own_seat(time):
    _, east = dealt_to_two(time)
    newer = join("east")
    with pytest.raises(Displaced):
        east.do(Move.HIT)
    east.leave(for_good=False)
    assert newer.view().hand.cards == ["TH", "3H"]
    assert states() == {"north": "playing", "east": "playing"}


def test_a_game_frozen_with_the_lock_is_passed_over(time, home):
    north, _ = dealt_to_two(time)
    with open(home / "shared" / "lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        north.do(Move.STAND)
    assert states()["north"] == "waiting"


def test_when_everyone_is_killed_the_round_waits_for_whoever_returns(time):
    for session in dealt_to_two(time):
        kill(session)
    time.passes(86400)
    east = join("east")
    east.do(Move.HIT)
    time.passes(20, east)
    assert nets("east") == [2000]
    assert join("north").view().bankroll == 101000


def test_one_bankroll_is_never_at_two_tables(time):
    stack("TS 9H 3D 9D", name="south")
    do(solo := resume("south"), "bet 10")
    with pytest.raises(Refusal, match="Finish this round"):
        solo.go("join")
    north, _ = dealt_to_two(time)
    with pytest.raises(Refusal, match="Finish this round"):
        north.sit_alone()
    kill(north)
    assert resume("north", "vegas").view().rules.name == "shared"


def test_the_bankroll_cannot_be_set_meanwhile(time):
    north, east = dealt_to_two(time)
    kill(east)
    refused = run("bank --set 5000 --profile east")
    assert refused.returncode and "shared table" in refused.stderr
    assert run_json("bank --profile east") == {"bankroll_cents": 98000, "on_table_cents": 2000}
    north.do(Move.STAND)
    time.passes(20, north)
    settlement.set_bankroll(profile("east"), 500000)
    assert [entry.type for entry in audit("east")] == ["round", "set"]
    assert join("east").view().bankroll == 500000


@pytest.mark.parametrize("damage", first_quick(b"[]", b"", b'{"format": 2}', b"\xff" * 50))
def test_a_damaged_file_gives_way_to_its_copy(time, home, damage):
    north, east = dealt_to_two(time)
    (home / "shared" / "table.json").write_bytes(damage)
    assert "nothing is lost" in of_kind(Note, time.passes(0, north, east))[0].text
    assert east.view().hand.cards == ["TH", "3H"]


def test_losing_both_files_costs_nobody_a_stake(time, home):
    north, east = dealt_to_two(time)
    for name in ("table.json", "copy.json"):
        (home / "shared" / name).write_text("{")
    assert "costs nobody a stake" in of_kind(Note, time.passes(0, north, east))[0].text
    assert north.view().bankroll == east.view().bankroll == saved("east").worth == 100000


def test_on_a_full_disk_the_table_waits_and_nobodys_time_runs(time, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    north, east = dealt_to_two(time)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(Refusal, match="no stake is lost"):
            east.do(Move.HIT)
        time.passes(60, north, east)
    time.passes(1, north, east)
    east.do(Move.HIT)
    north.do(Move.STAND)
    time.passes(0, east)
    assert (nets("north"), nets("east")) == ([1000], [2000])


def test_a_solo_player_hears_who_is_there():
    solo = resume("south", "vegas")
    north = join("north")
    assert solo.news() == [spoken("north is at the shared table: type join.")]
    north.leave(for_good=True)
    assert not solo.news() and not any(note.text for note in solo.scene().notes)


def test_who():
    assert run("who").stdout == "Nobody is at the shared table.\n"
    north = join("north")
    assert run_json("who") == [{"profile": "north", "state": "betting"}]
    kill(north)
    assert "north: away" in run("who").stdout


def test_the_coach_judges_a_shared_hand_then_and_later(time):
    north, east = dealt_to_two(time)
    east.profile.change(coach=True)
    updates = east.do(Move.STAND)
    east.await_coach(PATIENCE)
    assert of_kind(Mistake, updates + east.news())
    north.do(Move.SURRENDER)
    time.passes(0, east)
    assert run_json("history --profile east --mistakes")["mistakes"][0]["better"] == "hit"
    assert nets("north") == [-500]


def test_a_broke_player_rebuys_without_getting_up():
    settlement.set_bankroll(profile("north"), 1000)
    stack_shared("TS 9C 5S QD")
    north = join("north")
    north.do(Ask.ALL_IN)
    north.do(Move.STAND)
    north.do(Move.REBUY)
    assert north.view().bankroll == 100000
    assert [entry.type for entry in audit("north")] == ["set", "round", "rebuy"]


def notices(updates):
    return " ".join(notice.text for notice in of_kind(Note, updates))


def is_rung(session):
    rung = bool(select.select([session.profile.pipe], [], [], 0)[0])
    session.profile.drain_pipe()
    return rung


def test_removing_the_folder_of_pipes_disturbs_nobody(time, home):
    stack_shared(TWO_HANDS)
    north, east = join("north"), join("east")
    north.do(Bet(1000))
    is_rung(north)
    shutil.rmtree(home / ".bells")
    assert states() == {"north": "waiting", "east": "betting"}
    east.do(Bet(2000))
    assert is_rung(north)
    time.passes(0, north)
    assert north.view().stake == 1000
    assert len(os.listdir(home / ".bells")) == 2


def test_with_every_pipe_removed_each_game_makes_another_and_a_lost_bet_is_told(time, home):
    first, *others, watcher = [join(name) for name in NAMES[:6]]
    first.do(Bet(1000))
    for path in home.rglob("*"):
        if path.is_fifo():
            path.unlink()
    watcher.do(Say("Hello"))
    assert "Your bet of $10 was withdrawn" in notices(time.passes(1, first, *others))
    assert "away" not in states().values()
    is_rung(first)
    watcher.leave(for_good=True)
    assert is_rung(first)


@pytest.mark.skipif(os.geteuid() != 0, reason="it needs root")
def test_roots_pipe_in_a_guests_home_is_one_that_the_guests_can_ring(home):
    os.chown(home, 54321, 54321)
    _north = join("north")
    assert {path.stat().st_uid for path in home.rglob("*") if path.is_fifo()} == {54321}


@pytest.mark.parametrize(
    ("module", "call", "number", "cause"),
    [
        (os, "mkfifo", errno.EPERM, "no named pipes"),
        (os, "mkfifo", errno.EOPNOTSUPP, "no named pipes"),
        (fcntl, "flock", errno.ENOLCK, "no locks"),
        (fcntl, "flock", errno.EOPNOTSUPP, "no locks"),
    ],
)
def test_a_file_system_that_lacks_pipes_or_locks_is_named(monkeypatch, module, call, number, cause):
    monkeypatch.setattr(module, call, Mock(side_effect=OSError(number, os.strerror(number))))
    with pytest.raises(Refusal, match=f"file system has {cause}; set TERMJACK_HOME"):
        join("north")


def test_every_change_of_rules_is_announced_to_everyone(home):
    north = join("north")
    (home / "shared.toml").write_text("decks = 2\n")
    east = join("east")
    assert "changed the rules" in notices(north.news())
    for decks in (3, 4):
        (home / "shared.toml").write_text(f"decks = {decks}\n")
        for updates in (north.do(Bet(1000)), east.news()):
            assert "changed the rules" in notices(updates)
        assert (east.view().rules.decks, states()["north"]) == (decks, "betting")


def test_nobody_bets_on_rules_that_only_another_has_seen(home):
    north, east = join("north"), join("east")
    (home / "shared.toml").write_text("decks = 2\n")
    north.do(Bet(1000))
    assert "changed the rules" in notices(east.do(Bet(1000)))
    assert states()["east"] == "betting"


@pytest.mark.parametrize("table", first_quick("another", "an older copy"))
def test_a_profile_is_paid_at_a_table_younger_than_its_last(home, tmp_path, table):
    join("east").end()
    shutil.copytree(home / "shared", tmp_path / "young")
    play_rounds(north := join("north"), 5)
    north.leave(for_good=True)
    shutil.rmtree(home / "shared")
    if table == "another":
        play_rounds(east := join("east"), 1)
        east.leave(for_good=True)
        stored = json.loads((home / "shared/table.json").read_text())
        (home / "shared/table.json").write_text(json.dumps(stored | {"round": 1}))
    else:
        shutil.copytree(tmp_path / "young", home / "shared")
    play_rounds(join("north"), 2)
    assert len(nets("north")) == 7


def test_a_result_waits_for_a_profile_that_has_played_longer_in_another_home(time, home, tmp_path):
    north, east = dealt_to_two(time)
    kill(east)
    north.do(Move.STAND)
    time.passes(20, north)
    (home / "shared").rename(tmp_path / "first")
    play_rounds(east := join("east"), 3)
    east.leave(for_good=True)
    shutil.rmtree(home / "shared")
    (tmp_path / "first").rename(home / "shared")
    join("east")
    assert nets("east")[3:] == [-2000]


@pytest.mark.parametrize("command", first_quick(Move.HIT, Ask.HINT, Move.STAND))
def test_one_who_has_bet_is_not_told_to_bet(command):
    north, _east = join("north"), join("east")
    north.do(Bet(1000))
    with pytest.raises(Refusal, match="Your bet is in"):
        north.do(command)


def test_two_joins_on_one_profile_are_told_how_to_play_as_two(start):
    first = start("join").see("Shared table")
    start("join").see("To play as two", "--profile")
    assert first.ended() == 1
    first.see("newer login", "--profile")


def test_anothers_move_is_shown_with_each_of_its_own_amounts(time):
    north, east = dealt_to_two(time, "TS TH AC KS 3H KD")
    north.do(Move.INSURE)
    east.do(Move.DECLINE)
    (moved,) = of_kind(Moved, north.news())
    shown = [(type(event).__name__, view.bankroll) for event, view in moved.steps]
    assert shown == [
        ("Peeked", 98_500),
        ("Revealed", 98_500),
        ("InsuranceSettled", 100_000),
        ("Settled", 100_000),
    ]
    assert moved.steps[2].event.cents == moved.steps[2].view.insurance_net == 1000


def test_a_game_at_a_newer_table_is_told_to_restart_and_changes_nothing(time, home):
    north, _east = dealt_to_two(time)
    path = home / "shared/table.json"
    path.write_text(newer := json.dumps(json.loads(path.read_text()) | {"format": 99}))
    with pytest.raises(Refusal, match="restart the game"):
        north.news()
    north.leave(for_good=False)
    assert (path.read_text(), saved("north").worth) == (newer, 100_000)


def test_again_stakes_what_was_last_played_though_the_game_was_quit_in_mid_hand():
    stack_shared("TS 9C KS QD  TS 9C KS QD")
    do(north := join("north"), "bet 200", "stand", "bet 5")
    north.table.leave(for_good=False)
    kill(north)
    do(north := resume("north"), "stand")
    again = for_word(north.offers(), AGAIN)
    assert (again.refusal, again.cents) == (None, 500)


@pytest.mark.parametrize("got_up", [True, False])
def test_a_bet_that_waits_is_withdrawn_on_leaving(time, got_up):
    stack_shared("TS 9C 3H QD")
    north, east = join("north"), join("east")
    north.do(Bet(1000))
    north.end(got_up)
    east.do(Bet(500))
    time.passes(16, east)
    assert east.view().deciding
    assert not any(other.hands for other in east.view().neighbours)


def test_the_table_keeps_a_result_until_the_save_has_it(time):
    north, east = dealt_to_two(time)
    kill(east)
    north.do(Move.STAND)
    time.passes(20, north)
    back = OpenProfile.open(profile("east"))

    def arrive_and_die(room, now):
        settlement.reconcile(back, room, room.arrive("east", back.pipe_name(), now))

    storage.transact(arrive_and_die, lambda: None)
    resume("east")
    assert nets("east") == [-2000]


def test_the_table_keeps_a_result_that_could_not_be_saved(time, monkeypatch):
    north, east = dealt_to_two(time)
    east.do(Move.STAND)
    north.do(Move.STAND)
    with monkeypatch.context() as patch:
        patch.setattr(ProfileWriter, "write", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        east.news()
    assert "cannot save" in east.profile.trouble
    east.leave(for_good=True)
    kill(east)
    assert nets("east") == []
    resume("east")
    assert nets("east") == [-2000]


def test_a_loss_that_an_edited_save_cannot_cover_is_made_up_on_the_record(time):
    north, east = dealt_to_two(time)
    kill(east)
    north.do(Move.STAND)
    time.passes(20, north)
    edit_save(profile("east").folder, bankroll_cents=500)
    resume("east")
    assert [(entry.type, entry.bankroll_cents) for entry in audit("east")[:3]] == [
        ("edit", 500),
        ("edit", 2000),
        ("round", 0),
    ]


def test_insurance_lost_here_has_left_both_the_bankroll_and_the_table():
    stack_shared("TS AH 9S 7D")
    do(_north := join("north"), "bet 10", "insure")
    assert run_json("bank --profile north") == {"bankroll_cents": 98_500, "on_table_cents": 1000}
