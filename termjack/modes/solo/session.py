"""Playing alone, for the bankroll."""

from contextlib import suppress

from termjack.engine import events
from termjack.engine.money import BUY_IN, dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.seat import Phase
from termjack.engine.steps import Moved, watched
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.coaching.coach import Coach
from termjack.game.old_betting import BettingSession
from termjack.game.old_updates import Elsewhere, PaidMeanwhile, Update, milestones
from termjack.game.scene import Note
from termjack.game.updates import Seated, Signal
from termjack.modes.daily.streaks import greeting, lost_streak
from termjack.modes.shared import settlement
from termjack.modes.shared.players import others_there
from termjack.modes.solo import table_list
from termjack.profile.choices import STOPS
from termjack.profile.feats import FEATS
from termjack.profile.ledger import Entry, played
from termjack.profile.open_profile import OpenProfile
from termjack.profile.recovery import fresh_seed
from termjack.store.shared_file import TABLE
from termjack.store.tables.loading import load_table

_SPELL = 15  # rounds in one sitting


class Solo(BettingSession):
    """The player's own table, which lives in the save."""

    def __init__(self, profile: OpenProfile, coach: Coach) -> None:
        super().__init__(profile, coach)
        self._save, self._player = profile.save, profile.player
        self._elsewhere, self._looked_at = Elsewhere(()), b""

    @property
    def rules(self) -> Rules:
        return self._save.table.rules

    @property
    def _phase(self) -> Phase:
        """Without making a view, which each of the offers would pay for."""
        return self._save.seat.round.phase

    def view(self) -> View:
        return self._save.table.view()

    def arrive(self, rules: Rules | None = None, wants_company: bool = False) -> None:
        """Sit down at these rules, or at the last ones. An open round is finished first."""
        table, welcome = self._save.table, self._greeting()
        opening: list[Update] = [Note(self.profile.notice)] if self.profile.notice else []
        opening += map(PaidMeanwhile, settlement.collect_at_start(self.profile))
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
            return [Signal.FIRST_START]
        with suppress(OSError, Refusal):  # the daily itself will say what is wrong
            lost = "" if self._save.table.is_open else lost_streak(self.profile)
            today = greeting(self.profile.results())
            return [Note(lost), today] if lost else [today]
        return []

    def stay(self) -> None:
        """Take the default table as a first choice."""
        self._sit(self.rules)

    def change_table(self, rules: Rules) -> None:
        self._sit(rules)
        self._waiting_news.append(Seated(self.view()))

    def leave(self, for_good: bool) -> None:
        self._elsewhere, self._looked_at = Elsewhere(()), b""

    def _leaves(self, move: Move | Bet) -> bool:
        return move == Bet(0) and self.rules.zero_bet_leaves and not self._save.table.is_open

    def _why_not_move(self, move: Move | Bet) -> str | None:
        return None if self._leaves(move) else self._save.table.why_not(move)

    def news(self) -> list[Update]:
        return super().news() + self._news_of_company()

    def _news_of_company(self) -> list[Update]:
        if self.profile.practice or self._save.table.is_open:
            return []
        seen, self._looked_at = self._looked_at, TABLE.fingerprint()
        if seen == self._looked_at and not self._elsewhere.names:
            return []
        told, self._elsewhere = self._elsewhere, Elsewhere(others_there(self.profile))
        return [self._elsewhere] if self._elsewhere != told else []

    def _sit(self, rules: Rules) -> None:
        """Sit down with a fresh shuffle."""
        seed = fresh_seed()
        if self.profile.practice:
            seed = f"{self.profile.practice_seed}/{self.profile.sitting.career.entries}"
        with self.profile.changing():
            self._save.table = Table.fresh(rules, self._save.seat.bankroll, seed)
            self._player.presence = "seated"

    def _move(self, move: Move | Bet) -> list[Update]:
        if self._leaves(move):
            return [Signal.LEAVING]
        if isinstance(move, Bet) and not self.profile.practice:
            self._check_bankroll_is_free()
        if isinstance(move, Bet) and self.rules.built_in:
            usual = load_table(self.rules.name)
            if self.rules != usual:  # the save's copy is out of date, or was edited
                self._sit(usual)
        feats = set(self._player.story.feats)
        with self.profile.changing():
            moved = watched(self._save.table, move)
            if isinstance(move, Bet):
                self._player.last_stake_cents = move.cents
            if entry := self._enter(moved):
                self.profile.sitting.add(entry)
        ended = moved.view if moved.had(events.Settled) else None
        self._coach.watch(moved.before, move if isinstance(move, Move) else None, ended)
        known = FEATS if self.profile.practice else feats  # a practice game earns none
        if not ended:
            return [moved]
        return [
            moved,
            *milestones(self._player.story, known, ended),
            *self._coach.check_count(ended),
            *([Signal.TOUR_OFFERED] if self._is_time_to_offer_the_tour() else []),
        ]

    def _is_time_to_offer_the_tour(self) -> bool:
        is_spell = self.profile.sitting.career.overall.rounds == _SPELL
        return is_spell and not self.profile.practice and self._player.tour.trophies < STOPS

    def _check_bankroll_is_free(self) -> None:
        if settlement.has_hand(self.profile.name):
            raise Refusal("Your hand at the shared table must be finished first")

    def _enter(self, moved: Moved) -> Entry | None:
        """Put any change to the player's worth in the ledger."""
        if moved.had(events.Settled):
            number = self._player.career.entries + 1
            return self._save.record(played(number, self._save.table, moved.steps))
        return self._save.account_for("rebuy") if moved.had(events.Rebought) else None
