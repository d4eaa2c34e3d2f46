"""Matches in line mode. The next hand follows by itself."""

from termjack.engine.money import dollars
from termjack.errors import Refusal, quote
from termjack.game.commands import Ask
from termjack.game.match.rivals import stops
from termjack.game.match.session import MatchSession
from termjack.game.match.stored import YOU
from termjack.game.match.tour import check_open
from termjack.game.match.updates import Acted, BetHint, HandBegun, MoveHint, Result
from termjack.game.updates import Update
from termjack.keys import GIVE_UP_KEY, Action
from termjack.line.console import BACK, WIDTH, Console
from termjack.line.table import AWAY_WORDS, LineTable
from termjack.profile.choices import STOPS
from termjack.text import match as words
from termjack.text import spoken_match, tour
from termjack.text.differences import what_differs
from termjack.text.help import match_help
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


class LineMatch(LineTable):
    """One match, and then the choice of what follows it."""

    def __init__(self, console: Console, session: MatchSession) -> None:
        super().__init__(console, session)
        self._match, self._playing = session, session.playing
        self.next_stop: int | None = None
        self._is_current = True
        self._words |= dict.fromkeys(AWAY_WORDS, self._refuse_to_leave)
        self._words |= {
            BACK: self._go_back,
            "leave": self._go_back,
            "give": self._give_up,
            GIVE_UP_KEY: self._give_up,
            "watch": self._watch,
            "match": self._play_another,
            "next": self._play_another,
            Action.TOUR: lambda _: show_tour(console),
            Action.AGAIN: self._again,
            Action.HELP: lambda _: self._say(*match_help(WIDTH), _HELP),
            Action.VIEW: self._look,
            "look": self._look,
            "standings": self._look,
        }
        practice = " Practice: nothing is saved." * console.profile.practice
        stop = self._playing.stop
        self._say(f"Stop {stop.number}: {stop.rules.title}. {main_rules(stop.rules)[0]}.{practice}")
        rivals = listed([rival.name for rival in stop.rivals])
        self._say(*filter(None, [what_differs(stop.rules)]))
        self._say(f"Your computer rivals are {rivals}. Type help for the words.")

    def _goes_on(self) -> bool:
        return self._is_current

    def _tell_news(self) -> None:
        super()._tell_news()
        while not self._match.result and self._match.seen.turn is None:
            self._show(self._session.do(Ask.NEXT))

    def _prompt(self) -> str:
        seen, result = self._match.seen, self._match.result
        if result:
            watch = "" if self._session.why_not(Ask.NEXT) else "watch to see the rest, "
            onward = "next for the next stop, " if result.opens_a_stop else ""
            return f"Type {watch}{onward}again for another match here, or {BACK}."
        if seen.view.deciding:
            return super()._prompt()
        last = self._session.offers()[Ask.AGAIN]
        again = "" if last.refusal else f", or again for {dollars(last.cents)}"
        return f"You have {dollars(seen.chips[YOU])}. Type your bet, {words.limits(seen)}{again}."

    def _show_one(self, update: Update) -> None:
        playing = self._playing
        match update:
            case HandBegun(seen, resumed):
                self._say(*[words.WELCOME_BACK] * resumed, *spoken_match.table(playing, seen))
                tip = words.tip(seen, "Type hint") if self._match.is_first else ""
                self._say(*filter(None, [words.warning(seen) or tip]))
            case Acted():
                self._say(*spoken_match.move(playing, update))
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

    def _look(self, _: str) -> None:
        self._say(*spoken_match.table(self._playing, self._match.seen))

    def _go_back(self, _: str) -> None:
        self._is_current = False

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
            self.next_stop, self._is_current = self._playing.stop.number, False
        else:
            self._do(Ask.AGAIN)

    def _play_another(self, text: str) -> None:
        if not self._match.result:
            raise Refusal("Finish this match first, or type give up")
        profile = self._console.profile
        stop = parse_stop(text) or self._match.result.next_stop
        check_open(profile, stop)
        self.next_stop, self._is_current = stop, False
