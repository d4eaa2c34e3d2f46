"""Which hands are meant: a day's daily, or its twist."""

from datetime import date
from typing import NamedTuple

from termjack.engine.rules import Rules
from termjack.engine.table import Table
from termjack.game.base import Guide
from termjack.modes.daily import hands, twists
from termjack.profile.tries import DAILY, TWIST, DailyTry, Kind
from termjack.text.layout import plural


class Challenge(NamedTuple):
    day: date
    is_twist: bool = False

    @classmethod
    def of(cls, day: date, kind: Kind[DailyTry]) -> "Challenge":
        return cls(day, kind is TWIST)

    @property
    def kind(self) -> Kind[DailyTry]:
        return TWIST if self.is_twist else DAILY

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def twist(self) -> twists.Twist | None:
        return twists.twist_on(self.day) if self.is_twist else None

    @property
    def rules(self) -> Rules:
        return self.twist.rules if self.twist else hands.rules_on(self.day)

    @property
    def length(self) -> int:
        return twists.HANDS if self.is_twist else hands.HANDS

    @property
    def is_nearly_dealt(self) -> bool:
        return bool(self.twist and self.twist.shoe)

    @property
    def shoe(self) -> str:
        """For the help."""
        if self.is_nearly_dealt:
            return "Nearly dealt: the same few cards, shuffled for each hand."
        return f"{plural(self.rules.decks, 'deck')}, shuffled for each hand."

    @property
    def guide(self) -> Guide:
        odd = " They have one odd rule or shoe." if self.is_twist else ""
        text = (
            f"{self.length} hands, the same for everyone.{odd} The score is what your poor moves "
            "gave away on average, so $0 is perfect. There is one ranked try a day, with no hints."
        )
        return Guide(f"The {self.name}", text, self.shoe)

    def table_for(self, hand: int) -> Table:
        return (twists.table_for if self.is_twist else hands.table_for)(self.day, hand)
