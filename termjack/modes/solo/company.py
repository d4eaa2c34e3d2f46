"""What one who plays alone hears of the shared table."""

from termjack.game.scene import Note
from termjack.game.updates import Update, spoken
from termjack.modes.shared.players import invitation, others_there
from termjack.profile.open_profile import OpenProfile
from termjack.store.shared_file import TABLE


class Company:
    def __init__(self, profile: OpenProfile) -> None:
        self._profile = profile
        self._there: tuple[str, ...] = ()
        self._looked_at = b""

    def news(self) -> list[Update]:
        seen, self._looked_at = self._looked_at, TABLE.fingerprint()
        if seen == self._looked_at and not self._there:
            return []
        told, self._there = self._there, others_there(self._profile)
        is_news = self._there not in (told, ())
        return [spoken(invitation(self._there, "type join"))] if is_news else []

    def note(self) -> Note:
        return Note(invitation(self._there, "press t, then s"), "quiet", optional=True)
