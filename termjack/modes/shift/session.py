"""What the table and the choices of a night have in common, and the way from one to the next."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from pkgutil import resolve_name
from typing import Generic, TypeVar

from termjack.errors import Refusal, quote
from termjack.game.game import Game
from termjack.game.giving_up import GivingUp
from termjack.game.scene import Header, Note
from termjack.game.session import Session
from termjack.game.table import Ask
from termjack.game.updates import Signal, Update
from termjack.modes.shift import words
from termjack.modes.shift.content import content
from termjack.modes.shift.run import Run
from termjack.profile.shifts import LEVELS
from termjack.signals import interruptible

T = TypeVar("T")
# Each goes on to the others, so they are named here and not imported.
_SESSIONS = {"choose": "choosing:Choosing", "over": "morning:Morning"}


def start(game: Game, wish: str) -> Session:
    """`wish` may have a level, a deck's name, or "tonight"."""
    level, deck, tonight = None, "", False
    for word in wish.replace("level", " ").split():
        if word in map(str, range(1, LEVELS + 1)):
            level = int(word)
        elif word in content().decks:
            deck = word
        elif word == "tonight":
            tonight = True
        else:
            raise Refusal(f"{quote(word)} is not tonight, a deck, or a level from 1 to {LEVELS}")
    if tonight and (level or deck):
        raise Refusal("Tonight's shift has its own level and deck")
    game.table.check(Ask.PAUSE)
    run = Run(game.profile, level, deck, tonight)
    game.table.do(Ask.PAUSE)
    session = session_for(game, run)
    session.post(Note(run.notice, "accent"))
    return session


def session_for(game: Game, run: Run, is_over: bool = False) -> Session:
    name = _SESSIONS.get("over" if is_over else run.night.phase, "table:Playing")
    session: Session = resolve_name(f"{__package__}.{name}")(game, run)
    return session


def header(run: Run, money: int, tag: str = "") -> Header:
    night, profile = run.night, run.profile
    kind = profile.tag or ("Tonight" if run.date else f"Level {night.plan.level.name}")
    clock = words.clock(night.hour)
    return Header(
        title=f"{kind}  {clock}",
        tag=tag,
        notes=[night.daemon.text],
        figure=f"{words.short(money)}, quota {words.short(night.quota)}",
        short_figure=f"{words.short(money)}/{words.short(night.quota)}",
        short_title=clock,
    )


def giving_up(session: Session, run: Run) -> GivingUp:
    def give_up() -> None:
        run.give_up()
        session.game.replace(session, session_for(session.game, run, is_over=True))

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
