"""One player's game at the shared table."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil

from termjack.engine import events
from termjack.engine.money import BUY_IN, DOLLAR, dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import Moved, Step, steps
from termjack.engine.table import MOST_SEATS
from termjack.engine.view import View
from termjack.errors import Displaced, Refusal, explain
from termjack.game import company
from termjack.game.animation import Keyframe
from termjack.game.bankroll import BankrollSession
from termjack.game.base import Guide
from termjack.game.betting import FINISH_FIRST
from termjack.game.browsing import TextPage
from termjack.game.company import MATCH_KEY, SAY_KEY, Attendance, say_offer
from termjack.game.game import Game
from termjack.game.offers import BACK, Offer, Rank
from termjack.game.scene import Note, TableScene
from termjack.game.session import soonest
from termjack.game.table import Ask, Command, Say
from termjack.game.updates import Seated, Update, spoken
from termjack.modes.friends.inbox import in_the_match
from termjack.modes.shared import settlement, storage
from termjack.modes.shared import status as words
from termjack.modes.shared.calls import calls_of
from termjack.modes.shared.players import statuses, who
from termjack.modes.shared.room import BET_SECONDS, MOVE_SECONDS, NO_SEAT, Room, SeatedPlayer
from termjack.modes.shared.status import TableStatus
from termjack.modes.shared.table import in_company
from termjack.store.paths import AS_TWO, DEFAULT
from termjack.text import spoken as aloud

Change = Callable[[Room, SeatedPlayer, float], None]

_NOTICE_SECONDS = 60  # the most often that a key press alone is written to the table's file
_NEW_RULES = "The host has changed the rules. Look them over, and then bet."
_DEALT = "That bet has been dealt"
_TIMED_OUT = "Time ran out."
_GUIDE = Guide(
    "In company",
    f"The deal comes {BET_SECONDS} seconds after the first bet at the latest, and each decision "
    f"has {MOVE_SECONDS} seconds. Press {SAY_KEY} to say something, or o to take back a bet that "
    f"is waiting. {MATCH_KEY} calls a match, or joins or watches one.",
)


def start(game: Game, _: str) -> None:
    """For a player who is there already, describe the table."""
    if isinstance(shared := game.table, Shared):
        shared.post(spoken(*shared.look_round()))
    else:
        game.table.get_up()
        shared = Shared(game)
    game.sit(shared)


def rematch(game: Game, _: str) -> None:
    """A player who is alone can call one without sitting down at the shared table."""
    calls_of(game).enter(is_rematch=True)


def who_page(game: Game, _: str) -> TextPage:
    return TextPage(game, "Who", lambda width: words.roll(who(), in_the_match()))


class Shared(BankrollSession):
    """Holds the latest reading of the table, and changes the table through transactions."""

    guide = _GUIDE

    def __init__(self, game: Game) -> None:
        """Sit down, or raise Refusal."""
        super().__init__(game)
        profile, self.calls = game.profile, calls_of(game)
        if not profile.saving:
            raise Refusal("The shared table needs a game that is being saved")
        self._name = profile.name
        self._attendance = Attendance(storage.VENUE, profile, "It waits, and no stake is lost")
        self._notice, self._is_arrival = "", True
        profile.write()  # so that an older game refuses the save, and cannot play its bankroll too

        def arrive(room: Room, now: float) -> None:
            settlement.reconcile(profile, room, room.arrive(self._name, self._pipe, now))
            if not room.table.dealer:
                storage.follow_host(room)

        try:
            self._pipe = profile.pipe_name()
            room = storage.VENUE.transact(
                storage.in_place(arrive), profile.check_not_displaced, self._pipe
            )
        except OSError as error:
            raise Refusal(f"The shared table cannot be opened: {explain(error)}") from None
        assert room
        self._room = room
        paid = settlement.collect(profile, self._room)
        self._view = self._room.view(self._you)
        self._first_news = self._room.feed[-1].number if self._room.feed else 0
        self.status = self._status_now()
        resumed = self._room.in_round(self._you)
        self._waiting_news = [
            *([Note(profile.notice)] if profile.notice else []),
            Seated(self._view, resumed=resumed),
            *map(settlement.paid_meanwhile, paid),
            *self._notices(),
            words.arrival(self.status),
        ]
        if profile.took_over and self._name == DEFAULT:
            self._waiting_news.append(Note(f"This has ended your other game. {AS_TWO}."))

    @property
    def _you(self) -> SeatedPlayer:
        player = self._room.find(self._name)
        assert player  # a player who is missing from the file is added again at once
        return player

    def view(self) -> View:
        return self._view

    def why_not(self, command: Command) -> str | None:
        player, in_round = self._you, self._view.phase != "bet"
        match command:
            case Ask.BET | Ask.AGAIN | Ask.ALL_IN if player.seat is None:
                return NO_SEAT
            case Ask.TAKE_BACK if not player.bet:
                return _DEALT if in_round else "There is no bet to take back"
            case Ask.TAKE_BACK:
                return None
        return super().why_not(command)

    def why_busy(self) -> str | None:
        if self._view.phase != "bet":
            return FINISH_FIRST
        return "Your bet is in; take it back first" if self._you.bet else None

    def step_away(self) -> None:
        self.game.check_not_busy()
        self._commit(_sit_out)
        self._you.presence = "out"  # so that the next key counts, even before any news

    def get_up(self) -> None:
        super().get_up()
        settlement.collect(self.profile, self._commit(_get_up))

    def _why_not_move(self, move: Move | Bet) -> str | None:
        if isinstance(move, Bet) and not self.profile.saving:
            return "No bet is taken here while your game is not being saved"
        if move is not Move.REBUY:
            return self._room.why_not(self._you, move)
        may = self._view.broke and self.profile.save.seat.bankroll < DOLLAR and self.profile.saving
        return None if may else "A rebuy needs a bankroll under $1"

    def do(self, command: Command) -> list[Update]:
        """A bet is judged in its transaction, which may first find new rules or a free seat."""
        if command is Ask.ALL_IN or (command is Ask.AGAIN and self.last_stake):
            command = self._as_bet(command)
        if isinstance(command, Bet) and self.profile.saving:
            self._coach.count_check.skip()
            return self._bet(command.cents)
        return super().do(command)

    def _obey(self, command: Command) -> list[Update]:
        match command:
            case Ask.TAKE_BACK:
                room = self._commit(_take_back)
                self._you.bet = 0  # so that `_follow` does not report it as withdrawn
                return self._follow(room) + self._status_news()
            case Say(remark):
                return self._act(lambda room, player, now: room.say(player, remark, now))
        return super()._obey(command)

    def touch(self) -> list[Update]:
        """Any key ends sitting out, and keeps the seat."""
        player = self._you
        if player.presence == "here" and company.now() - player.active_at < _NOTICE_SECONDS:
            return []
        with suppress(Refusal):
            return self._act(lambda *_: None)
        return []

    def news(self) -> list[Update]:
        """What the others have done. This also acts on any clock that has run out, for everyone."""
        updates = super().news()
        if self._attendance.has_changed():
            updates += self._read_again()
        if self._attendance.must_act(self._room):
            updates += self._mend()
        updates += self._status_news()
        if self._is_arrival:
            self._is_arrival = False
            self.calls.sit_down()
        return updates

    def _read_again(self) -> list[Update]:
        with suppress(OSError):
            room, damaged = storage.VENUE.find()
            if room and not damaged and self._is_at(room):
                return self._follow(room)
        return self._mend()

    def timeout(self) -> float | None:
        timeout, seat_due = self._attendance.timeout(self._room), self._room.next_free_seat()
        if timeout is None and seat_due:
            timeout = max(0, seat_due - company.now())
        return soonest(timeout, super().timeout())

    def offers(self) -> list[Offer]:
        alone = self.game.offer("alone")._replace(word=BACK, other_words=["leave"])
        offers = [
            *self.calls.table_offers(self.why_busy()),
            say_offer(lambda remark: self.do(Say(remark))),
            alone._replace(about="play alone again"),
            *super().offers(),
        ]
        if self._you.seat is None:  # another table is then the thing to do
            return [o._replace(rank=Rank.MAIN) if o.key == "t" else o for o in offers]
        return offers

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        scene = in_company(super().scene(keyframe), self.status, self.calls.call, keyframe)
        return scene._replace(spoken=lambda width: self.look_round())

    def look_round(self) -> list[str]:
        return [
            *aloud.table(self._view),
            *words.others_hands(self.status),
            *filter(None, [words.standings(self.status)]),
            *words.roll(who(), in_the_match()),
        ]

    def leave(self, for_good: bool) -> None:
        """A hand stays on the table, and a bet that waits is withdrawn."""

        def depart(room: Room, now: float) -> None:
            player = room.find(self._name)
            if player and player.bell == self._pipe:
                settlement.reconcile(self.profile, room, player)
                room.depart(player, for_good)

        with suppress(Displaced, OSError, Refusal):
            room = storage.transact(depart, self.profile.check_not_displaced)
            settlement.collect(self.profile, room)

    def _move(self, move: Move | Bet) -> list[Update]:
        assert isinstance(move, Move)  # `do` takes the bets
        return self._rebuy() if move is Move.REBUY else self._play(move)

    def _bet(self, cents: int) -> list[Update]:
        def bet(room: Room, player: SeatedPlayer, now: float) -> None:
            storage.follow_host(room)
            if room.table.rules == self._view.rules:  # nobody bets on rules that they have not seen
                room.bet(player, cents)

        updates = self._act(bet)
        self.profile.player.last_stake_cents = cents
        return updates

    def _play(self, move: Move) -> list[Update]:
        turn, views = self._you.turn, list[View]()

        def play(room: Room, player: SeatedPlayer, now: float) -> None:
            if player.turn != turn:
                raise Refusal("That came too late: the table has moved on")
            views.append(room.view(player))
            room.move(player, move, now)

        room = self._commit(play)
        self._coach.watch(views[-1], move, ended=None)
        return self._follow(room, move) + self._status_news()

    def _rebuy(self) -> list[Update]:
        save, before = self.profile.save, self._view
        with self.profile.changing():
            save.seat.bankroll += BUY_IN
            if entry := save.account_for("rebuy", before.rules.name):
                self.profile.since_start.add(entry)
        updates = self._act(lambda *_: None)
        rebought = Step(events.Rebought(before.seat, BUY_IN), self._view)
        return [*updates, Moved(move=Move.REBUY, before=before, steps=[rebought], view=self._view)]

    def _act(self, change: Change) -> list[Update]:
        return self._follow(self._commit(change)) + self._status_news()

    def _commit(self, change: Change | None) -> Room:
        """A `change` comes from a key, and so counts as the player being present."""

        def apply(room: Room, now: float) -> None:
            player = room.find(self._name)
            if not player or not self._is_at(room):
                player = room.arrive(self._name, self._pipe, now)
            settlement.reconcile(self.profile, room, player)
            if change:
                room.touch(player, now)
                room.mind_seats(now)
                change(room, player, now)

        room = self._attendance.commit(storage.in_place(apply))
        assert room
        return room

    def _is_at(self, room: Room) -> bool:
        player = room.find(self._name)
        return player is not None and player.bell == self._pipe and player.is_live

    def _mend(self) -> list[Update]:
        with suppress(Refusal):
            return self._follow(self._commit(None))
        return []

    def _follow(self, room: Room, move: Move | None = None) -> list[Update]:
        """Catch up with a newer state of the table. Money is saved before its result is shown."""
        was, feats = self._you, set(self.profile.player.feat_record.feats)
        if room.name != self._room.name:
            room.notice = storage.LOST
        earlier, self._room, before = self._room, room, self._view
        paid = settlement.collect(self.profile, room)
        self._view = view = room.view(self._you)
        unseen = [entry for entry in paid if entry.shared_round != room.round]
        updates: list[Update] = list(map(settlement.paid_meanwhile, unseen))
        moved = _read_on(earlier, room, before, view)
        if move or moved.steps:
            updates.append(moved._replace(move=move or moved.move))
        if moved.steps or not view.deciding:
            self._coach.forget_hint()
        if paid and view.phase == "bet" and view.hands:
            self._coach.watch(before, None, ended=view)
        if paid:
            updates += self._milestones(feats, view)
        if self._you.timed_out and not was.timed_out:
            updates.append(Note(_TIMED_OUT))
        if view.rules != before.rules:
            updates.append(Note(_NEW_RULES))
        if was.bet and not (self._you.bet or paid or room.in_round(self._you)):
            updates.append(Note(f"Your bet of {dollars(was.bet)} was withdrawn. Bet again."))
        return updates + self._notices()

    def _notices(self) -> list[Update]:
        told, self._notice = self._notice, self._room.notice
        return [Note(self._notice)] if self._notice not in ("", told) else []

    def _status_now(self) -> TableStatus:
        room, player, now = self._room, self._you, company.now()
        everyone = statuses(room)
        own = player.decide_by if room.is_deciding(player) else room.deal_at
        clocks = [due for each in room.waits_for() if (due := each.decide_by or room.deal_at)]
        return TableStatus(
            view=self._view,
            you=next(player for player in everyone if player.name == self._name),
            others=[player for player in everyone if player.name != self._name],
            seconds=None if own is None or self._attendance.trouble else max(0, ceil(own - now)),
            waits_for=[each.profile for each in room.waits_for() if each is not player],
            wait=max(0, ceil(max(clocks) - now))
            if clocks and not self._attendance.trouble
            else None,
            feed=[each for each in room.feed if each.number >= self._first_news],
            trouble=self._attendance.trouble,
        )

    def _status_news(self) -> list[Update]:
        told, self.status = self.status, self._status_now()
        if self.status == told:
            return []
        call = self.calls.look()
        return words.changes(told, self.status, call.in_the_match if call else [])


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


# Each of these checks again, since the table may have moved on from the last reading.


def _take_back(room: Room, player: SeatedPlayer, now: float) -> None:
    if room.in_round(player):
        raise Refusal(_DEALT)
    player.bet = 0


def _sit_out(room: Room, player: SeatedPlayer, now: float) -> None:
    if room.in_round(player):
        raise Refusal(FINISH_FIRST)
    player.presence = "out"


def _get_up(room: Room, player: SeatedPlayer, now: float) -> None:
    _sit_out(room, player, now)
    room.depart(player, for_good=True)
