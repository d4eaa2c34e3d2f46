"""Watching a night: the replay of one that is still growing."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from termjack.engine.rules import Rules
from termjack.errors import Refusal, explain
from termjack.game.base import Guide
from termjack.game.browsing import Chooser, list_key
from termjack.game.company import REMARK_SECONDS, REMARKS, say_offer
from termjack.game.game import Game
from termjack.game.offers import BACK, Offer, Rank
from termjack.game.scene import Choice, Header, Item, Note
from termjack.game.session import Session
from termjack.game.updates import Update
from termjack.modes.shift.build import base_rules
from termjack.modes.shift.opening import StoredShift
from termjack.modes.shift.replay import Replay, check_may_see, colleague
from termjack.modes.shift.snapshots import snapshots
from termjack.modes.shift.story import Story, story_of
from termjack.profile import dates
from termjack.profile.nights import Nights
from termjack.profile.settings import Settings
from termjack.profile.shifts import HOURS, ShiftRecord
from termjack.store import on_shift, saves
from termjack.store.codec import build
from termjack.store.paths import Profile, shown_name

_LOOK_SECONDS = 2.0  # since a game that is killed, or comes back, wakes nobody


def others_on_shift(game: Game) -> list[str]:
    if game.profile.practice:
        return []
    return [name for name in on_shift.players() if name != game.profile.name]


def start(game: Game, name: str) -> Session:
    playing = others_on_shift(game)
    if not playing:
        raise Refusal("Nobody else is on shift just now")
    if not name and playing[1:]:
        return _WhoIsOn(game, playing)
    files = colleague(name or playing[0])
    if files.name not in playing:
        raise Refusal(f"{shown_name(files.name)} is not on shift just now")
    return Watching(game, files)


class _WhoIsOn(Chooser):
    def __init__(self, game: Game, names: list[str]) -> None:
        super().__init__(game)
        self._names = names

    @property
    def rules(self) -> Rules:
        return base_rules()

    def items(self) -> list[Item]:
        return [
            Item(Offer("", list_key(at), shown_name(name), partial(self._watch, name)))
            for at, name in enumerate(self._names)
        ]

    def _watch(self, name: str, _: str) -> None:
        self.game.go("spectate", name)
        self.game.close(self)

    def scene(self) -> Choice:
        told = f"On shift: {', '.join(map(shown_name, self._names))}. Type watch and a name."
        return Choice(Header("On shift"), self.items(), self.at, spoken=lambda width: [told])


class _Remarks(Chooser):
    def __init__(self, game: Game, say: Offer) -> None:
        super().__init__(game)
        self._say = say

    @property
    def rules(self) -> Rules:
        return base_rules()

    def items(self) -> list[Item]:
        return [
            Item(Offer(f"say {at + 1}", list_key(at), remark, partial(self._choose_it, remark)))
            for at, remark in enumerate(REMARKS)
        ]

    def _choose_it(self, remark: str, _: str) -> None:
        self._say.take(remark)
        self.game.close(self)

    def scene(self) -> Choice:
        return Choice(Header("Say"), self.items(), self.at)


class _Seen(NamedTuple):
    """In a player's save."""

    story: Story | None
    number: int  # the nights that they had finished before it


def _look(files: Profile) -> _Seen:
    """Raises Refusal where it may not be watched."""
    try:
        match saves.read(files.save):
            case {"settings": settings, "shifts": shifts}:
                allows, record = build(Settings, settings).watchers, build(ShiftRecord, shifts)
            case _:
                raise ValueError("shifts is missing")
        if not allows:
            raise Refusal(f"{shown_name(files.name)} has turned watching off")
        stored = build(StoredShift, record.open or {})
        if not (night := stored.night):
            return _Seen(None, record.played)
        terms = (dates.stored_date(stored.date), night.seed, night.level, night.deck_name)
        ending = stored.ending if night.is_over else None
        overtime = max(night.hour - HOURS, 0)
        story = Story(files.name, *terms, night.log, snapshots(night.log), ending, overtime)
        return _Seen(story, record.played - bool(stored.ending))
    except (OSError, ValueError):
        raise Refusal(f"{shown_name(files.name)}'s night cannot be read") from None


