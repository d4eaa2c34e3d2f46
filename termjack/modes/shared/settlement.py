"""Paying shared results. Money stays in the save, and the table only queues what each round paid.

The save takes in a result and notes its round's number in one write, and only then does the table
forget it. Every start resumes that sequence, so a round is paid once wherever a game is killed.
"""

from contextlib import suppress
from dataclasses import replace

from termjack.errors import Refusal
from termjack.game import company
from termjack.game.scene import Note
from termjack.modes.shared import storage
from termjack.modes.shared.room import IDLE_SECONDS, Room, SeatedPlayer
from termjack.profile import writer
from termjack.profile.ledger import Played
from termjack.profile.open_profile import OpenProfile
from termjack.profile.save import Save
from termjack.store import wakeup
from termjack.store.history import Progress
from termjack.store.paths import Profile
from termjack.text.layout import faces, gained


def take_in(save: Save, player: SeatedPlayer) -> list[Played]:
    """Add to a save, in memory, the results that it lacks."""
    career, taken = save.player.career, []
    for result in player.results:
        if career.has_paid(result):
            continue
        if save.seat.bankroll + result.net_cents < 0:  # the save was edited down meanwhile
            save.seat.bankroll = -result.net_cents
            save.account_for("edit")
        save.seat.bankroll += result.net_cents
        entry = replace(result, n=career.entries + 1, bankroll_cents=save.worth)
        save.record(entry)
        save.player.last_stake_cents = entry.stake_cents
        taken.append(entry)
    return taken


def collect(profile: OpenProfile, room: Room) -> list[Played]:
    player = room.find(profile.name)
    if not player or all(map(profile.player.career.has_paid, player.results)):
        return []
    with profile.changing():
        taken = take_in(profile.save, player)
        for entry in taken:
            profile.since_start.add(entry)
    return taken


def reconcile(profile: OpenProfile, room: Room, player: SeatedPlayer) -> None:
    """In a transaction, have the table forget the results that are safely saved."""
    if profile.saving:
        room.reconcile(
            player, profile.save.seat.bankroll, profile.player.career.last_paid(room.name)
        )


def holds_seat(profile: OpenProfile, unless_free: bool) -> bool:
    """Whether a starting game belongs at the shared table, for a hand or for a seat that waits.

    If not, no bet of the profile's is left there, and `collect_at_start` has the rest.
    """
    found = _look_for(profile.name)
    if not found:
        return False

    def stays(room: Room, player: SeatedPlayer, now: float) -> bool:
        seat_waits = player.seat is not None and now - player.active_at < IDLE_SECONDS
        return room.in_round(player) or (
            seat_waits and player.presence != "gone" and not unless_free
        )

    holds = stays(*found, company.now())

    def leave_if_free(room: Room, now: float) -> None:
        nonlocal holds
        player = room.find(profile.name)
        holds = bool(player and stays(room, player, now))
        if player and not holds:
            room.depart(player, for_good=True)

    if not holds:
        with suppress(OSError):  # then nothing can be dealt there either
            storage.transact(leave_if_free, profile.check_not_displaced)
    return holds


def collect_at_start(profile: OpenProfile) -> list[Played]:
    """For a player who is no longer at the table."""
    if not (found := _look_for(profile.name)):
        return []
    taken = collect(profile, room=found[0])

    def forget(room: Room, now: float) -> None:
        if player := room.find(profile.name):
            reconcile(profile, room, player)

    with suppress(OSError):
        storage.transact(forget, profile.check_not_displaced)
    return taken


def peek(save: Save, name: str) -> tuple[int, int]:
    """For a save that is only looked at: take in its results, and say what else it has there.

    Returns what an open round has taken from the bankroll, and how much of that is still at stake.
    """
    if not (found := _look_for(name)):
        return 0, 0
    room, player = found
    take_in(save, player)
    now = room.round_of(player)
    return (now.staked, now.at_stake) if room.in_round(player) else (0, 0)


def has_hand(name: str) -> bool:
    found = _look_for(name)
    return found is not None and Room.in_round(*found)


def set_bankroll(files: Profile, cents: int, progress: Progress | None = None) -> tuple[Save, str]:
    """Refused while the bankroll is at the shared table. What it is owed there is paid first."""

    def settle(save: Save) -> None:
        if not (found := _look_for(files.name)):
            return
        room, player = found
        if room.in_round(player) or (player.is_live and wakeup.is_listening(player.bell)):
            raise Refusal("this profile is at the shared table; leave it, then set the bankroll")
        take_in(save, player)

    return writer.set_bankroll(files, cents, progress, settle)


def _look_for(name: str) -> tuple[Room, SeatedPlayer] | None:
    """Trouble with the shared table must not stop anyone from playing alone."""
    with suppress(OSError, Refusal):
        if (room := storage.look()) and (player := room.find(name)):
            return room, player
    return None


def paid_meanwhile(entry: Played) -> Note:
    """For a round that ended unseen."""
    held, net = " and ".join(faces(hand.cards) for hand in entry.hands), gained(entry.net_cents)
    return Note(f"At the shared table, your {held} {net} against {faces(entry.dealer)}.")
