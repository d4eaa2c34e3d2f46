"""A called match and those in it: seats, turns and clocks. It has no files or clock of its own.

Only the seed and the moves are kept. Everything else comes from playing them again, so the chips
always add up, and each player's game can follow on from its own place.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import Literal

from termjack.coach.match.field import Reading
from termjack.engine.events import Event
from termjack.engine.match import HANDS, LEAST_BET, Length, Match
from termjack.engine.moves import Bet, Move
from termjack.engine.seat import QUESTIONS
from termjack.engine.table import MOST_SEATS
from termjack.errors import Refusal
from termjack.modes.match.rivals import Rival, all_rivals, decide
from termjack.store.tables.loading import load_table

CALL_SECONDS, TURN_SECONDS = 30, 20
# Players who are not at the table are waited for until both of these have passed.
BRIEF_CALL_SECONDS, LAST_CALL_SECONDS = 10, 5  # from the call, and from when the match could begin
RESULT_SECONDS = 8  # that a finished hand stays, unless everyone is ready sooner
GRACE_SECONDS = 5  # that the others wait, once, for a player who has dropped
ABANDON_SECONDS = 120  # that it waits when nobody is there, before it plays itself out
_SHOWING_SECONDS = 1  # for each move that the screens have yet to show
_AT_ONCE = 0  # a deadline that has always passed

Entry = Move | int | None  # a move, a bet in cents, or the next hand
Stage = Literal["called", "off", "playing", "over"]


@dataclass
class Contestant:
    """A player, or one who watches."""

    profile: str
    pipe: str
    left_at: float | None = None  # by a drop, by choice or by running out of time
    ready_for: int = 0  # the hand that they have asked for
    missed_from: int = 0  # the hand on which they left, until they are told how it went


def apply(match: Match, entry: Entry) -> list[Event]:
    """Raises Refusal if the entry is not legal at this point."""
    if entry is None:
        match.next_hand()
        return []
    return match.play(entry if isinstance(entry, Move) else Bet(entry), match.turn or 0)


def replayed(seed: str, hands: Length, entries: Sequence[Entry] = ()) -> Match:
    """A new copy of the match. Its earlier hands are cached, as every reading needs them."""
    start = max((at for at, entry in enumerate(entries) if entry is None), default=0)
    if start:
        match = _after_a_hand(seed, hands, tuple(entries[:start])).copy_between_hands()
    else:
        match = Match.begin(load_table("vegas"), MOST_SEATS, seed, hands)
    for entry in entries[start:]:
        apply(match, entry)
    return match


_after_a_hand = lru_cache(maxsize=2)(replayed)


@dataclass
class FriendsMatch:
    """The latest match that was called."""

    seed: str  # which also names it
    invited: list[str]  # who have yet to answer, and are waited for until `due`
    members: list[Contestant]  # by seat, from the caller
    due: float | None  # the end of the call, a turn or a pause; None once all is over
    rivals: list[str] = field(default_factory=list)  # in the other seats
    is_begun: bool = False
    entries: list[Entry] = field(default_factory=list)
    watchers: list[Contestant] = field(default_factory=list)
    remarks: list[list[str]] = field(default_factory=list)  # the last few: who, and what
    is_recorded: bool = False
    hands: Length = HANDS
    also_told: list[str] = field(default_factory=list)  # who are waited for briefly, after those

    @cached_property
    def match(self) -> Match:
        return replayed(self.seed, self.hands, self.entries)

    @property
    def is_live(self) -> bool:
        return self.due is not None

    @property
    def awaits_recording(self) -> bool:
        return self.stage == "over" and not self.is_recorded

    @property
    def stage(self) -> Stage:
        if self.is_begun:
            return "playing" if self.is_live else "over"
        return "called" if self.is_live else "off"

    @property
    def is_deserted(self) -> bool:
        return not any(self._present())

    @property
    def unanswered(self) -> list[str]:
        return [*self.invited, *self.also_told]

    @property
    def in_the_match(self) -> list[str]:
        """Its players who have not left, while it is on."""
        return [each.profile for each in self.members if self.is_live and each.left_at is None]

    @property
    def names(self) -> list[str]:
        return [*(contestant.profile for contestant in self.members), *self.rivals]

    @property
    def seated_rivals(self) -> dict[int, Rival]:
        return {
            seat: all_rivals()[name] for seat, name in enumerate(self.rivals, len(self.members))
        }

    def find(self, profile: str) -> Contestant | None:
        return next((m for m in (*self.members, *self.watchers) if m.profile == profile), None)

    def seat_of(self, profile: str) -> int | None:
        return next((seat for seat, m in enumerate(self.members) if m.profile == profile), None)

    def places(self) -> dict[str, int]:
        places = self.match.places()
        return {contestant.profile: places[seat] for seat, contestant in enumerate(self.members)}

    # What a player can do. `run_clocks` must follow each of these.

    def arrive(self, profile: str, pipe: str) -> None:
        """Accept the call, take a seat again, or else watch."""
        self.decline(profile)
        if not (contestant := self.find(profile)):
            has_room = self.is_live and not self.is_begun and len(self.members) < MOST_SEATS
            (self.members if has_room else self.watchers).append(
                contestant := Contestant(profile, pipe)
            )
        contestant.pipe, contestant.left_at = pipe, None

    def is_news_to(self, profile: str) -> bool:
        """Whether it is an open call that does not name this player."""
        return self.stage == "called" and profile not in (*self.unanswered, *self.names)

    def decline(self, profile: str) -> None:
        self.invited = [name for name in self.invited if name != profile]
        self.also_told = [name for name in self.also_told if name != profile]

    def depart(self, contestant: Contestant, now: float) -> None:
        """A seat is kept only once the match has begun."""
        contestant.left_at = contestant.left_at or now
        if self.stage == "playing":
            contestant.missed_from = (
                contestant.missed_from or self.match.hand + self.match.hand_is_over
            )
        self.watchers = [each for each in self.watchers if each is not contestant]
        if not self.is_begun:
            self.members = [each for each in self.members if each is not contestant]

    def move(self, profile: str, entry: Entry, now: float) -> None:
        seat = self.seat_of(profile)
        if entry is None or seat is None or self.match.turn != seat:
            raise Refusal("It is not your turn")
        self._enter(entry, now)

    def rename(self, old: str, new: str) -> None:
        if contestant := self.find(old):
            contestant.profile = new
        self.invited = [new if name == old else name for name in self.invited]
        self.also_told = [new if name == old else name for name in self.also_told]
        self.remarks = [[new if who == old else who, what] for who, what in self.remarks]

    @property
    def is_only_watched(self) -> bool:
        """Whether everyone present is out of the match."""
        return self.stage == "playing" and all(each.left_at for each in self._still_in())

    def play_out(self, now: float) -> None:
        if not self.is_only_watched:
            raise Refusal("Somebody is still playing")
        while self.due is not None:
            self._take_step(now)

    def restart_clocks(self, now: float) -> None:
        if self.due is not None:
            self.due = max(self.due, now + (TURN_SECONDS if self.is_begun else CALL_SECONDS))

    # What happens by itself. Any player's game may find that it is due, and do it for all.

    def run_clocks(self, now: float, is_listening: Callable[[str], bool]) -> None:
        if self.due is None:
            return
        for contestant in list(self._present()):
            if not is_listening(contestant.pipe):
                self.depart(contestant, now)
        if not self.is_begun:
            self._mind_the_call(now)
        shown = 0
        while self.is_begun and self.due is not None and self._go_on(now):
            shown += 1
            if self.due is not None:
                self.due += _SHOWING_SECONDS * min(shown, 2 * MOST_SEATS)

    def next_due(self) -> float | None:
        """When something next happens by itself. A turn ends early if its player has gone."""
        if self.due is None or not self.is_begun:
            return self.due
        if self.is_deserted:
            departures = [contestant.left_at or 0 for contestant in self._still_in()]
            return max(departures) + ABANDON_SECONDS if departures else _AT_ONCE
        if (turn := self.match.turn) is None:
            return _AT_ONCE if self._all_are_ready() else self.due
        if turn >= len(self.members):  # a rival's
            return _AT_ONCE
        left_at = self.members[turn].left_at
        return self.due if left_at is None else min(self.due, left_at + GRACE_SECONDS)

    def is_overdue(self, now: float) -> bool:
        due = self.next_due()
        return self.awaits_recording or (due is not None and due <= now)

    def pipes(self) -> list[str]:
        return [contestant.pipe for contestant in self._present()]

    def outline(self) -> tuple[str, Stage]:
        return self.seed, self.stage

    def _all_are_ready(self) -> bool:
        """For the next hand. Knocked-out players are waited for only if nobody else is present."""
        here = [contestant for contestant in self.members if contestant.left_at is None]
        here = [contestant for contestant in self._still_in() if contestant in here] or here
        return bool(here) and all(contestant.ready_for > self.match.hand for contestant in here)

    def _present(self) -> Iterator[Contestant]:
        return (
            contestant
            for contestant in (*self.members, *self.watchers)
            if contestant.left_at is None
        )

    def _still_in(self) -> list[Contestant]:
        return [
            contestant
            for seat, contestant in enumerate(self.members)
            if seat in self.match.remaining
        ]

    def _mind_the_call(self, now: float) -> None:
        assert self.due is not None
        self.due = min(self.due, now + CALL_SECONDS)
        if len(self.members) > 1 and self.also_told and not self.invited:
            self.invited, self.also_told = self.also_told, []
            called_at = self.due - CALL_SECONDS
            self.due = min(self.due, max(called_at + BRIEF_CALL_SECONDS, now + LAST_CALL_SECONDS))
        if 0 < len(self.members) < MOST_SEATS and self.unanswered and now < self.due:
            return
        self.is_begun, self.due = len(self.members) > 1, None
        if self.is_begun:
            taken = {name.lower() for name in self.names}
            free = [name for name in all_rivals() if name.lower() not in taken]
            self.rivals = Random(self.seed).sample(free, MOST_SEATS - len(self.members))
            self.due = now + TURN_SECONDS

    def _go_on(self, now: float) -> bool:
        """Take the next step, if one is due."""
        self.due = min(self.due or now, now + 2 * TURN_SECONDS)  # the clock may have been set back
        if now < (self.next_due() or 0):
            return False
        self._take_step(now)
        return True

    def _take_step(self, now: float) -> None:
        match, turn = self.match, self.match.turn
        if turn is None:
            self._enter(None, now)
        elif rival := self.seated_rivals.get(turn):
            readings = [Reading()] * len(self.members)
            readings += [Reading(each.skill) for each in self.seated_rivals.values()]
            move = decide(rival, match.view(turn), readings)
            self._enter(move.cents if isinstance(move, Bet) else move, now)
        else:
            self.members[turn].left_at = self.members[turn].left_at or now - GRACE_SECONDS
            phase = match.view(turn).view.phase
            self._enter(LEAST_BET if phase == "bet" else _idle_move(phase), now)

    def _enter(self, entry: Entry, now: float) -> None:
        apply(self.match, entry)
        self.entries.append(entry)
        seconds = RESULT_SECONDS if self.match.hand_is_over else TURN_SECONDS
        self.due = None if self.match.is_over else now + seconds


def _idle_move(phase: str) -> Move:
    return Move.DECLINE if phase in QUESTIONS else Move.STAND
