"""The daily and its twist: set hands, scored by the expected money that poor moves gave away."""

from concurrent.futures import Future, wait
from datetime import date
from functools import partial
from itertools import takewhile

from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.animation import Keyframe
from termjack.game.coaching.coach import Coach
from termjack.game.game import Game
from termjack.game.offers import BACK, Offer, Rank
from termjack.game.scene import Header, LastRounds, Note, TableScene
from termjack.game.session import Session
from termjack.game.set_hands import SetHands
from termjack.game.table import Ask, Command, round_scene
from termjack.game.updates import Update, spoken
from termjack.modes.daily.challenge import Challenge
from termjack.modes.daily.report import PlayedHand, Report, ranked_report, replayed
from termjack.modes.daily.review import ReviewPage, day_before, share_line
from termjack.modes.daily.streaks import lost_streak, state_today
from termjack.modes.daily.twist_words import peek, unseen_in_words
from termjack.profile import dates
from termjack.profile.feats import PERFECT_DAILY, PERFECT_TWIST, WEEK_OF_DAILIES
from termjack.profile.results import Results
from termjack.profile.since_start import RESULTS_SHOWN
from termjack.profile.tries import DAILY, TWIST, DailyTry
from termjack.text.differences import what_differs
from termjack.text.rulebook import brief_rules
from termjack.text.spoken import hands

_WEEK = 7
_NO_HELP = "A ranked try has no hints and no chart"


def day_for(results: Results[DailyTry], asked: date | None) -> date:
    """With none asked for, a try that was left unfinished comes before today's."""
    today = dates.today()
    if asked and asked > today and not results.on(asked):
        name = Challenge.of(asked, results.kind).name
        raise Refusal(f"The {name} of {asked} is still to come; today is {today}")
    return asked or results.open_day() or today


