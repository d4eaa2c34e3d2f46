"""The title, for a new player. Whoever has come to join friends is one key from them."""

from functools import partial

from termjack.engine.cards import HIDDEN
from termjack.engine.rules import Rules
from termjack.game.offers import ANY_KEY, Offer, Rank
from termjack.game.scene import Note, Page, Splash
from termjack.game.session import Session
from termjack.game.updates import Update
from termjack.modes.match.progress import PITCH
from termjack.modes.shared.players import invitation, others_there
from termjack.store.tables.loading import load_table

_HAND = ["AS", "JS", "QH", "KD", HIDDEN]
_CREDITS = [
    Note("Blackjack in the terminal"),
    Note(
        "After Jack Pritchard's Amiga game and Brian Stein's for the TI-85", "quiet", shorter=[""]
    ),
]
_SHIFT = Note(
    "The night shift: pipe your winnings through Unix filters. Press n",
    "marked",
    shorter=["Press n for the night shift"],
)
_TOUR = Note(
    f"{PITCH}: press u", "accent", optional=True, shorter=["Press u to play against rivals"]
)
_LESSON = Note(
    "New to blackjack? Press l for a two-minute lesson",
    "accent",
    shorter=["New to blackjack? Press l for a lesson"],
)


class Title(Session):
    _company: tuple[str, ...] = ()  # at the shared table

    @property
    def rules(self) -> Rules:
        return load_table("vegas")

    @property
    def _has_ascii(self) -> bool:
        return self.profile.settings.deck == "ascii"

    def news(self) -> list[Update]:
        self._company = others_there(self.profile)
        return super().news()

    def scene(self) -> Page:
        first = [_SHIFT, _TOUR]
        if self._company:
            company = invitation(self._company, "press s")
            joining = Note(company, "marked", shorter=["Press s to join the others"])
            first = [_SHIFT._replace(tone="accent", optional=True), joining]
        look = "for drawn cards" if self._has_ascii else "if the cards look broken"
        notes = [*first, _LESSON, Note(f"Press a {look}", "quiet")]
        return Page(None, Splash("termjack", _HAND, _CREDITS, notes))

    def offers(self) -> list[Offer]:
        ways = {"n": "nights", "l": "lesson", "u": "tour"}
        ways |= {"s": "join"} if self._company else {}
        return [
            Offer("", "Enter", "Start", lambda _: self.game.close(self), other_keys=[ANY_KEY]),
            Offer("", "a", "", self._switch_deck, rank=Rank.HIDDEN),
            *(
                Offer("", key, "", partial(self._go, word), rank=Rank.HIDDEN)
                for key, word in ways.items()
            ),
        ]

    def _switch_deck(self, _: str) -> None:
        self.profile.change(deck="pictures" if self._has_ascii else "ascii")

    def _go(self, word: str, _: str) -> None:
        self.game.close(self)
        self.game.go(word)
