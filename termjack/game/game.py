"""One sitting, as every front end sees it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from termjack.engine.money import BUY_IN, DOLLAR, dollars
from termjack.engine.round import Event, View
from termjack.engine.rules import Rules
from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.profile.career import Career, Coached
from termjack.profile.keeper import Keeper, cannot_save, fresh_seed, newest_entries, read
from termjack.profile.ledger import Entry, Played, played
from termjack.profile.save import Player, Save
from termjack.profile.scores import Score, scores
from termjack.store.fence import Displaced
from termjack.store.paths import Profile
from termjack.store.tables import BUILT_IN, load_table

if TYPE_CHECKING:  # the coach is loaded only for those who ask for it
    from termjack.game.adviser import Adviser, Mistake, Verdict

RECENT_ROUNDS = 200  # that can be paged through at the table


class Game:
    def __init__(self, save: Save, keeper: Keeper | None = None, seed: str | None = None) -> None:
        self._save, self._keeper, self._seed = save, keeper, seed
        self.player = save.player
        self.settings = save.player.settings
        self.practice = seed is not None
        self.profile_name = keeper.profile.name if keeper else ""
        self.sitting = Career(start_cents=save.worth)
        self.coached: dict[str, Coached] = {}  # in this sitting
        self.notices = [keeper.notice] if keeper and keeper.notice else []
        self.trouble = ""  # why saving stopped; show nothing more until the player accepts that
        self.mistakes: list[Mistake] = []  # that the coach has yet to remark on
        self.speed: str = self.settings.speed  # for this sitting
        self.resumed = False
        self.wake: Callable[[], None] = lambda: None
        self._mid_move = False  # a signal can end the game here, with the state half changed
        self._own_table = None if self.rules.built_in else self.rules
        self._verdicts: dict[Future[Verdict], bool] = {}  # True for a move, False for luck

    @classmethod
    def open(cls, profile: Profile) -> Game:
        """A profile's game, taken over from any other login."""
        try:
            keeper = Keeper(profile)
        except OSError as error:
            game = cls((found := read(profile)).save)
            game.trouble = cannot_save(error)
            if found.damaged:
                game.notices.append("The save is damaged, and could not be repaired.")
            return game
        return cls(keeper.save, keeper)

    @classmethod
    def for_practice(cls, table: Table) -> Game:
        """A game that neither reads nor writes a save."""
        player = Player(presence="seated", career=Career(start_cents=table.bankroll))
        return cls(Save(table, player), seed=table.shoe.seed)

    @property
    def rules(self) -> Rules:
        return self._save.table.rules

    @property
    def saving(self) -> bool:
        return self._keeper is not None

    @cached_property
    def adviser(self) -> Adviser:
        from termjack.game.adviser import Adviser

        return Adviser(self.wake)

    def view(self) -> View:
        return self._save.table.view()

    def why_not(self, move: str, stake: int = DOLLAR) -> str | None:
        return self._save.table.why_not(move, stake)

    def tables(self) -> list[Rules]:
        """Those on offer. No file can be named from inside a game, which hosting relies on."""
        return [*map(load_table, BUILT_IN), *filter(None, [self._own_table])]

    def start(self, rules: Rules | None) -> None:
        """Begin play at these rules, or at the last table. An open round always comes first."""
        table = self._save.table
        if rules and not rules.built_in:
            self._own_table = rules
        if table.round.phase != "bet":
            self.resumed, self.player.presence = True, "seated"
            if rules and rules != table.rules:
                self.notices.append(f"This round at {table.rules.title} must be finished first.")
            self.save()
            return
        if rules and not self.practice:
            self.sit(rules)
        elif self.player.presence == "left":
            self.sit(self.rules)
        else:  # after a dropped connection the player never got up, so the shoe stays
            self.resumed = bool(table.round.hands)
            self.save()
        if not self.why_not("rebuy"):
            self.play("rebuy")
            self.notices.append(f"You were broke, so here is a rebuy of {dollars(BUY_IN)}.")

    def sit(self, rules: Rules) -> None:
        """Sit down at a table, with a fresh shuffle."""
        table = self._save.table
        if table.round.phase != "bet":
            raise Refusal("Finish this round first")
        seed = f"{self._seed}/{self.sitting.entries}" if self.practice else fresh_seed()
        self._save.table = Table.fresh(rules, table.bankroll, seed)
        self.player.presence = "seated"
        self.save()

    def play(self, move: str, stake: int = 0) -> list[Event]:
        """Play a move and save it, before anyone sees it."""
        if reason := self.why_not(move, stake):
            raise Refusal(reason)
        if move == "bet" and self.rules.built_in and self.rules != load_table(self.rules.name):
            self.sit(load_table(self.rules.name))  # the save's copy is out of date, or was edited
        save, table = self._save, self._save.table
        was_open = table.round.phase != "bet"
        before = self.view() if self.settings.coach and was_open else None
        self._mid_move = True
        events = table.play(move, stake)
        entry: Entry | None = None
        if move == "bet":
            self.player.last_stake_cents = stake
        if move == "rebuy":
            entry = save.account_for("rebuy")
        elif table.round.phase == "bet" and move != "shuffle":
            entry = save.record(played(self.player.career.entries + 1, table))
        if entry:
            self.sitting.add(entry)
        self._mid_move = False
        self.save()
        if before:
            self._verdicts[self.adviser.judge(before, move)] = True
        if self.settings.coach and isinstance(entry, Played):
            self._verdicts[self.adviser.luck(self.view())] = False
        return events

    def again(self) -> list[Event]:
        if not self.player.last_stake_cents and self._save.table.round.phase == "bet":
            raise Refusal("There is no stake to repeat yet: type one")
        return self.play("bet", self.player.last_stake_cents)

    def await_coach(self, seconds: float, luck: bool = True) -> None:
        """Give the coach time to finish. Luck needs the house edge, which may take a while."""
        wait([job for job, of_move in self._verdicts.items() if of_move or luck], seconds)

    def collect(self) -> None:
        """Count the verdicts that the coach has finished."""
        done = [job for job in self._verdicts if job.done()]
        for job in done:
            del self._verdicts[job]
        verdicts = [job.result() for job in done]
        for table, figures, _ in verdicts:
            for career, coached in (
                (self.player.career, self.player.coached),
                (self.sitting, self.coached),
            ):
                coached.setdefault(career.line_for(table), Coached()).add(figures)
        if verdicts:
            self.save()
        self.mistakes += [verdict.mistake for verdict in verdicts if verdict.mistake]

    def recent(self) -> Iterator[Entry]:
        """The latest entries of the history, newest first."""
        entries = (
            newest_entries(self._keeper.profile) if self._keeper else reversed(self.player.recent)
        )
        return islice(entries, RECENT_ROUNDS)

    def scores(self) -> list[Score]:
        return [] if self.practice else scores()

    def check_fence(self) -> None:
        """Raise Displaced if a newer login has taken over."""
        if self._keeper:
            self._keeper.fence.check()

    def save(self) -> None:
        if self._mid_move:
            return
        if not self._keeper:
            del self.player.recent[:-RECENT_ROUNDS]
            return
        try:
            self._keeper.write()
        except OSError as error:
            self._keeper.fence.leave()
            self._keeper, self.trouble = None, cannot_save(error)

    def leave(self, get_up: bool = True) -> None:
        """End the sitting in good order. Nothing depends on this: every move is saved already."""
        with suppress(Displaced):
            self.await_coach(0.3)
            self.collect()
            if get_up and self.player.presence == "seated":
                self.player.presence = "left"
                self.save()
        if self._keeper:
            self._keeper.fence.leave()
