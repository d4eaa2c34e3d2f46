"""One player's game at the shared table."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil

from termjack.engine import events
from termjack.engine.money import BUY_IN, DOLLAR, dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.steps import Step, steps
from termjack.engine.table import MOST_SEATS
from termjack.engine.view import View
from termjack.errors import Refusal, explain
from termjack.game.coaching.coach import Coach
from termjack.game.commands import Ask, Command, Count, Say, Sit
from termjack.game.playing_on import play_on, plays_on
from termjack.game.shared import settlement, storage
from termjack.game.shared.players import statuses
from termjack.game.shared.room import Guest, Room
from termjack.game.sitting import Sitting
from termjack.game.updates import (
    Moved,
    Notice,
    PaidMeanwhile,
    Seated,
    TableStatus,
    Update,
    milestones,
)
from termjack.store import wakeup
from termjack.store.paths import DEFAULT
from termjack.store.write_guard import Displaced

Change = Callable[[Room, Guest, float], None]

_RETRY_SECONDS = 1.0  # while the table cannot be written
_NOTICE_SECONDS = 60  # between words to the table that a player who only reads is still there
_NEW_RULES = "The host has changed the rules. Look them over, and then bet."
AS_TWO = "To play as two, start one with --profile NAME"
_TIMED_OUT = "Time ran out."


class Shared:
    def __init__(self, sitting: Sitting) -> None:
        """Sit down, or raise Refusal. `opening` then has the first updates."""
        if sitting.practice or not sitting.saving:
            raise Refusal("The shared table needs a game that is being saved")
        if sitting.save.table.is_open:
            raise Refusal("Finish this round first")
        self.sitting, self._name = sitting, sitting.profile_name
        self._coach = Coach(sitting)
        self._stalled = ""  # why the table cannot be written
        self._seen = b""
        self._notice = ""
        sitting.write()  # so that an older game refuses the save, and cannot play its bankroll too

        def arrive(room: Room, now: float) -> None:
            settlement.square(sitting, room, room.arrive(self._name, self._pipe, now))
            if not room.table.dealer:
                storage.follow_host(room)

        try:
            self._pipe = sitting.pipe_name()
            self._room, _ = storage.transact(arrive, sitting.check_not_displaced, self._pipe)
        except OSError as error:
            raise Refusal(f"The shared table cannot be opened: {explain(error)}") from None
        paid = settlement.collect(sitting, self._room)
        self._view = self._room.view(self._guest)
        self._company = self._company_now()
        resumed = self._room.in_round(self._guest)
        self.opening: list[Update] = [
            Seated(self._view, resumed=resumed),
            *map(PaidMeanwhile, paid),
            *self._notices(),
            self._company,
        ]
        if sitting.took_over and self._name == DEFAULT:
            self.opening.append(Notice(f"This has ended your other game. {AS_TWO}."))

    @property
    def _guest(self) -> Guest:
        guest = self._room.find(self._name)
        assert guest  # each reading that lacks them is followed by an arrival
        return guest

    @property
    def rules(self) -> Rules:
        return self._view.rules

    def view(self) -> View:
        return self._view

    def check_between_rounds(self) -> None:
        if self._view.phase != "bet":
            raise Refusal("Finish this round first")

    def do(self, command: Command) -> list[Update]:
        """Raises Refusal, and changes nothing, where the command cannot be obeyed."""
        match command:
            case Ask.HINT:
                self._room.check_in_round(self._guest)
                return self._coach.ask_hint(self._view)
            case Count(typed):
                return [self._coach.count_check.answer(typed, self._view)]
            case Ask.AGAIN if self.sitting.player.last_stake_cents:
                return self._bet(self.sitting.player.last_stake_cents)
            case Ask.ALL_IN:
                return self._bet(max(self._view.most_stake, self.rules.least_stake))
            case Bet(cents):
                return self._bet(cents)
            case Ask.TAKE_BACK:
                room = self._commit(_take_back)
                self._guest.bet = 0  # so that it is not taken for one that went astray
                return self._follow(room) + self._company_news()
            case Say(remark):
                return self._act(lambda room, guest, now: room.say(guest, remark, now))
            case Move.REBUY:
                return self._rebuy()
            case Move() if plays_on(self._view.phase, command):
                return play_on(self._view, command, self._move)
            case Move():
                return self._move(command)
            case Sit() | Ask():
                raise Refusal("There is no stake to repeat yet: type one")

    def touch(self) -> list[Update]:
        """Any key ends sitting out, and keeps the seat."""
        guest = self._guest
        if guest.presence == "here" and storage.now() - guest.active_at < _NOTICE_SECONDS:
            return []
        with suppress(Refusal):
            return self._act(lambda room, guest, now: None)
        return []

    def news(self) -> list[Update]:
        """What the others have done. Whatever is due is done for them too."""
        updates = self._coach.news()
        if (seen := storage.fingerprint()) != self._seen:
            self._seen = seen
            room = storage.room_in(seen)
            if room and self._is_at(room):
                updates += self._follow(room)
            else:  # the file is damaged, or has lost this player
                updates += self._mend()
        if self._needs_tidying():
            updates += self._mend()
        return updates + self._company_news()

    def patience(self) -> float | None:
        """The seconds until `news` is next worth asking for, short of the bell."""
        now, room = storage.now(), self._room
        if self._stalled:
            return _RETRY_SECONDS
        if (due := room.next_due()) is not None:  # each second, to count down and to miss the dead
            return (due - now) % 1 if due > now else 0
        seat_due = room.next_free_seat()
        return None if seat_due is None else max(0, seat_due - now)

    def await_coach(self, seconds: float) -> None:
        self._coach.wait(seconds)

    def count_verdicts(self, seconds: float) -> None:
        self._coach.wait(seconds, luck=True)
        self._coach.count()

    def get_up(self) -> None:
        """To play elsewhere, which needs the bankroll to be free."""

        def depart(room: Room, guest: Guest, now: float) -> None:
            if room.in_round(guest):
                raise Refusal("Finish this round first")
            room.depart(guest, for_good=True)

        settlement.collect(self.sitting, self._commit(depart))

    def leave(self, for_good: bool) -> bool:
        """As the game ends. Returns whether a hand was left on the table."""

        def depart(room: Room, now: float) -> bool:
            guest = room.find(self._name)
            if not guest or guest.bell != self._pipe:
                return False
            settlement.square(self.sitting, room, guest)
            room.depart(guest, for_good)
            return room.in_round(guest)

        with suppress(Displaced, OSError, Refusal):
            self._room, in_round = storage.transact(depart, self.sitting.check_not_displaced)
            settlement.collect(self.sitting, self._room)
            return in_round
        return self._view.phase != "bet" or bool(self._company.you.bet)

    def _bet(self, cents: int) -> list[Update]:
        if not self.sitting.saving:
            raise Refusal("No bet is taken here while your game is not being saved")

        def bet(room: Room, guest: Guest, now: float) -> None:
            storage.follow_host(room)
            if room.table.rules == self.rules:  # nobody bets on rules that they have not seen
                room.bet(guest, cents)

        updates = self._act(bet)
        self.sitting.player.last_stake_cents = cents
        return updates

    def _move(self, move: Move) -> list[Update]:
        turn, views = self._guest.turn, list[View]()

        def play(room: Room, guest: Guest, now: float) -> None:
            if guest.turn != turn:
                raise Refusal("That came too late: the table has moved on")
            views.append(room.view(guest))
            room.move(guest, move, now)

        room = self._commit(play)
        self._coach.watch(views[-1], move, ended=None)
        return self._follow(room, move) + self._company_news()

    def _rebuy(self) -> list[Update]:
        save, before = self.sitting.save, self._view
        if not before.broke or save.seat.bankroll >= DOLLAR or not self.sitting.saving:
            raise Refusal("A rebuy needs a bankroll under $1")
        with self.sitting.changing():
            save.seat.bankroll += BUY_IN
            if entry := save.account_for("rebuy", self.rules.name):
                self.sitting.note(entry)
        updates = self._act(lambda room, guest, now: None)
        rebought = Step(events.Rebought(before.seat, BUY_IN), self._view)
        return [*updates, Moved(move=Move.REBUY, before=before, steps=[rebought], view=self._view)]

    def _act(self, change: Change) -> list[Update]:
        return self._follow(self._commit(change)) + self._company_news()

    def _commit(self, change: Change | None) -> Room:
        """With a change, the player has pressed a key."""

        def apply(room: Room, now: float) -> None:
            guest = room.find(self._name)
            if self._stalled:  # nobody could move meanwhile, so nobody's time was running
                room.restart_clocks()
            if not guest or not self._is_at(room):
                guest = room.arrive(self._name, self._pipe, now)
            settlement.square(self.sitting, room, guest)
            if change:
                room.touch(guest, now)
                room.mind_seats(now)
                change(room, guest, now)

        try:
            room, _ = storage.transact(
                apply, self.sitting.check_not_displaced, self.sitting.pipe_name()
            )
        except OSError as error:
            cause = f"The shared table cannot be written: {explain(error)}"
            self._stalled = f"{cause}. It waits, and no stake is lost"
            raise Refusal(self._stalled) from None
        self._stalled = ""
        return room

    def _is_at(self, room: Room) -> bool:
        guest = room.find(self._name)
        return guest is not None and guest.bell == self._pipe and guest.is_live

    def _needs_tidying(self) -> bool:
        room, now = self._room, storage.now()
        clock = room.next_due()
        if self._stalled or any(due and due <= now for due in (clock, room.next_free_seat())):
            return True
        live = [guest for guest in room.guests if guest.is_live]
        return clock is not None and not all(wakeup.is_listening(guest.bell) for guest in live)

    def _mend(self) -> list[Update]:
        with suppress(Refusal):
            return self._follow(self._commit(None))
        return []

    def _follow(self, room: Room, move: Move | None = None) -> list[Update]:
        """Catch up with a newer state of the table. Money is saved before its result is shown."""
        was, feats = self._guest, set(self.sitting.player.story.feats)
        if room.name != self._room.name:
            room.notice = storage.LOST
        earlier, self._room, before = self._room, room, self._view
        paid = settlement.collect(self.sitting, room)
        self._view = view = room.view(self._guest)
        updates: list[Update] = [PaidMeanwhile(e) for e in paid if e.shared_round != room.round]
        moved = _read_on(earlier, room, before, view)
        if move or moved.steps:
            updates.append(moved._replace(move=move or moved.move))
        if moved.steps or not view.deciding:
            self._coach.forget_hint()
        if paid and view.phase == "bet" and view.hands:
            self._coach.watch(before, None, ended=view)
            updates += self._coach.check_count(view)
        if paid:
            updates += milestones(self.sitting.player.story, feats, view)
        if self._guest.timed_out and not was.timed_out:
            updates.append(Notice(_TIMED_OUT))
        if view.rules != before.rules:
            updates.append(Notice(_NEW_RULES))
        if was.bet and not (self._guest.bet or paid or room.in_round(self._guest)):
            updates.append(Notice(f"Your bet of {dollars(was.bet)} was withdrawn. Bet again."))
        return updates + self._notices()

    def _notices(self) -> list[Update]:
        told, self._notice = self._notice, self._room.notice
        return [Notice(self._notice)] if self._notice not in ("", told) else []

    def _company_now(self) -> TableStatus:
        room, guest, now = self._room, self._guest, storage.now()
        everyone = statuses(room)
        due = guest.decide_by if room.is_deciding(guest) else room.deal_at
        return TableStatus(
            view=self._view,
            you=next(player for player in everyone if player.name == self._name),
            others=[player for player in everyone if player.name != self._name],
            seconds=None if due is None or self._stalled else max(0, ceil(due - now)),
            trouble=self._stalled,
        )

    def _company_news(self) -> list[Update]:
        told, self._company = self._company, self._company_now()
        return [self._company] if self._company != told else []


def _read_on(earlier: Room, room: Room, before: View, view: View) -> Moved:
    """The events since an earlier reading. The others' cards get no steps of their own."""
    new_round = (room.name, room.round) != (earlier.name, earlier.round)
    unread = room.table.events[0 if new_round else len(earlier.table.events) :]
    start = before
    if new_round:  # seats may have changed hands meanwhile
        seat = view.seat if view.hands else MOST_SEATS
        start = view._replace(seat=seat, unseen=before.unseen)
    own = [s for s in steps(start, unread) if getattr(s.event, "seat", start.seat) == start.seat]
    return Moved(Bet(view.stake) if new_round else None, before, own, view)


def _take_back(room: Room, guest: Guest, now: float) -> None:
    if not guest.bet:
        raise Refusal(
            "That bet has been dealt" if room.in_round(guest) else "There is no bet to take back"
        )
    guest.bet = 0
