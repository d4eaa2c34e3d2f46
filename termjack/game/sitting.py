"""One run of the game on one profile: the save and settings that every session shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice

from termjack.engine.table import Table
from termjack.game.adviser import Adviser
from termjack.profile import recovery
from termjack.profile.career import Career, Coached
from termjack.profile.keeper import Keeper, cannot_save
from termjack.profile.ledger import Entry, newest_entries
from termjack.profile.save import Player, Save
from termjack.profile.scores import Score, scores
from termjack.profile.settings import Settings, Speed
from termjack.store.fence import Displaced
from termjack.store.paths import Profile

RECENT_ROUNDS = 200  # that can be paged through at the table


class Sitting:
    def __init__(self, save: Save, keeper: Keeper | None = None, seed: str | None = None) -> None:
        self.save, self.player = save, save.player
        self.practice_seed = seed
        self.profile_name = keeper.profile.name if keeper else ""
        self.notice = keeper.notice if keeper else ""  # about the state that the save was found in
        self.career = Career(start_cents=save.worth)  # of this sitting alone
        self.coached: dict[str, Coached] = {}  # likewise
        self._keeper = keeper
        self._trouble = ""
        self._speed: Speed | None = None
        self._wake: Callable[[], None] = lambda: None
        self._half_changed = False

    @classmethod
    def open(cls, profile: Profile) -> "Sitting":
        """Take a profile over from any other login."""
        try:
            keeper = Keeper(profile)
        except OSError as error:
            found = recovery.read(profile)
            sitting = cls(found.save)
            sitting._trouble = cannot_save(error)
            if found.damaged:
                sitting.notice = "The save is damaged, and could not be repaired."
            return sitting
        return cls(keeper.save, keeper)

    @classmethod
    def for_practice(cls, table: Table) -> "Sitting":
        """A game that neither reads nor writes a save."""
        save = Save(table, Player(presence="seated"))
        save.player.career = Career(start_cents=save.worth)
        return cls(save, seed=table.shoe.seed)

    @property
    def practice(self) -> bool:
        return self.practice_seed is not None

    @property
    def saving(self) -> bool:
        return self._keeper is not None

    @property
    def trouble(self) -> str:
        """Why saving has stopped. Nothing more may be shown until the player accepts that."""
        return self._trouble

    def play_unsaved(self) -> None:
        self._trouble = ""

    @property
    def settings(self) -> Settings:
        """Those in force, which are the remembered ones but for a speed given at the start."""
        remembered = self.player.settings
        return replace(remembered, speed=self._speed) if self._speed else remembered

    def use_speed(self, speed: Speed) -> None:
        """For this sitting only."""
        self._speed = speed

    def change(self, **settings: object) -> None:
        """Change these settings for good."""
        if "speed" in settings:
            self._speed = None
        self.player.settings = replace(self.player.settings, **settings)  # type: ignore[arg-type]
        self.write()

    def on_news(self, wake: Callable[[], None]) -> None:
        """Have this called, from any thread, whenever a session has news."""
        self._wake = wake

    @cached_property
    def adviser(self) -> Adviser:
        return Adviser(lambda: self._wake())

    def recent(self) -> Iterator[Entry]:
        """The latest entries of the history, newest first."""
        if self._keeper:
            return islice(newest_entries(self._keeper.profile), RECENT_ROUNDS)
        return islice(reversed(self.player.recent), RECENT_ROUNDS)

    def scores(self) -> list[Score]:
        return [] if self.practice else scores()

    def check_fence(self) -> None:
        """Raise Displaced if a newer login has taken over."""
        if self._keeper:
            self._keeper.fence.check()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Save once this block is over, and never if a signal ends the game half way through it."""
        self._half_changed = True
        yield
        self._half_changed = False
        self.write()

    def write(self) -> None:
        if self._half_changed:
            return
        if not self._keeper:
            del self.player.recent[:-RECENT_ROUNDS]
            return
        try:
            self._keeper.write()
        except OSError as error:
            self._keeper.fence.leave()
            self._keeper, self._trouble = None, cannot_save(error)

    def leave(self, get_up: bool = True) -> None:
        """End in good order. Nothing depends on this: every move is saved already."""
        if get_up and self.player.presence == "seated":
            self.player.presence = "left"
            with suppress(Displaced):
                self.write()
        if self._keeper:
            self._keeper.fence.leave()
