"""Stepping through a night, forward and back."""

from concurrent.futures import Future, wait
from datetime import date
from functools import partial

from termjack.engine.rules import Rules
from termjack.errors import Refusal, quote
from termjack.game.base import Guide
from termjack.game.game import Game
from termjack.game.offers import AGAIN, BACK, NEXT, Offer, Rank
from termjack.game.scene import Note, Scene, TableScene
from termjack.game.session import Session
from termjack.game.updates import Signal, Update, spoken
from termjack.modes.shift.build import base_rules
from termjack.modes.shift.coach.review import CoachNote, marks
from termjack.modes.shift.replay_view import ReplayView, ending_page
from termjack.modes.shift.report import how_it_ended
from termjack.modes.shift.snapshots import Place
from termjack.modes.shift.story import Story, story_of
from termjack.profile import dates
from termjack.profile.nights import Nights
from termjack.profile.ranking import entrants
from termjack.profile.results import Results
from termjack.profile.tries import SHIFT
from termjack.signals import interruptible
from termjack.store.paths import Profile, shown_name

_OTHER_RULES = "This night had other rules, so the coach cannot mark it."
_NO_MARKS = "The coach would have played it the same way."


def colleague(typed: str) -> Profile:
    """By the name that a board shows. Raises Refusal."""
    for files in entrants():
        if typed.lower() in (files.name.lower(), shown_name(files.name).lower()):
            return files
    raise Refusal(f"Nobody here is called {quote(typed)}")


def own_number(game: Game, text: str) -> int:
    """With no text, the latest."""
    if text and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal(f"{quote(text)} is not a night's number; type reports to list them")
    return int(text) if text else max(game.profile.nights.numbers(), default=1)


def check_may_see(game: Game, story_day: date | None) -> None:
    if not game.profile.may_see(story_day):
        which = "tonight's shift" if story_day == dates.today() else f"your try of {story_day}"
        raise Refusal(f"Finish {which} first, since this would give it away")


def start(game: Game, text: str) -> Session:
    """One's own night by its number, or another's by their name and any date."""
    name, _, when = text.partition(" ")
    if not when and (not name or name.isdigit()):
        nights = game.profile.nights
        return Replay(
            game, story_of(game.profile.name, nights, nights.night(own_number(game, name)))
        )
    files, day = colleague(name), dates.parse_date(when or "today")
    check_may_see(game, day)
    played = Results(files, SHIFT).on(day)
    if not (played and played.is_done):
        raise Refusal(f"{shown_name(files.name)} has finished no ranked shift of {day}")
    if not played.night:
        raise Refusal("That night was not kept: it was lost, or is from an earlier version")
    nights = Nights(files.folder)
    return Replay(game, story_of(files.name, nights, nights.night(played.night)))


