"""One run of the game. Only this opens and closes sessions."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from termjack.engine.rules import Rules
from termjack.errors import Hangup
from termjack.game import game
from termjack.game.table import Ask
from termjack.modes.catalog import ENTRIES
from termjack.modes.shared import settlement
from termjack.modes.shared.session import Shared
from termjack.modes.solo import table_list
from termjack.modes.solo.session import Solo
from termjack.profile import friends
from termjack.profile.open_profile import OpenProfile
from termjack.store import paths
from termjack.store.shared_file import MATCH
from termjack.store.tables.loading import load_table
from termjack.store.write_guard import Displaced

if TYPE_CHECKING:
    from termjack.modes.friends.callboard import Callboard

_PARTING_SECONDS = 0.3  # for the coach to finish in


class Game(game.Game):
    def __init__(self, profile: OpenProfile) -> None:
        super().__init__(profile, ENTRIES)
        self.solo = Solo(profile, self.coach)
        self.table: Solo | Shared = self.solo
        self._friends = None
        self.goes_home = False
        self.has_learnt = False  # so that the lesson is offered no more

    def start(self, rules: Rules | None = None, join: bool = False) -> None:
        """Begin play at these rules, at the shared table, or at the last table.

        An open round always comes first, wherever it is.
        """
        if rules:
            table_list.remember(self.profile.player, rules)
        if self.profile.saving:
            damage = friends.catch_up(paths.profile(self.profile.name))
            self.profile.notice = f"{self.profile.notice} {damage}".strip()
        free = not self.profile.save.table.is_open
        join = join or (not rules and self._has_seat_in_a_match())
        if free and (join or settlement.holds_seat(self.profile, unless_free=bool(rules))):
            self.join()
        else:
            self.solo.arrive(rules, wants_company=join)

    def join(self) -> None:
        if self.table is self.solo:
            self.solo.check(Ask.LEAVE)
            self.table = Shared(self.profile, self.coach)
            self.solo.leave(for_good=False)

    def sit_alone(self, rules: Rules | None = None) -> None:
        """Play alone, at these rules or else at the last ones."""
        self.table.do(Ask.LEAVE)
        self.table = self.solo
        if rules:
            self.solo.change_table(rules)
        else:
            self.solo.arrive()

    def pause(self) -> None:
        """Step away from the table, until the next key there. Raises Refusal if that would cost."""
        self.table.do(Ask.PAUSE)

    def go(self, word: str, text: str = "") -> None:
        if word == "tables":
            self.sit_alone(load_table(text))
        else:
            super().go(word, text)

    def sit(self, table) -> None:
        self.sessions.clear()
        self.has_learnt = self.goes_home = True

    def match(self, stop: int | None = None):
        self.go("match", str(stop or ""))
        return self.sessions[-1]

    @cached_property
    def callboard(self) -> "Callboard":
        from termjack.modes.friends.callboard import Callboard  # only company pays for this import

        return Callboard(self.profile)

    @property
    def friends(self):
        return self._friends if self._friends and not self._friends.has_left else None

    def with_friends(self):
        from termjack.modes.friends.call import enter

        self._friends = enter(self, self.callboard)
        return self._friends

    def leave_friends(self) -> None:
        for session in self.sessions[::-1]:
            self.close(session)

    def _has_seat_in_a_match(self) -> bool:
        if not self.profile.saving or not MATCH.path.parent.exists():
            return False
        call = self.callboard.look()
        return call is not None and call.state == "yours"

    def end(self, got_up: bool = True) -> None:
        with suppress(Displaced, Hangup, KeyboardInterrupt):
            self.coach.catch_up(_PARTING_SECONDS)
        self.leave_friends()
        self.table.leave(for_good=got_up)
        self.profile.close(got_up)
