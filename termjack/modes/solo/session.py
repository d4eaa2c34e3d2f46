"""Playing alone, for the bankroll."""

from contextlib import suppress

from termjack.engine import events
from termjack.engine.money import BUY_IN, dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.steps import Moved, watched
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.animation import Keyframe
from termjack.game.bankroll import BankrollSession
from termjack.game.game import Game
from termjack.game.scene import Note, TableScene
from termjack.game.updates import Seated, Update
from termjack.modes.daily.streaks import greeting, lost_streak
from termjack.modes.match.progress import tour_offer
from termjack.modes.shared import settlement
from termjack.modes.solo import table_list
from termjack.modes.solo.company import Company
from termjack.profile.feats import FEATS
from termjack.profile.ledger import Entry, played
from termjack.profile.recovery import fresh_seed
from termjack.profile.tour import STOPS
from termjack.profile.tries import DAILY
from termjack.store.tables.loading import load_table

_ROUNDS_BEFORE_THE_TOUR = 15  # in one sitting
_FIRST_START = [
    Note("Cards look broken? Press Tab, e, a.", "quiet", optional=True, typed=""),
    Note(
        "New to blackjack? Tab, l, l is a lesson.",
        "quiet",
        optional=True,
        typed="New to blackjack? Type lesson to learn it in two minutes.",
    ),
]


def start(game: Game, _: str) -> None:
    sit_alone(game)


def sit_alone(game: Game, rules: Rules | None = None) -> None:
    """At these rules, or else at the last ones."""
    game.table.get_up()
    game.sit(solo := game.table if isinstance(game.table, Solo) else Solo(game))
    if rules:
        solo.change_table(rules)
    else:
        solo.arrive(solo.rules if game.is_new else None)  # a newcomer has now chosen


class Solo(BankrollSession):
    """The player's own table, which lives in the save."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._save, self._player = self.profile.save, self.profile.player
        self._company = Company(self.profile)
        self._viewed: tuple[object, View] | None = None

    @property
    def rules(self) -> Rules:
        return self._save.table.rules

    def view(self) -> View:
        """It is kept until the table changes, since the scene and every offer ask for it."""
        if not self._viewed or self._viewed[0] != self._state():
            self._viewed = self._state(), self._save.table.view()
        return self._viewed[1]

    def _state(self) -> object:
        table, shoe = self._save.table, self._save.table.shoe
        bankroll = self._save.seat.bankroll
        return table.rules, shoe.seed, shoe.shuffles, len(shoe.cards), table.events, bankroll

    def arrive(self, rules: Rules | None = None, wants_company: bool = False) -> None:
        """Sit down at these rules, or at the last ones. An open round is finished first."""
        table, welcome = self._save.table, self._greeting()
        opening: list[Update] = [Note(self.profile.notice)] if self.profile.notice else []
        opening += map(settlement.paid_meanwhile, settlement.collect_at_start(self.profile))
        if table.is_open:
            self._player.presence = "seated"
            self.profile.write()
            if wants_company or (rules and rules != table.rules):
                opening.append(Note(f"This round at {table.rules.title} must be finished first."))
        elif rules and not self.profile.practice:
            self._sit(rules)
        elif self._player.presence == "left":
            self._sit(table_list.as_it_now_is(self.rules))
        else:  # after a dropped connection the player never got up, so the shoe stays
            self.profile.write()
        if self.view().broke:
            self._move(Move.REBUY)
            opening.append(Note(f"You were broke, so here is a rebuy of {dollars(BUY_IN)}."))
        view = self.view()
        result_waits = bool(view.hands) and not self._player.just_rebought
        opening.append(Seated(view, resumed=view.deciding or result_waits))
        self._waiting_news = opening if view.deciding else opening + welcome

    def _greeting(self) -> list[Update]:
        if self.profile.practice:
            return []
        if self._player.presence == "new":
            return [*_FIRST_START]
        with suppress(OSError, Refusal):  # the daily itself will say what is wrong
            lost = "" if self._save.table.is_open else lost_streak(self.profile)
            today = greeting(self.profile.results(DAILY))
            return [Note(lost), today] if lost else [today]
        return []

    def change_table(self, rules: Rules) -> None:
        is_news = (
            rules != self.rules or not self.game.is_new
        )  # a newcomer was told of this table on arriving
        self._sit(rules)
        if is_news:
            self.post(Seated(self.view()))

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        scene = super().scene(keyframe)
        company = [] if self._save.table.is_open else [self._company.note()]
        return scene._replace(notes=[*scene.notes, *company])

    def _leaves(self, move: Move | Bet) -> bool:
        return move == Bet(0) and self.rules.zero_bet_leaves and not self._save.table.is_open

    def _why_not_move(self, move: Move | Bet) -> str | None:
        return None if self._leaves(move) else self._save.table.why_not(move)

    def news(self) -> list[Update]:
        hears = not (self._save.table.is_open or self.profile.practice)
        return super().news() + (self._company.news() if hears else [])

    def _sit(self, rules: Rules) -> None:
        """Sit down with a fresh shuffle."""
        seed = fresh_seed()
        if self.profile.practice:
            seed = f"{self.profile.practice_seed}/{self.profile.since_start.career.entries}"
        with self.profile.changing():
            self._save.table = Table.fresh(rules, self._save.seat.bankroll, seed)
            self._player.presence = "seated"

    def _move(self, move: Move | Bet) -> list[Update]:
        if self._leaves(move):
            self.game.sessions.clear()
            return []
        if isinstance(move, Bet) and not self.profile.practice:
            self._check_bankroll_is_free()
        if isinstance(move, Bet) and self.rules.built_in:
            usual = load_table(self.rules.name)
            if self.rules != usual:  # the save's copy is out of date, or was edited
                self._sit(usual)
        feats = set(self._player.feat_record.feats)
        with self.profile.changing():
            moved = watched(self._save.table, move)
            if isinstance(move, Bet):
                self._player.last_stake_cents, self._player.presence = move.cents, "seated"
            if entry := self._enter(moved):
                self.profile.since_start.add(entry)
        self._viewed = self._state(), moved.view
        ended = moved.view if moved.had(events.Settled) else None
        self._coach.watch(moved.before, move if isinstance(move, Move) else None, ended)
        known = FEATS if self.profile.practice else feats  # a practice game earns none
        if not ended:
            return [moved]
        tour = [tour_offer(self._player.tour)] if self._is_time_to_offer_the_tour() else []
        return [moved, *self._milestones(known, ended), *tour]

    def _is_time_to_offer_the_tour(self) -> bool:
        is_due = self.profile.since_start.career.overall.rounds == _ROUNDS_BEFORE_THE_TOUR
        return is_due and not self.profile.practice and self._player.tour.trophies < STOPS

    def _check_bankroll_is_free(self) -> None:
        if settlement.has_hand(self.profile.name):
            raise Refusal("Your hand at the shared table must be finished first")

    def _enter(self, moved: Moved) -> Entry | None:
        """Put any change to the player's worth in the ledger."""
        if moved.had(events.Settled):
            number = self._player.career.entries + 1
            return self._save.record(played(number, self._save.table, moved.steps))
        return self._save.account_for("rebuy") if moved.had(events.Rebought) else None
