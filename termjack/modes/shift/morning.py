"""The page after a night: how it ended, the line to paste, and the coach's review."""

from collections.abc import Iterator
from functools import partial

from termjack.engine.money import DOLLAR
from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.game.offers import AGAIN, BACK, Offer, Rank
from termjack.game.scene import Header, Page, Text
from termjack.game.session import Session
from termjack.game.updates import Update, spoken
from termjack.modes.shift import words
from termjack.modes.shift.boards import Colleagues, board_lines
from termjack.modes.shift.review import review_picks, review_play
from termjack.modes.shift.run import Run
from termjack.profile.shifts import HOURS
from termjack.signals import interruptible
from termjack.text.layout import Gain, Heading, Loss, fold, listed

_GRAVE = """
   .-------.
  /  R I P  \\
  |{:^9}|
  |{:^9}|
  |         |
  |{:^9}|
 _|_________|_
"""
_SUNRISE = """
   \\   |   /
 `.  .---.  .'
 -- /     \\ --
~~~~~~~~~~~~~~~
   ~~~~~~~~~
     ~~~~~
"""
_PICTURE_WIDTH, _ROOM_FOR_A_PICTURE, _ROOM_FOR_LEFT = 18, 70, 44


def _in_columns(figures: list[str]) -> str:
    return "".join(f" {figure:>7}" for figure in figures)


class Morning(Session):
    is_away, guide = True, words.GUIDE

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game)
        assert run.ending
        self._run, self._night, self._ending = run, run.night, run.ending
        self._rewards = [
            *filter(None, [self.profile.why_not_kept]),
            *run.rewards,
            *run.take_feats(),
        ]
        self._colleagues = Colleagues(game)
        self._play = game.worker.for_page(partial(review_play, run.night))
        self._picks = game.worker.for_page(partial(review_picks, run.night))  # which takes longer
        game.last_words["shift"] = words.share_line(run.ending)

    @property
    def rules(self) -> Rules:
        return self._night.table.rules

    def offers(self) -> list[Offer]:
        again = Offer(AGAIN, "Enter", "Another night", self._again, deals=True)
        return [
            again._replace(other_words=["shift"]),
            Offer("review", "", "Review", self._say_review, about="your luck and your choices"),
            self.way_back()._replace(rank=Rank.WAY_OUT),
        ]

    def _again(self, wish: str) -> None:
        self.game.go("shift", wish)
        self.game.close(self)

    def _say_review(self, _: str) -> list[Update]:
        with interruptible():
            return [spoken(*self._play.result().lines(), self._picks.result())]

    def scene(self) -> Page:
        header = Header("The night shift", figure=f"made {words.short(self._ending.won_cents)}")
        text = Text(self._lines, (self._play.done(), self._picks.done(), self._colleagues.are_read))
        question = f"Type review, {AGAIN} for another night, or {BACK}."
        return Page(header, text, question=question, spoken=self._spoken)

    def _headline(self) -> str:
        night = self._night
        if night.won:
            return f"{words.clock(HOURS)}. You lasted the night!"
        if night.won is None:
            return f"You gave up at {words.clock(night.hour)}."
        gap = words.short(night.quota - night.money)
        return f"{words.title_of(night.daemon)} got you at {words.clock(night.hour)}, {gap} short."

    def _hours(self, width: int) -> list[str]:
        night, graves, rows = self._night, self._colleagues.graves(self._run.date), []
        money, columns = night.plan.level.money * DOLLAR, 3 if width >= _ROOM_FOR_LEFT else 2
        for hour, daemon in enumerate(night.plan.daemons):
            quota = night.plan.level.quotas[hour] * DOLLAR
            name, figures = "", ["", words.short(quota), ""]
            if hour < len(night.nets):
                money += (made := sum(night.nets[hour])) - quota
                left = words.short(money) if night.won or hour < night.hour else ""
                name, figures = daemon.name, [words.short(made), words.short(quota), left]
            row = f"{words.clock(hour)} {name:10}{_in_columns(figures[:columns])}"
            fallen = graves.get(hour, [])
            more = f" +{len(fallen) - 1}" if fallen[1:] else ""
            rip = [f"  RIP {listed(fallen)}", f"  RIP {fallen[0]}{more}"] if fallen else [""]
            grave = next((text for text in rip if len(row + text) <= width), "")
            rows += [row + grave, *(rip[-1:] if fallen and not grave else [])]
        return [" " * 16 + _in_columns(["made", "quota", "left"][:columns]), *rows]

    def _lines(self, width: int) -> list[str]:
        night, width = self._night, min(width, 76)
        hours = self._hours(width - _PICTURE_WIDTH * (width >= _ROOM_FOR_A_PICTURE))
        if width >= _ROOM_FOR_A_PICTURE:
            stone = _GRAVE.format("on call", words.clock(night.hour), night.daemon.name[:9])
            picture = (_SUNRISE if night.won else stone).splitlines()
            picture += [""] * len(hours)
            hours = [f"{picture[at]:{_PICTURE_WIDTH}}{row}" for at, row in enumerate(hours)]
        coach = self._play.result().lines() if self._play.done() else []
        coach.append(
            self._picks.result() if self._picks.done() else "The coach is judging your picks..."
        )
        return [
            *map(Gain if night.won else Loss, fold(self._headline(), width)),
            *(Heading(line) for reward in self._rewards for line in fold(reward, width)),
            *fold(words.share_line(self._ending), width),
            "",
            *self._board(width),
            *hours,
            "",
            *(line for text in coach for line in fold(text, width)),
        ]

    def _board(self, width: int) -> list[str]:
        if not self._run.date or not self._colleagues.are_read:
            return []
        return [*board_lines(self._colleagues.board(self._run.date), width, self.profile.name), ""]

    def _spoken(self, width: int) -> Iterator[str]:
        yield from (self._headline(), *self._rewards, words.share_line(self._ending))
        self._colleagues.wait()
        yield from filter(None, self._board(width))
        for hour, fallen in sorted(self._colleagues.graves(self._run.date).items()):
            yield f"RIP {listed(fallen)}, at {words.clock(hour)}."
