"""Those who are watching the player's night. They only read its save."""

from termjack.game.company import REMARKS, names
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Note
from termjack.game.settings import WATCHERS, setting_offer
from termjack.game.updates import Update
from termjack.profile.open_profile import OpenProfile
from termjack.store import on_shift, wakeup
from termjack.store.paths import shown_name

_OFF_KEY = "o"


class Audience:
    def __init__(self, profile: OpenProfile) -> None:
        self._profile, self._pipe = profile, ""
        self._messages: dict[str, str] = {}  # by each watcher's pipe

    def open(self) -> None:
        if self._profile.pipe and not self._pipe:
            self._pipe = self._profile.pipe.name
            on_shift.begin(self._pipe)

    def close(self) -> None:
        if self._pipe:
            on_shift.end(self._pipe)
        self._pipe, self._messages = "", {}

    def wake(self) -> None:
        """After each save."""
        for pipe in self._messages:
            wakeup.wake(pipe)

    @property
    def _watching(self) -> list[str]:
        return sorted({on_shift.owner_of(pipe) for pipe in self._messages})

    @property
    def tag(self) -> str:
        """For the top row."""
        watching = self._watching
        if not watching:
            return ""
        return f"{len(watching)} watching" if watching[1:] else f"{names(watching)} watching"

    def news(self) -> list[Update]:
        if not self._pipe:
            return []
        before, told = self._watching, self._messages
        self._messages = on_shift.watchers(self._pipe)
        if not self._profile.settings.watchers:
            self.wake()  # so that they find out
            self._messages = {}
        news: list[Update] = []
        if new := [name for name in self._watching if name not in before]:
            text = f"{names(new)} {'are' if new[1:] else 'is'} watching"
            typed = f"{text}. To stop that, type {WATCHERS.word} off."
            news.append(
                Note(
                    f"{text}; {_OFF_KEY} stops that.",
                    "accent",
                    optional=True,
                    waits=True,
                    typed=typed,
                )
            )
        for pipe, message in self._messages.items():
            remark = message.partition(" ")[2]  # after a count, so that it can be repeated
            if message != told.get(pipe) and remark in REMARKS:
                said = f'{shown_name(on_shift.owner_of(pipe))} says "{remark}".'
                news.append(Note(said, "accent"))
        return news

    def offers(self) -> list[Offer]:
        switch = setting_offer(self._profile, WATCHERS)

        def turn_off(_: str) -> list[Update]:
            switch.take("off")
            return [Note("Nobody can watch now. Tab, o allows it again.", typed="")]

        stop = Offer("", _OFF_KEY, "No watchers", turn_off, rank=Rank.UNLISTED)
        return [switch, *([stop] if self._messages else [])]