class Daily(SetHands):
    """One day's daily or twist: the ranked try, or practice."""

    last_label = "Review"

    def __init__(self, game: Game, asked: date | None = None, twist: bool = False) -> None:
        super().__init__(game)
        profile, worker = game.profile, game.worker
        self._worker, self._results = worker, profile.results(TWIST if twist else DAILY)
        self.day = day_for(self._results, asked)
        self.challenge = Challenge(self.day, twist)
        self.length, self.guide = self.challenge.length, self.challenge.guide
        stored = self._results.on(self.day)
        if stored:  # a finished day is shown again, unless it is past and so can be practised
            self.is_ranked = stored.is_open or (stored.ranked and self.day >= dates.today())
        else:
            self.is_ranked = profile.may_rank(self.challenge.kind, self.day)
        if self.is_ranked and not (stored and stored.is_done):
            profile.check_saving()
        self.comes_back_by = self.challenge.name + ("" if self.is_ranked else f" {self.day}")
        self._hands = replayed(self.challenge, stored) if self.is_ranked else []
        self.number, self._coach = len(self._hands), Coach(profile, worker)
        self._look_ahead()
        self._judged = [worker.soon(hand.judged) for hand in self._hands if not hand.table.is_open]
        self._costs = stored.costs[: len(self._judged)] if stored else []  # of the first hands
        self.lost_streak = lost_streak(profile, twist) if self.is_ranked and not stored else ""
        self._report: Report | None = None
        self._told: list[str] = []
        self._feats: list[str] = []
        self._is_arrival = False  # from `arrive` until the first move
        if stored and stored.is_open and self.played_out:  # an earlier release left it unscored
            self._finish()

    @property
    def rules(self) -> Rules:
        return self.challenge.rules

    def view(self) -> View:
        return self._hands[-1].table.view()

    @property
    def is_untouched(self) -> bool:
        """Whether the first move is still to be made."""
        return not any(hand.moves for hand in self._hands)

    def nets(self) -> list[int]:
        return [hand.table.view().net for hand in self._hands if not hand.table.is_open]

    def why_not(self, command: Command) -> str | None:
        if command in (Ask.HINT, Ask.CHART) and self.is_ranked:
            return _NO_HELP
        if command is Ask.CHART and self.challenge.is_nearly_dealt:
            return "No chart fits a shoe that is nearly dealt; ask for a hint"
        if command is Ask.NEXT and self.deciding:
            return "Finish this hand first"
        if command is Ask.NEXT:
            return "The day is over" if self.played_out else None
        if command is not Ask.CHART and not self.deciding:
            return "This hand is over"
        return self._hands[-1].table.why_not(command) if isinstance(command, Move) else None

    def _obey(self, command: Command) -> list[Update]:
        if command is Ask.HINT:
            return self._coach.ask_hint(self.view())
        self._coach.forget_hint()
        self._is_arrival = False
        if isinstance(command, Move):
            moved = self._hands[-1].play(command)
        else:
            self._hands.append(PlayedHand(self.challenge, self.number))
            self.number, moved = self.number + 1, self._hands[-1].dealt
        self._keep()
        self._look_ahead()
        if not self._hands[-1].table.is_open:
            self._judged.append(self._worker.soon(self._hands[-1].judged))
            self.profile.since_start.hands.update([self.challenge.name] * (not self.played_out))
        name = [spoken(self._hand_name)] if command is Ask.NEXT else []
        return [*name, moved, spoken(self._unseen_aloud())]

    def _look_ahead(self) -> None:
        """Judge the last hand's moves in advance, so the score is ready to save with the last."""
        if self.is_ranked and self.number == self.length and self.deciding:
            hand = self._hands[-1]
            self._worker.for_page(partial(hand.look_ahead, len(hand.moves), self.view()))

    def _keep(self) -> None:
        for job in takewhile(Future.done, self._judged[len(self._costs) :]):
            self._costs.append(job.result().cost)
        if self.played_out:
            self.profile.since_start.finish(self.challenge.name)
        if not self.is_ranked:
            if not self._results.on(self.day):  # so that no change of the clock can make it ranked
                self._store(DailyTry(ranked=False))
        elif self.played_out:
            self._finish()
        elif not self.is_untouched:  # a look at the first hand begins no try
            self._store(DailyTry(True, [hand.moves for hand in self._hands], costs=self._costs[:]))

    def _finish(self) -> None:
        """One write has the last move and the score, so no ending can leave the try unranked."""
        costs = self._costs + [hand.cost() for hand in self._hands[len(self._costs) :]]
        moves, cost = [hand.moves for hand in self._hands], sum(costs)
        with self.profile.changing():
            self._store(DailyTry(True, moves, cost, sum(self.nets()), costs))
            streak = self._results.streak(self.day)
            earned = {PERFECT_DAILY: cost == 0, WEEK_OF_DAILIES: streak >= _WEEK}
            if self.challenge.is_twist:
                earned = {PERFECT_TWIST: cost == 0}
            self._feats = [name for name in earned if earned[name] and self.profile.award(name)]

    def news(self) -> list[Update]:
        """A damaged month is told of when it is first read, which may be for the streak."""
        untold = [sentence for sentence in self._results.damage() if sentence not in self._told]
        self._told += untold
        self.report()  # which sets the line to share, even if the review is never opened
        return [*super().news(), *map(Note, untold), *self._coach.news()]

    def await_coach(self, seconds: float) -> None:
        self._coach.wait(seconds)

    def report(self, timeout: float = 0) -> Report | None:
        """None until every hand is played and judged."""
        if self._report or not self.played_out:
            return self._report
        if wait(self._judged, timeout).not_done:
            return None
        hands = [job.result() for job in self._judged]
        if self.is_ranked:
            report = ranked_report(self._results, self.challenge, hands)
            today = state_today(self._results)
            self._report = report._replace(feats=tuple(self._feats), today=today)
            self.game.last_words[self.challenge.name] = share_line(self._report)
        else:
            self._report = Report(self.challenge, False, hands, sum(hand.cost for hand in hands))
        return self._report

    def _store(self, played: DailyTry) -> None:
        self.profile.record(self.challenge.kind, self.day, played)

    # What it shows and offers

    def arrive(self) -> None:
        """Line mode hears the introduction, and then the hand that waits or else the next."""
        twist, (score, terms) = self.challenge.twist, self._introduction
        where = f"The daily of {self.day} is at {self.rules.title}."
        where = f"The twist of {self.day}: {twist.line}" if twist else where
        first = [score, terms, "" if twist else what_differs(self.rules)[0]]
        told = first if self.is_untouched else [terms]
        self.post(spoken(f"{where} Type {BACK} to stop.", self.lost_streak, *told))
        if self.deciding:
            self.post(spoken(self._hand_name, *self._aloud()))
        else:
            self.post(*self.do(Ask.NEXT))
        self._is_arrival = True

    @property
    def _hand_name(self) -> str:
        return f"Hand {self.number} of {self.length}."

    @property
    def _introduction(self) -> tuple[str, str]:
        """The two lines that matter, each of which fits the smallest window."""
        terms = (
            "One ranked try, with no hints." if self.is_ranked else "Practice, which is not ranked."
        )
        if self._is_overdue:
            terms = "Finish this try; today's comes next."
        return "Only poor moves count: $0 is perfect.", terms

    @property
    def _is_overdue(self) -> bool:
        return self.is_ranked and self.day < dates.today()

    def _unseen_aloud(self) -> str:
        if not (self.challenge.is_nearly_dealt and self.deciding):
            return ""
        return f"{unseen_in_words(self.view())} {peek(self.view())}".strip()

    def _aloud(self, width: int = 0) -> list[str]:
        return list(filter(None, [*hands(self.view()), self._unseen_aloud()]))

    def offers(self) -> list[Offer]:
        if not self._is_arrival:
            return super().offers()
        rank = Rank.URGENT if self._tells_lost_streak else Rank.HIDDEN
        go_on = Offer("", "Enter", "Go on", self._settle_in, rank=rank, deals=True)
        earlier = [] if self.challenge.is_twist else [day_before(self, self.challenge)]
        return [go_on, *super().offers(), *earlier]

    def _settle_in(self, _: str) -> None:
        self._is_arrival = False

    @property
    def _tells_lost_streak(self) -> bool:
        """The twist says this first, since a small screen has no room for it beside the counts."""
        return self._is_arrival and self.challenge.is_twist and bool(self.lost_streak)

    def finish(self) -> None:
        self.game.replace(self, self.review())

    def review(self) -> ReviewPage:
        page = ReviewPage(self.game, self.challenge, self.report)
        page.post(*self.news())
        return page

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        view, nets, twist = self.view(), self.nets(), self.challenge.twist
        if keyframe and not keyframe.told and not view.deciding:
            nets.pop()
        rules = [f"{self.rules.title}, {rules}" for rules in brief_rules(self.rules)]
        header = Header(
            title=self.challenge.name.capitalize() if self.is_ranked else f"Practice {self.day}",
            tag=self.profile.tag,
            notes=[f"Vegas Strip, but: {twist.name}", twist.name] if twist else rules,
            net=sum(nets),
            figure=f"{self.number} of {self.length}",
        )
        scene = round_scene(view, header)._replace(
            results=LastRounds(nets[-RESULTS_SHOWN:]), spoken=self._aloud
        )
        if not twist:
            return scene._replace(notes=self._daily_notes())
        return self._with_the_twist(scene, twist.line) if view.deciding else scene

    def _daily_notes(self) -> list[Note]:
        if self._is_arrival and (self._is_overdue or self.lost_streak):
            return [Note(self._introduction[1] if self._is_overdue else self.lost_streak, "accent")]
        if not self.is_untouched:
            return []
        differs, *shorter = what_differs(self.rules)
        return [Note(" ".join(self._introduction), "accent"), Note(differs, shorter=shorter)]

    def _with_the_twist(self, scene: TableScene, line: str) -> TableScene:
        headline, is_nearly_dealt = Note(line, "marked"), self.challenge.is_nearly_dealt
        if self._tells_lost_streak:
            return scene._replace(headline=headline, notes=[Note(self.lost_streak, "accent")])
        peeked = peek(scene.view) if is_nearly_dealt else ""
        notes, (score, terms) = [Note(peeked)], self._introduction
        if self.is_untouched:
            has_bars = is_nearly_dealt and self.profile.settings.display == "cards"
            terms = f"{'The bars are the unseen cards.' if has_bars else score} {terms}"
        if self.is_untouched or self._is_arrival:
            notes.append(Note(terms, "accent", optional=True))
        headline = headline._replace(optional=bool(peeked))  # the header names the twist too
        return scene._replace(headline=headline, notes=notes, shows_unseen=is_nearly_dealt)


def start_daily(game: Game, day: str, twist: bool = False) -> Session:
    daily = Daily(game, dates.parse_date(day) if day else None, twist)
    if daily.played_out:
        return daily.review()
    daily.arrive()
    return daily


def start_twist(game: Game, day: str) -> Session:
    return start_daily(game, day, twist=True)