class Replay(Session):
    is_away = True
    guide = Guide(
        "A replay",
        "Next and Previous go by a move, and Later and Earlier by a daemon. The coach marks each "
        "move that cost time, and each purchase that was missed.",
    )
    _verb = "Replay"

    def __init__(self, game: Game, story: Story, at: int = 0) -> None:
        super().__init__(game)
        self.story, self.at = story, at
        self._marks: Future[dict[Place, CoachNote] | None] | None = None
        self._is_seeking = self._is_mark_told = False  # the next mark; this moment's
        self._ask_the_coach()
        if isinstance(self.scene(), TableScene):  # line mode reads any other by itself
            self.post(spoken(*self._lines()))

    def _ask_the_coach(self) -> None:
        """Only once it is over, or a watcher could pass hints on."""
        if self.story.ending and not self._marks:
            self._marks = self.game.worker.for_page(partial(marks, self.story))

    @property
    def rules(self) -> Rules:
        return base_rules()

    @property
    def is_in_play(self) -> bool:
        return True

    @property
    def last(self) -> int:
        """The ending comes after the last snapshot."""
        return len(self.story.snapshots) - (not self.story.ending)

    # What it offers

    def offers(self) -> list[Offer]:
        at, hours = self.at, [snapshot.hour for snapshot in self.story.snapshots]
        starts = [n for n, hour in enumerate(hours) if not n or hour != hours[n - 1]]
        earlier = max((n for n in starts if n < at), default=0)
        later = min((n for n in starts if n > at), default=self.last)

        def offer(word: str, key: str, label: str, to: int, *others: str) -> Offer:
            return Offer(word, key, label, partial(self._go_to, to), other_keys=others)

        by_daemon = [
            offer("later", "n", "Later", later, "Down", "j", "PageDown")._replace(
                fkey="F4", about="go on to the next daemon"
            ),
            offer("earlier", "p", "Earlier", earlier, "Up", "k", "PageUp")._replace(
                fkey="F3", about="go back by a daemon", rank=Rank.MINOR
            ),
        ]
        mark = Offer("mark", "m", "Mark", self._seek_a_mark, rank=Rank.MINOR, fkey="F6")
        return [
            offer("previous", "Left", "Previous", at - 1, "h")._replace(
                fkey="F1", about="go back by a move"
            ),
            offer(NEXT, "Right", "Next", at + 1, "Space", "Enter", "l")._replace(
                fkey="F2", about="go on by a move", other_words=[AGAIN]
            ),
            *by_daemon,
            *([mark._replace(about="go to the coach's next mark")] if self._marks else []),
            offer("start", "a", "Start", 0)._replace(rank=Rank.UNLISTED),
            offer("end", "z", "End", self.last)._replace(rank=Rank.UNLISTED),
            self.way_back("Leave"),
        ]

    def _go_to(self, at: int, _: str = "") -> list[Update]:
        if not 0 <= at <= self.last:
            raise Refusal("This is the start" if at < 0 else "There is no more")
        self.at, self._is_seeking, self._is_mark_told = at, False, False
        return [Signal.MOVED_ON, spoken(*self._lines())]

    def _seek_a_mark(self, _: str) -> list[Update]:
        self._is_seeking = True
        return [Signal.THINKING]

    def _to_the_next_mark(self) -> list[Update]:
        assert self._marks
        if (found := self._marks.result()) is None:
            return [Signal.MOVED_ON, Note(_OTHER_RULES)]
        marked = [at for at, each in enumerate(self.story.snapshots) if each.place in found]
        if not marked:
            return [Signal.MOVED_ON, Note(_NO_MARKS)]
        return self._go_to(next((at for at in marked if at > self.at), marked[0]))

    def news(self) -> list[Update]:
        news = super().news()
        if self._marks and self._marks.done():
            news += self._to_the_next_mark() if self._is_seeking else []
            news += [] if self._is_mark_told else [spoken(" ".join(n.text for n in self._mark()))]
            self._is_seeking, self._is_mark_told = False, True
        return news

    def await_coach(self, seconds: float) -> None:
        with interruptible():
            wait([self._marks] if self._marks else [], seconds)

    # What it shows

    @property
    def _tag(self) -> str:
        return f"{self._verb}: {shown_name(self.story.owner)}"

    def _mark(self) -> list[Note]:
        found = self._marks.result() if self._marks and self._marks.done() else None
        if not found or self._is_at_the_ending:
            return []
        mark = found.get(self.story.snapshots[self.at].place)
        return (
            [Note(f"! {mark.verdict}", "accent"), Note(mark.reason, optional=True)] if mark else []
        )

    def _view(self) -> ReplayView:
        return ReplayView(self.story, self.story.snapshots[self.at], self._tag, self._mark())

    @property
    def _is_at_the_ending(self) -> bool:
        return self.at == len(self.story.snapshots)

    def _lines(self, width: int = 0) -> list[str]:
        return [how_it_ended(self.story)] if self._is_at_the_ending else self._view().lines()

    @property
    def _question(self) -> str:
        return f"Type next, previous, later, earlier, mark or {BACK}."

    def scene(self) -> Scene:
        scene: Scene
        scene = (
            ending_page(self.story, self._tag) if self._is_at_the_ending else self._view().scene()
        )
        return scene._replace(question=self._question, spoken=self._lines)
