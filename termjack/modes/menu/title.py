"""The title, for a new player. It has no choices of its own: the menu's letters work here."""

from concurrent.futures import Future
from functools import partial
from string import digits

from termjack.engine.cards import HIDDEN
from termjack.engine.rules import Rules
from termjack.game.offers import ANY_KEY, Offer, Rank
from termjack.game.scene import Note, Page, Splash
from termjack.game.session import Session
from termjack.game.updates import Update
from termjack.modes.match.progress import PITCH
from termjack.modes.shared.players import invitation, others_there
from termjack.modes.shift.progress import may_play_tonight, who_leads
from termjack.modes.solo.session import sit_alone
from termjack.store.tables.loading import load_table

_HAND = ["AS", "JS", "QH", "KD", HIDDEN]
_CREDITS = [
    Note("Blackjack in the terminal"),
    Note(
        "After Jack Pritchard's Amiga game and Brian Stein's for the TI-85", "quiet", shorter=[""]
    ),
]
_STAKE = Note(
    "Type a stake, such as 25, and press Enter", "marked", shorter=["Type a stake to play"]
)
_SHIFT = Note(
    "The night shift: pipe your winnings through Unix filters. Press n",
    "accent",
    shorter=["Press n for the night shift"],
)
_TOUR = Note(
    f"{PITCH}: press u", "accent", optional=True, shorter=["Press u to play against rivals"]
)
_LESSON = Note(
    "New to blackjack? Press l to learn it in two minutes",
    "accent",
    shorter=["New to blackjack? Press l to learn"],
)


class Title(Session):
    is_home = True
    _company: tuple[str, ...] = ()  # at the shared table
    _shown_at: float | None = None  # by the game's clock
    _who_leads: Future[str] | None = None

    @property
    def rules(self) -> Rules:
        return load_table("vegas")

    @property
    def _has_ascii(self) -> bool:
        return self.profile.settings.deck == "ascii"

    def news(self) -> list[Update]:
        self._company, now = others_there(self.profile), self.game.clock()
        self._shown_at = now if self._shown_at is None else self._shown_at
        if self._is_to_read and now > self._shown_at:  # and so after the first frame
            self._who_leads = self.game.worker.for_page(partial(who_leads, self.profile.name))
        return super().news()

    @property
    def _is_to_read(self) -> bool:
        """Whether there may be others, who are yet to be read."""
        return bool(self.game.late_news) and not self._who_leads

    def timeout(self) -> float | None:
        return 0 if self._is_to_read else None

    def _tonight(self) -> Note | None:
        leads = self._who_leads.result() if self._who_leads and self._who_leads.done() else ""
        if not (leads and may_play_tonight(self.profile)):
            return None
        text = f"Tonight's shift: {leads}. Press n to play the same night"
        return Note(
            text, "marked", shorter=[f"Tonight: {leads}. Press n", "Press n for tonight's shift"]
        )

    def scene(self) -> Page:
        first = [_STAKE, _SHIFT, _TOUR]
        if self._company:
            company = invitation(self._company, "press s")
            joining = Note(company, "marked", shorter=["Press s to join the others"])
            first = [_STAKE._replace(tone="accent"), _SHIFT._replace(optional=True), joining]
        if tonight := self._tonight():
            first = [tonight, _STAKE._replace(tone="accent"), first[-1]._replace(tone="accent")]
        look = "for drawn cards" if self._has_ascii else "if the cards look broken"
        notes = [*first, _LESSON, Note(f"Press c {look}", "quiet")]
        return Page(None, Splash("termjack", _HAND, _CREDITS, notes))

    def offers(self) -> list[Offer]:
        sit = Offer("", "Enter", "Start", self._sit_down, other_keys=[ANY_KEY])
        return [
            sit,
            sit._replace(key="$", other_keys=list(digits), rank=Rank.HIDDEN, passes_key_on=True),
            self.game.offer("tables", "t", Rank.MINOR),
            self.game.offer("menu", "Tab", Rank.WAY_OUT),
            Offer("", "c", "", self._switch_deck, rank=Rank.HIDDEN),
        ]

    def _sit_down(self, _: str) -> None:
        sit_alone(self.game, self.game.table.rules)

    def _switch_deck(self, _: str) -> None:
        self.profile.change(deck="pictures" if self._has_ascii else "ascii")
