"""One player's game in a match among friends, or one who watches it."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from termjack.engine.match import ONLOOKER, Match
from termjack.engine.moves import Bet, Move
from termjack.engine.view import View
from termjack.errors import Displaced, Refusal
from termjack.game.animation import Keyframe
from termjack.game.base import BaseSession
from termjack.game.betting import BettingSession
from termjack.game.company import Attendance, countdown, say_offer, seconds_until
from termjack.game.game import Game
from termjack.game.offers import Offer, onward
from termjack.game.scene import Clock, Graph, Note, TableScene
from termjack.game.table import Ask, Command, Say
from termjack.game.updates import Update, spoken
from termjack.modes.friends import status as words
from termjack.modes.friends import storage
from termjack.modes.friends.friends_match import FriendsMatch, replayed
from termjack.modes.friends.result import StandingsPage
from termjack.modes.friends.status import MatchStatus
from termjack.modes.match.rivals import Rival
from termjack.modes.match.table import (
    guide_for,
    hand_begun,
    match_scene,
    stack_histories,
    turn_taken,
    with_the_most_named,
)
from termjack.modes.match.turns import acted
from termjack.modes.match.words import ending, warning
from termjack.profile import friends
from termjack.store import paths, wakeup
from termjack.store.paths import shown_name

_REMARKS_KEPT = 5
_MOST_SHOWN = 40  # moves; one who is further behind is shown only how things now stand
_NOBODY_ELSE = "The match is off, since nobody else is in it."
_LOST = "The match's files are damaged or missing, so it is off. It counts for nobody."
_LAST_LOST = "The last match's files were damaged. If it was unfinished, it counts for nobody."
_REPLACED = "That match has ended, and another has been called since."


class Players(NamedTuple):
    match: Match
    names: list[str]
    rivals: dict[int, Rival]


class FriendsSession(BettingSession):
    """It plays the stored moves on a match of its own, and tells of each."""

    is_away = True

    def __init__(self, game: Game, enter: Callable[[], FriendsMatch], back_to: BaseSession) -> None:
        super().__init__(game)
        profile, self.has_left, self._back_to = game.profile, False, back_to
        damage = [Note(_LAST_LOST)] if storage.is_lost() else []
        friends_match = enter()
        self._why_off, self.guide = _NOBODY_ELSE, guide_for(friends_match.hands)
        self._friends_match, self._name = friends_match, profile.name
        self._attendance = Attendance(storage.VENUE, profile, "It waits")
        self.playing = Players(replayed(friends_match.seed, friends_match.hands), [], {})
        self.seen, self._read = self.playing.match.view(ONLOOKER), -1
        self.status = self._status_now()
        self.post(*damage, *self._follow(friends_match), *self._ending())
        self.status = self._status_now()

    def view(self) -> View:
        return self.seen.view

    @property
    def place(self) -> int | None:
        return self.playing.match.places().get(self.seen.you)

    @property
    def last_stake(self) -> int:
        return self.seen.last_stake

    def why_not(self, command: Command) -> str | None:
        stage, match = self.status.stage, self.playing.match
        if command in (Ask.HINT, Ask.CHART):
            return "A match among friends has no hints and no chart"
        if isinstance(command, Say):
            return None
        if stage != "playing":
            return "The match has yet to begin" if stage == "called" else "The match is over"
        if command is Ask.NEXT and self.seen.you != ONLOOKER:
            if not match.hand_is_over:
                return "Finish this hand first"
            return "The others are not ready yet" if self.status.is_ready else None
        if self.seen.you not in match.remaining:
            return "You are only watching"
        if self.seen.turn != self.seen.you:
            return "This hand is over" if match.hand_is_over else "It is not your turn"
        return super().why_not(command)

    def _why_not_move(self, move: Move | Bet) -> str | None:
        return self.playing.match.why_not(move, self.seen.you)

    def _obey(self, command: Command) -> list[Update]:
        hand = self.seen.hand

        def get_ready(friends_match: FriendsMatch, now: float) -> None:
            friends_match.members[self.seen.you].ready_for = hand + 1

        def say(friends_match: FriendsMatch, now: float) -> None:
            assert isinstance(command, Say)
            if friends_match.remarks[-1:] == [[self._name, command.remark]]:
                raise Refusal("You have just said that")
            friends_match.remarks = [
                *friends_match.remarks[1 - _REMARKS_KEPT :],
                [self._name, command.remark],
            ]

        if command is Ask.NEXT or isinstance(command, Say):
            return self._act(get_ready if command is Ask.NEXT else say)
        return super()._obey(command)

    def _move(self, move: Move | Bet) -> list[Update]:
        def play(friends_match: FriendsMatch, now: float) -> None:
            if len(friends_match.entries) != self._read:
                raise Refusal("That came too late: the match has moved on")
            friends_match.move(self._name, move.cents if isinstance(move, Bet) else move, now)

        return self._act(play)

    def touch(self) -> list[Update]:
        """After running out of time, any key takes the seat again."""
        with suppress(Refusal):
            return self._act(lambda *_: None) if self._name in self.status.away else []
        return []

    def news(self) -> list[Update]:
        """What the others have done. This also acts on any clock that has run out, for everyone."""
        updates, friends_match = super().news(), self._friends_match
        with suppress(Refusal):
            if friends_match.is_live and self._attendance.has_changed():
                updates += self._follow(storage.look())
            if self._attendance.must_act(self._friends_match):
                updates += self._follow(self._commit(None))
            updates += self._stop_waiting_for_the_gone()
        return updates + self._status_news()

    def _stop_waiting_for_the_gone(self) -> list[Update]:
        """One whose game has ended cannot answer a call."""
        called = self._friends_match
        if called.stage != "called" or not (gone := set(called.unanswered) - wakeup.owners()):
            return []

        def decline(friends_match: FriendsMatch, now: float) -> None:
            for name in gone:
                friends_match.decline(name)

        return self._follow(self._commit(decline))

    def timeout(self) -> float | None:
        return self._attendance.timeout(self._friends_match)

    def leave(self, for_good: bool) -> None:
        self.has_left = True

        def depart(friends_match: FriendsMatch | None, now: float) -> FriendsMatch | None:
            contestant = friends_match.find(self._name) if friends_match else None
            if friends_match and contestant and contestant.pipe == self.profile.pipe_name():
                friends_match.depart(contestant, now)
            return friends_match

        with suppress(Displaced, OSError, Refusal):
            if self._friends_match.is_live:
                storage.VENUE.transact(depart, self.profile.check_not_displaced)

    def _act(self, change: Callable[[FriendsMatch, float], None]) -> list[Update]:
        return self._follow(self._commit(change)) + self._status_news()

    def _commit(self, change: Callable[[FriendsMatch, float], None] | None) -> FriendsMatch | None:
        """A `change` comes from a key, and so counts as the player being present."""

        def apply(friends_match: FriendsMatch | None, now: float) -> FriendsMatch | None:
            if (
                change
                and friends_match
                and friends_match.seed == self._friends_match.seed
                and friends_match.is_live
            ):
                friends_match.arrive(self._name, self.profile.pipe_name())
                change(friends_match, now)
            return friends_match

        return self._attendance.commit(apply)

    def _follow(self, friends_match: FriendsMatch | None) -> list[Update]:
        """Catch up with a newer state of its file."""
        if not friends_match or friends_match.seed != self._friends_match.seed:
            self._call_off(_REPLACED if friends_match else _LOST)
            return []
        self._friends_match = friends_match
        if not friends_match.is_begun:
            return []
        seat = friends_match.seat_of(self._name)
        you = ONLOOKER if seat is None else seat
        self._take_names(you)
        updates = [] if self._can_show_each_move() else self._start_over(you)
        updates += self._play_the_unread(you)
        self.seen = self.playing.match.view(you)
        return updates

    def _call_off(self, why: str) -> None:
        """The match has gone from its file."""
        if self._friends_match.is_live:
            self._why_off = why
        self._friends_match.due, self._friends_match.is_recorded = None, True
        self._friends_match.is_begun = self.playing.match.is_over

    def _take_names(self, you: int) -> None:
        """Each time, since the host may rename a guest in mid-match."""
        seated = enumerate(self._friends_match.names)
        names = ["You" if at == you else shown_name(name) for at, name in seated]
        self.playing = self.playing._replace(names=names)

    def _can_show_each_move(self) -> bool:
        unread = len(self._friends_match.entries) - self._read
        return self._read >= 0 and 0 <= unread <= _MOST_SHOWN

    def _start_over(self, you: int) -> list[Update]:
        """From the first move of a new match, or else from the latest, with nothing shown."""
        stored = self._friends_match
        is_resumed = self._read >= 0 or len(stored.entries) > len(stored.rivals)
        self._read = len(stored.entries) if is_resumed else 0
        match = replayed(stored.seed, stored.hands, stored.entries[: self._read])
        self.playing = Players(match, self.playing.names, stored.seated_rivals)
        return hand_begun(self.playing, match.view(you), is_resumed and you != ONLOOKER)

    def _play_the_unread(self, you: int) -> list[Update]:
        match, entries, updates = self.playing.match, self._friends_match.entries, list[Update]()
        for entry in entries[self._read :]:
            if entry is None:
                match.next_hand()
                updates += hand_begun(self.playing, match.view(you))
            else:
                move = entry if isinstance(entry, Move) else Bet(entry)
                updates += turn_taken(self.playing, acted(match, move, match.turn or 0, you))
        self._read = len(entries)
        return updates

    def _status_now(self) -> MatchStatus:
        friends_match, turn, due = (
            self._friends_match,
            self.seen.turn,
            self._friends_match.next_due(),
        )
        people, own = (
            [contestant.profile for contestant in friends_match.members],
            friends_match.find(self._name),
        )
        waits_for = people[turn : turn + 1] if turn is not None else []
        return MatchStatus(
            stage=friends_match.stage,
            people=people,
            waits_for=waits_for if friends_match.is_begun else friends_match.unanswered,
            seconds=seconds_until(due),
            away=[
                contestant.profile
                for contestant in friends_match.members
                if contestant.left_at is not None
            ],
            remarks=friends_match.remarks,
            is_ready=own is not None and own.ready_for > self.seen.hand,
            is_paused=friends_match.is_live
            and friends_match.is_begun
            and friends_match.is_deserted,
            trouble=self._attendance.trouble,
        )

    def _status_news(self) -> list[Update]:
        told, self.status = self.status, self._status_now()
        ended = self._ending() if self.status.stage != told.stage else []
        return [*words.changes(told, self.status, self._name), *ended]

    def _ending(self) -> list[Update]:
        """Go back if the match is off, or tell of damage to the player's record."""
        if self.status.stage == "off":
            self._back_to.post(Note(self._why_off, "accent"))
            if self in self.game.sessions:
                self.game.close(self)
        if self.status.stage == "over" and self._name in self.status.people:
            self.profile.since_start.finish("match", self._friends_match.seed)
        if self.status.stage == "over" and (damage := friends.catch_up(paths.profile(self._name))):
            return [Note(damage)]
        return []

    # What it shows and offers

    def offers(self) -> list[Offer]:
        skip = Offer("skip", "k", "Skip to the result", self._skip, self._why_not_skip())
        way_on = self.next_hand_offer("Ready")
        if self.status.stage == "over":
            way_on = onward("result", "The result", self._show_result)
            way_on = way_on._replace(
                other_keys=["Enter", skip.key]
            )  # in case another player skipped first
        return [
            *with_the_most_named(super().offers()),
            way_on,
            skip._replace(at_once=not skip.refusal and self.seen.you not in self.seen.order),
            say_offer(lambda remark: self.do(Say(remark))),
            self.way_back("Leave", other_keys=["Esc"]),
            *self.menu_words,
        ]

    def _why_not_skip(self) -> str | None:
        return None if self._friends_match.is_only_watched else "Somebody is still playing"

    def _skip(self, _: str) -> list[Update]:
        self._act(lambda friends_match, now: friends_match.play_out(now))
        if self.status.stage != "over":
            return []
        self._back_to.post(spoken(ending(self.playing, self.seen)))
        self._show_result()
        return []

    def _show_result(self) -> None:
        playing, record = self.playing, friends.record_of(paths.profile(self._name))
        own = words.finish(self.place, record, self.status.people)
        first, *rest = own or [ending(playing, self.seen)]
        notes = [Note(first, "marked"), *map(Note, rest)]
        match = playing.match
        line = words.share_line(self._friends_match.names, match.places(), match.stacks())
        self.game.last_words["match"] = line
        graph = Graph(playing.names, stack_histories(match), self.seen.you, notes, [Note(line)])
        self._back_to.post(spoken("Type rematch to call another."))
        self.game.replace(self, StandingsPage(self.game, self.rules, graph, [*own, line]))

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        status, seen, you = self.status, self.seen, self._name
        is_your_turn = status.stage == "playing" and not status.is_paused and seen.turn == seen.you
        waiting, seconds = Note(words.waiting(status, you)), f"{status.seconds}\xa0s"
        if is_your_turn:
            waiting = Note(f"Your turn, {seconds} at most.", "quiet", optional=True)
        advice = [waiting, Note(warning(seen), "accent", optional=True)]
        away = [seat for seat, name in enumerate(status.people) if name in status.away]
        scene = match_scene(self.playing, seen, keyframe, self.tag, advice, away)

        headline, notes = scene.headline, list(scene.notes)
        if seen.turn is None and status.seconds is not None:
            notes.insert(1, Note(f"Next hand in {seconds}.", "quiet", optional=True))
        if interruption := words.interruption(status, you):
            headline, notes = interruption, []
        question = scene.question or words.waiting(status, you) or "Waiting for the next hand."
        if self._friends_match.is_only_watched and you not in status.away:
            question += " Type skip for the result."
        return scene._replace(
            question=question,
            headline=headline,
            notes=notes,
            feed=[words.remark(name, text, you) for name, text in status.remarks],
            clock=countdown(f"{status.seconds} s left", status.seconds)
            if is_your_turn
            else Clock(),
            shows_count=self.profile.settings.count,
        )
