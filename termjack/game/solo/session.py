"""Playing alone, for the bankroll."""

from contextlib import suppress

from termjack.engine import events
from termjack.engine.money import BUY_IN, dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.rules import Rules
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.errors import Hangup, Refusal
from termjack.game.coaching.coach import Coach
from termjack.game.commands import Ask, Command, Count, Say, Sit
from termjack.game.daily import dates
from termjack.game.playing_on import play_on, plays_on
from termjack.game.shared import settlement, storage
from termjack.game.shared.players import others_there
from termjack.game.shared.session import Shared
from termjack.game.sitting import Sitting
from termjack.game.solo import table_list
from termjack.game.updates import (
    Elsewhere,
    Greeting,
    Moved,
    Notice,
    PaidMeanwhile,
    Seated,
    Signal,
    Update,
    milestones,
    watched,
)
from termjack.profile.feats import FEATS
from termjack.profile.ledger import Entry, played
from termjack.profile.recovery import fresh_seed
from termjack.store.tables.loading import TableList, load_table
from termjack.store.write_guard import Displaced

_PARTING_SECONDS = 0.3  # for the coach to finish in


class Solo:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._save, self._player = sitting.save, sitting.player
        self._coach = Coach(sitting)
        self._shared: Shared | None = None  # while the player is there
        self._elsewhere, self._looked_at = Elsewhere(()), b""
        self.left_a_shared_hand = False

    @property
    def rules(self) -> Rules:
        return self._save.table.rules

    @property
    def last_stake(self) -> int:
        return self._player.last_stake_cents

    @property
    def just_rebought(self) -> bool:
        """The last stake was then that of another bankroll, and quite likely all of it."""
        return any(entry.type == "rebuy" for entry in self._player.recent[-1:])

    @property
    def is_new(self) -> bool:
        """Whether the player has yet to choose a first table."""
        return self._player.presence == "new"

    @property
    def is_at_shared(self) -> bool:
        return self._shared is not None

    def view(self) -> View:
        return self._save.table.view()

    def on_offer(self) -> TableList:
        return table_list.on_offer(self._save)

    def check_between_rounds(self) -> None:
        if self._save.table.is_open:
            raise Refusal("Finish this round first")

    def start(self, rules: Rules | None = None, join: bool = False) -> list[Update]:
        """Begin play at these rules, at the shared table, or at the last table.

        An open round always comes first, wherever it is.
        """
        table = self._save.table
        opening: list[Update] = [Notice(self.sitting.notice)] if self.sitting.notice else []
        greeting = self._greeting()
        if rules:
            table_list.remember(self._player, rules)
        if not table.is_open and (
            join or settlement.holds_seat(self.sitting, unless_free=bool(rules))
        ):
            return [*opening, Signal.JOINING]
        opening += map(PaidMeanwhile, settlement.collect_at_start(self.sitting))
        if table.is_open:
            self._player.presence = "seated"
            self.sitting.write()
            if join or (rules and rules != table.rules):
                opening.append(Notice(f"This round at {table.rules.title} must be finished first."))
        elif rules and not self.sitting.practice:
            self._sit(rules)
        elif self._player.presence == "left":
            self._sit(table_list.as_it_now_is(self.rules))
        else:  # after a dropped connection the player never got up, so the shoe stays
            self.sitting.write()
        if self.view().broke:
            self._play(Move.REBUY)
            opening.append(Notice(f"You were broke, so here is a rebuy of {dollars(BUY_IN)}."))
        view = self.view()
        result_waits = bool(view.hands) and not self.just_rebought
        seated = Seated(view, resumed=view.deciding or result_waits)
        return [*opening, seated] if view.deciding else [*opening, seated, *greeting]

    def _greeting(self) -> list[Update]:
        if self.sitting.practice:
            return []
        if self.is_new:
            return [Signal.FIRST_START]
        with suppress(OSError, Refusal):  # the daily itself will say what is wrong
            daily_results, today = self.sitting.daily_results, dates.today()
            return [
                Greeting(
                    daily_waits=not daily_results.is_done(today), streak=daily_results.streak(today)
                )
            ]
        return []

    def do(self, command: Command) -> list[Update]:
        """Raises Refusal, and changes nothing, where the command cannot be obeyed."""
        match command:
            case Sit(rules):
                self._sit(rules)
                return [Seated(self.view())]
            case Ask.HINT:
                return self._coach.ask_hint(self.view())
            case Count(typed):
                return [self._coach.count_check.answer(typed, self.view())]
            case Ask.AGAIN:
                if not self.last_stake and not self._save.table.is_open:
                    raise Refusal("There is no stake to repeat yet: type one")
                return self._play(Bet(self.last_stake))
            case Ask.ALL_IN:
                return self._play(Bet(max(self.view().most_stake, self.rules.least_stake)))
            case Bet(0) if self.rules.zero_bet_leaves and not self._save.table.is_open:
                return [Signal.LEAVING]
            case Ask.NEXT | Ask.TAKE_BACK | Say():
                raise Refusal("Place a bet first")
            case Move() if plays_on(self._save.seat.round.phase, command):
                return play_on(self.view(), command, self._play)
            case _:
                return self._play(command)

    def news(self) -> list[Update]:
        return self._coach.news() + self._news_of_company()

    def _news_of_company(self) -> list[Update]:
        if self.sitting.practice or self._shared or self._save.table.is_open:
            return []
        seen, self._looked_at = self._looked_at, storage.fingerprint()
        if seen == self._looked_at and not self._elsewhere.names:
            return []
        told, self._elsewhere = self._elsewhere, Elsewhere(self.others_at_shared())
        return [self._elsewhere] if self._elsewhere != told else []

    def others_at_shared(self) -> tuple[str, ...]:
        return () if self.sitting.practice else others_there(self.sitting.profile_name)

    def join(self) -> Shared:
        self._shared = self._shared or Shared(self.sitting)
        return self._shared

    def leave_shared(self) -> None:
        """Raises Refusal, and stays, unless the bankroll is then free."""
        if self._shared:
            self._shared.get_up()
        self._shared = None

    def await_coach(self, seconds: float) -> None:
        """Give a hint or a remark time to become news."""
        self._coach.wait(seconds)

    def count_verdicts(self, seconds: float) -> None:
        """Bring the coach's figures up to date, as far as this much time allows."""
        self._coach.wait(seconds, luck=True)
        self._coach.count()
        if self._shared:
            self._shared.count_verdicts(seconds)

    def leave(self, get_up: bool = True) -> None:
        with suppress(Displaced, Hangup, KeyboardInterrupt):
            self.count_verdicts(_PARTING_SECONDS)
        if self._shared:
            self.left_a_shared_hand = self._shared.leave(for_good=get_up)
        self.sitting.leave(get_up)

    def _sit(self, rules: Rules) -> None:
        """Sit down with a fresh shuffle."""
        self.check_between_rounds()
        seed = fresh_seed()
        if self.sitting.practice:
            seed = f"{self.sitting.practice_seed}/{self.sitting.career.entries}"
        with self.sitting.changing():
            self._save.table = Table.fresh(rules, self._save.seat.bankroll, seed)
            self._player.presence = "seated"

    def _play(self, move: Move | Bet) -> list[Update]:
        if isinstance(move, Bet) and not self.sitting.practice:
            self._check_bankroll_is_free()
        if reason := self._save.table.why_not(move):
            raise Refusal(reason)
        if isinstance(move, Bet) and self.rules.built_in:
            usual = load_table(self.rules.name)
            if self.rules != usual:  # the save's copy is out of date, or was edited
                self._sit(usual)
        feats = set(self._player.story.feats)
        with self.sitting.changing():
            moved = watched(self._save.table, move)
            if isinstance(move, Bet):
                self._player.last_stake_cents = move.cents
            if entry := self._enter(moved):
                self.sitting.note(entry)
        ended = moved.view if moved.had(events.Settled) else None
        self._coach.watch(moved.before, move if isinstance(move, Move) else None, ended)
        known = FEATS if self.sitting.practice else feats  # a practice game earns none
        if not ended:
            return [moved]
        return [
            moved,
            *milestones(self._player.story, known, ended),
            *self._coach.check_count(ended),
        ]

    def _check_bankroll_is_free(self) -> None:
        if settlement.has_hand(self.sitting.profile_name):
            raise Refusal("Your hand at the shared table must be finished first")

    def _enter(self, moved: Moved) -> Entry | None:
        """Put any change to the player's worth in the ledger."""
        if moved.had(events.Settled):
            number = self._player.career.entries + 1
            return self._save.record(played(number, self._save.table, moved.steps))
        return self._save.account_for("rebuy") if moved.had(events.Rebought) else None
