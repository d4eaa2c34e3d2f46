"""A kept night's report, with the way to its replay and its review."""

from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.game.offers import BACK, Offer
from termjack.game.scene import Header, Page, Text
from termjack.game.session import Session
from termjack.modes.shift.build import base_rules
from termjack.modes.shift.replay import Replay, own_number
from termjack.modes.shift.report import report
from termjack.modes.shift.review_page import NightReview
from termjack.modes.shift.story import story_of
from termjack.text.layout import fold


class ReportPage(Session):
    is_away = True

    def __init__(self, game: Game, number: str) -> None:
        super().__init__(game)
        nights = self.profile.nights
        self._night = nights.night(own_number(game, number))
        self._story = story_of(self.profile.name, nights, self._night)
        self._report = report(self._night, self._story)

    @property
    def rules(self) -> Rules:
        return base_rules()

    def offers(self) -> list[Offer]:
        game, story = self.game, self._story
        return [
            Offer("replay", "r", "Replay", lambda _: game.open(Replay(game, story))),
            Offer("review", "v", "Review", lambda _: game.open(NightReview(game, story))),
            *super().offers(),
        ]

    def scene(self) -> Page:
        return Page(
            Header("Report", figure=f"night {self._night.n}"),
            Text(self._lines),
            question=f"Type replay, review or {BACK}.",
            spoken=lambda width: filter(None, self._report),
        )

    def _lines(self, width: int) -> list[str]:
        """What follows a time hangs from it."""
        lines = []
        for line in self._report:
            time = line[:6] if line[2:3] == ":" else ""
            lines += fold(line.removeprefix(time), width, time) or [""]
        return lines