class Watching(Replay):
    """At the latest moment it follows the play. It writes nothing of the player's."""

    guide = Guide(
        "Watching",
        "You see each move as it is made, and the player is told that you are there. Go back "
        "through the night if you like; z catches up.",
    )
    _verb = "Watch"

    def __init__(self, game: Game, files: Profile) -> None:
        self._files, self._stamp = files, saves.stamp(files.save)
        story, self._number = _look(files)
        if not story:
            raise Refusal(f"{shown_name(files.name)} is not on shift just now")
        check_may_see(game, story.day)
        self._pipe, self._players_pipe = game.profile.pipe_name(), ""
        self._is_over = False  # for the watcher, since the player has gone on to another night
        self._said, self._said_at = 0, -float(REMARK_SECONDS)
        self._attend()
        super().__init__(game, story, len(story.snapshots) - 1)

    def _attend(self, message: str = "") -> None:
        """Nothing is shown that the player could not be told of."""
        pipe = on_shift.players().get(self._files.name, "")
        try:
            if pipe and (message or not on_shift.is_watching(pipe, self._pipe)):
                on_shift.watch(pipe, self._pipe, message)
        except FileNotFoundError:  # they have just left
            pipe = ""
        except OSError as error:
            raise Refusal(f"The player cannot be told that you watch: {explain(error)}") from None
        self._players_pipe = pipe

    def leave(self, for_good: bool) -> None:
        if self._players_pipe:
            on_shift.stop_watching(self._players_pipe, self._pipe)
        self._players_pipe = ""

    def timeout(self) -> float | None:
        return None if self._is_over else _LOOK_SECONDS

    def news(self) -> list[Update]:
        try:
            followed = [] if self._is_over else self._follow()
        except Refusal as refusal:
            self.game.close(self)
            for below in self.game.sessions[-1:]:
                below.post(Note(f"{refusal}."))
            return []
        return [*followed, *super().news()]

    def _follow(self) -> list[Update]:
        was_there, news = bool(self._players_pipe), list[Update]()
        self._attend()
        if (stamp := saves.stamp(self._files.save)) != self._stamp:
            self._stamp, (story, number) = stamp, _look(self._files)
            if not story or (story.seed, number) != (self.story.seed, self._number):
                self._is_over, story = True, self._as_it_was_kept()
                self.leave(for_good=False)
            news += self._grow(story)
        if was_there and not self._players_pipe and not self.story.ending:
            news.append(Note(f"{shown_name(self._files.name)} has stepped away."))
        return news

    def _as_it_was_kept(self) -> Story:
        nights = Nights(self._files.folder)
        with suppress(Refusal):
            for night in map(nights.night, nights.numbers()[-1:]):
                if night.seed == self.story.seed and night.day == self.story.day:
                    return story_of(self._files.name, nights, night)
        return self.story

    def _grow(self, story: Story) -> list[Update]:
        """Line mode hears each moment that is new."""
        was, is_following = self.story, self.at == self.last
        self.story, self.at = story, min(self.at, len(story.snapshots) - 1)
        self._ask_the_coach()
        if not is_following or (story.log, story.ending) == (was.log, was.ending):
            self.at = self.last if is_following else self.at
            return []
        moments = range(min(self.at + 1, self.last), self.last + 1)
        return [update for at in moments for update in self._go_to(at)]

    def offers(self) -> list[Offer]:
        say = say_offer(self._say)
        gone = None if self._players_pipe else f"{shown_name(self._files.name)} is not there"

        def choose(remark: str) -> list[Update]:
            if not remark:
                self.game.open(_Remarks(self.game, say))
            return list(say.take(remark)) if remark else []

        listed = say._replace(act=choose, options=(), refusal=gone, rank=Rank.MAIN)
        return [listed, *super().offers()]

    def _say(self, remark: str) -> list[Update]:
        if self.game.clock() < self._said_at + REMARK_SECONDS:
            raise Refusal("Wait a moment before another remark")
        self._said, self._said_at = self._said + 1, self.game.clock()
        self._attend(f"{self._said} {remark}")
        self.post(Note(f'You say "{remark}".', "accent", typed=""))
        return []

    @property
    def _question(self) -> str:
        return f"Type say and 1 to {len(REMARKS)}, previous, next, end or {BACK}."
