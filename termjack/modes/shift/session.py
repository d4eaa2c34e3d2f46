"""What the table and the choices of a night have in common, and the way from one to the next."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from pkgutil import resolve_name
from typing import Generic, TypeVar

from termjack.engine.measures import HAND_MINUTES
from termjack.errors import Refusal, quote
from termjack.game.base import Guide
from termjack.game.game import Game
from termjack.game.giving_up import GivingUp
from termjack.game.scene import Header, Note
from termjack.game.session import Session
from termjack.game.updates import Signal, Update
from termjack.modes.shift import words
from termjack.modes.shift.content import content
from termjack.modes.shift.opening import Wish
from termjack.modes.shift.run import Run
from termjack.profile import dates
from termjack.profile.shifts import HOURS, LEVELS, clock
from termjack.signals import interruptible
from termjack.text.layout import plural

T = TypeVar("T")
# Each goes on to the others, so they are named here and not imported.
_SESSIONS = {"choose": "shopping:Shopping", "over": "morning:Morning"}


def read_wish(text: str) -> Wish:
    wish = Wish()
    for word in text.removeprefix("shift").replace("level", " ").split():
        if word in map(str, range(1, LEVELS + 1)):
            wish = wish._replace(level=int(word))
        elif word in content().decks:
            wish = wish._replace(deck=word)
        elif word in ("tonight", "today", "yesterday") or (word[0].isdigit() and word[4:]):
            wish = wish._replace(day=dates.parse_date(word.replace("tonight", "today")))
        else:
            choices = f"tonight, a date, a deck, or a level from 1 to {LEVELS}"
            raise Refusal(f"{quote(word)} is not {choices}")
    if wish.day and (wish.level or wish.deck):
        raise Refusal("A date's shift has its own level and deck")
    return wish


def start(game: Game, wish: str) -> Session:
    wanted = read_wish(wish)
    run = Run(game.profile, *wanted)
    session = session_for(game, run)
    session.post(Note(run.notice, "accent"))
    return session


def session_for(game: Game, run: Run) -> Session:
    name = _SESSIONS.get(run.night.phase, "table:Playing")
    session: Session = resolve_name(f"{__package__}.{name}")(game, run)
    return session


def header(run: Run, title: str, minute: int, short_title: str = "") -> Header:
    night = run.night
    kind = "Overtime" if night.hour >= HOURS else words.name_of_date(run.day)
    kind = kind or (f"Level {night.level}" if night.level > 1 else "")
    left = (night.due - minute) // HAND_MINUTES
    hands = plural(left, "hand")
    return Header(
        title=f"{clock(minute)}  {title}",
        tag=run.profile.tag or run.audience.tag or kind,
        figure=f"{hands} until {clock(night.due)}" if left else "time is up",
        short_figure=hands if left else "time up",
        short_title=f"{clock(minute)} {short_title}".strip(),
    )


class OnShift(Session):
    """A night that is being played, which others can watch."""

    is_away, comes_back_by = True, "shift"

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game)
        self.run, self._night, self.is_ranked = run, run.night, run.is_at_stake
        self._giving_up = _giving_up(self, run)
        run.audience.open()

    @property
    def guide(self) -> Guide:  # type: ignore[override]
        return words.guide(self._night)

    def news(self) -> list[Update]:
        return [*super().news(), *self.run.audience.news()]

    def leave(self, for_good: bool) -> None:
        if not any(isinstance(each, OnShift) for each in self.game.sessions):
            self.run.audience.close()


def _giving_up(session: Session, run: Run) -> GivingUp:
    def give_up() -> None:
        run.give_up()
        session.game.replace(session, session_for(session.game, run))

    if run.ending:
        return GivingUp("overtime", give_up, "Your win stands")
    return GivingUp("shift", give_up)


class Hint(Generic[T]):
    """One that the coach works out while keys go on being taken."""

    def __init__(self, game: Game) -> None:
        self._worker = game.worker
        self._job: Future[T] | None = None

    def ask(self, work: Callable[[], T]) -> list[Update]:
        self._job = self._job or self._worker.soon(work)
        return [Signal.THINKING]

    @property
    def is_awaited(self) -> bool:
        return self._job is not None

    def forget(self) -> None:
        self._job = None

    def take(self) -> T | None:
        """Once, when it is ready."""
        if not self._job or not self._job.done():
            return None
        job, self._job = self._job, None
        return job.result()

    def wait(self, seconds: float) -> None:
        with interruptible():
            wait([self._job] if self._job else [], seconds)
