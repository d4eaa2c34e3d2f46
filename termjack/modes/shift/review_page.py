"""The coach's review of a night."""

from functools import partial

from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.game.scene import Header, Page, Text
from termjack.game.session import Session
from termjack.modes.shift import log, words
from termjack.modes.shift.build import base_rules
from termjack.modes.shift.coach.review import Logged, review_play, review_purchases
from termjack.profile.shifts import clock
from termjack.signals import interruptible
from termjack.text.layout import fold, grid


class NightReview(Session):
    """The coach's, which begins with what went well, and each daemon's figures."""

    is_away, guide = True, words.GUIDE

    def __init__(self, game: Game, night: Logged) -> None:
        """The coach begins at once, though the page may be opened later."""
        super().__init__(game)
        self._night = night
        self._play = game.worker.for_page(partial(review_play, night))
        self._purchases = game.worker.for_page(partial(review_purchases, night))  # slower

    @property
    def rules(self) -> Rules:
        return base_rules()

    def scene(self) -> Page:
        text = Text(self._lines, (self._play.done(), self._purchases.done()))
        return Page(
            Header("Review", figure=f"made {words.short(log.winnings(self._night.log))}"),
            text,
            spoken=self._spoken,
        )

    def _lines(self, width: int) -> list[str]:
        told = list(self._play.result()) if self._play.done() else []
        told.append(
            self._purchases.result()
            if self._purchases.done()
            else "The coach is going through it..."
        )
        width = min(width, 76)
        return [
            *(line for text in told for line in [*fold(text, width), ""]),
            *self._daemons(width),
        ]

    def _spoken(self, width: int) -> list[str]:
        with interruptible():
            return list(filter(None, [*self._play.result(), self._purchases.result()]))

    def _daemons(self, width: int) -> list[str]:
        rows: list[list[str]] = []
        hands = made = 0
        for entry in self._night.log:
            if isinstance(entry, log.Came):
                rows.append(
                    [
                        f"{clock(entry.minute)} {entry.daemon}",
                        "0",
                        "$0",
                        words.short(entry.quota_cents),
                    ]
                )
                hands, made = 0, entry.money_cents
            elif isinstance(entry, log.Played) and rows:
                hands, made = hands + 1, made + entry.cents
                rows[-1][1:3] = str(hands), words.short(made)
        return grid([["", "hands", "made", "quota"], *rows], width) if rows else []
