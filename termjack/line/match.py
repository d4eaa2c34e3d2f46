"""Matches in line mode. The next hand follows by itself."""

from termjack.engine.match import MatchView
from termjack.errors import Refusal, quote
from termjack.game.old_updates import Update
from termjack.game.table import Ask
from termjack.keys import GIVE_UP_KEY, Action
from termjack.line.in_turns import LineInTurns
from termjack.line.old_console import BACK, Console
from termjack.modes.match.rivals import stops
from termjack.modes.match.session import MatchSession
from termjack.modes.match.tour import check_open
from termjack.modes.match.updates import BetHint, MoveHint, Result
from termjack.profile.choices import STOPS
from termjack.text import match as words
from termjack.text import tour
from termjack.text.differences import old_what_differs
from termjack.text.layout import listed
from termjack.text.rulebook import main_rules

_HELP = (
    "To bet, type an amount such as 25, or again. The moves are the usual words. "
    f"Also: hint, look, chart, rules, give up, and {BACK}, which keeps the match for later."
)


def show_tour(console: Console) -> None:
    profile = console.profile
    console.say(*tour.stop_lines(profile.player.tour, profile.practice))
    stop = stops()[profile.player.tour.next_stop - 1]
    console.say(*(f"{who.name}: {what}." for who, what in tour.scouting(profile.player.tour, stop)))
    console.say("Type match to play the next stop, or match and a stop's number.")


def play(console: Console, stop: int | None) -> None:
    """Until the player goes back."""
    while True:
        table = LineMatch(console, console.game.match(stop))
        table.converse()
        if not (stop := table.next_stop):
            return


def parse_stop(text: str) -> int | None:
    number = text.removeprefix("stop").strip()
    if number and number not in map(str, range(1, STOPS + 1)):
        raise Refusal(f"{quote(text)} is not a stop; give 1 to {STOPS}")
    return int(number) if number else None


class LineMatch(LineInTurns):
    """One match, and then the choice of what follows it."""

    def __init__(self, console: Console, session: MatchSession) -> None:
        super().__init__(console, session, _HELP)
        self._match, self._playing = session, session.playing
        self.next_stop: int | None = None
        self._words |= {
            "give": self._give_up,
            GIVE_UP_KEY: self._give_up,
            "watch": self._watch,
            "match": self._play_another,
            "next": self._play_another,
            Action.TOUR: lambda _: show_tour(console),
            Action.AGAIN: self._again,
        }
        practice = " Practice: nothing is saved." if console.profile.practice else ""
        stop = self._playing.stop
        self._say(f"Stop {stop.number}: {stop.rules.title}. {main_rules(stop.rules)[0]}.{practice}")
        rivals = listed([rival.name for rival in stop.rivals])
        self._say(*filter(None, [old_what_differs(stop.rules)]))
        self._say(f"Your computer rivals are {rivals}. Type help for the words.")

    def _tell_news(self) -> None:
        super()._tell_news()
        while not self._match.result and self._match.seen.turn is None:
            self._show(self._session.do(Ask.NEXT))

    def _prompt(self) -> str:
        if result := self._match.result:
            watch = "" if self._session.why_not(Ask.NEXT) else "watch to see the rest, "
            onward = "next for the next stop, " if result.opens_a_stop else ""
            return f"Type {watch}{onward}again for another match here, or {BACK}."
        return super()._prompt()

    def _tip(self, seen: MatchView) -> str:
        return words.tip(seen, "Type hint") if self._match.is_first else ""

    def _show_one(self, update: Update) -> None:
        playing = self._playing
        match update:
            case BetHint():
                self._say(*(f"{line}." for line in words.bet_chances(update)), words.BETS_NOTE)
            case MoveHint(chart_move=chart_move) if chart_move:
                chances = "; ".join(words.move_chances(update))
                self._say(f"To win the match: {chances}.", words.against_the_chart(update))
            case MoveHint():
                pass
            case Result():
                self._say(
                    tour.headline(update), *tour.rewards(update, self._console.profile.practice)
                )
                if playing.match.log:
                    self._say(
                        "The stacks, hand by hand:",
                        *tour.stack_lines(playing),
                        tour.costliest(playing),
                    )
            case _:
                super()._show_one(update)

    def _give_up(self, _: str) -> None:
        self._session.check(Ask.GIVE_UP)
        if self._console.ask(f"{words.GIVE_UP} Type yes or no.") in ("y", "yes"):
            self._do(Ask.GIVE_UP)

    def _watch(self, _: str) -> None:
        if not self._match.result:
            raise Refusal("You are still in this match")
        self._session.check(Ask.NEXT)
        while not self._session.why_not(Ask.NEXT):
            self._do(Ask.NEXT)

    def _again(self, _: str) -> None:
        if self._match.result:
            self.next_stop, self._stays = self._playing.stop.number, False
        else:
            self._do(Ask.AGAIN)

    def _play_another(self, text: str) -> None:
        if not self._match.result:
            raise Refusal("Finish this match first, or type give up")
        profile = self._console.profile
        stop = parse_stop(text) or self._match.result.next_stop
        check_open(profile, stop)
        self.next_stop, self._stays = stop, False
