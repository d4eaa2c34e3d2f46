"""The page after a night: how it ended, the line to paste, and the coach's review."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.game.offers import AGAIN, BACK, Offer
from termjack.game.scene import Header, Page, Text
from termjack.game.session import Session
from termjack.game.updates import Update, spoken
from termjack.modes.shift import log, words
from termjack.modes.shift.boards import Colleagues, board_lines
from termjack.modes.shift.coach.review import review_play, review_purchases
from termjack.modes.shift.commands import Step
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import read_wish, session_for
from termjack.profile.shifts import HOUR, HOURS, clock
from termjack.signals import interruptible
from termjack.text.layout import Gain, Heading, Loss, fold, grid, listed, plural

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
_PICTURE_WIDTH, _ROOM_FOR_A_PICTURE = 18, 70


class Morning(Session):
    """It comes back at the next start, until the player has left it or quit from it."""

    is_away, guide, comes_back_by = True, words.GUIDE, "shift"

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game)
        assert run.ending
        self._run, self._night, self._ending = run, run.night, run.ending
        self._rewards = [*filter(None, [self.profile.why_not_kept]), *run.rewards]
        self._colleagues = Colleagues(game)
        played = replace(
            run.night, log=list(run.night.log)
        )  # which overtime cannot change under the coach
        self._play = game.worker.for_page(partial(review_play, played))
        self._purchases = game.worker.for_page(partial(review_purchases, played))  # slower
        self._overtime = max(run.night.quotas_met - HOURS, 0)
        self._share = game.last_words["shift"] = words.share_line(run.ending, self._overtime)

    @property
    def rules(self) -> Rules:
        return self._night.table.rules

    def offers(self) -> list[Offer]:
        again = Offer(AGAIN, "Enter", "Another night", self._again, deals=True)
        why_not = self._night.why_not(Step.OVERTIME)
        return [
            again._replace(other_words=["shift"]),
            Offer(Step.OVERTIME, "o", "Overtime", self._work_on, why_not),
            Offer("review", "", "Review", self._say_review, about="your luck and your choices"),
            self.way_back()._replace(act=self._go_back),
        ]

    def _again(self, wish: str) -> None:
        read_wish(wish)  # a refusal must not lose this page
        self._run.close()
        self.game.go("shift", wish)
        self.game.close(self)

    def _go_back(self, _: str) -> None:
        self._run.close()
        self.game.close(self)

    def _work_on(self, _: str) -> None:
        self._run.do(Step.OVERTIME)
        self.game.replace(self, session_for(self.game, self._run))

    def leave(self, for_good: bool) -> None:
        if for_good:
            self._run.close()

    def _say_review(self, _: str) -> list[Update]:
        with interruptible():
            return [spoken(*self._play.result(), self._purchases.result())]

    def scene(self) -> Page:
        header = Header("The night shift", figure=f"made {words.short(self._night.winnings)}")
        text = Text(
            self._lines, (self._play.done(), self._purchases.done(), self._colleagues.are_read)
        )
        overtime = "" if self._night.why_not(Step.OVERTIME) else f"{Step.OVERTIME} to work on, "
        question = f"Type review, {overtime}{AGAIN} for another night, or {BACK}."
        return Page(header, text, question=question, spoken=self._spoken)

    def _headline(self) -> str:
        night, ending = self._night, self._ending
        if night.hour >= HOURS:
            met = plural(self._overtime, "quota")
            return f"DNS was done by {clock(ending.minute)}, and you met {met} in overtime."
        if not ending.ended_by:
            return f"In bed by {clock(ending.minute)}. You lasted the night!"
        if ending.gave_up:
            return f"You gave up at {clock(ending.minute)}."
        gap = words.short(night.need)
        return f"{words.title_of(night.daemon)} got you at {clock(ending.minute)}, {gap} short."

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

    def _graves(self) -> list[str]:
        graves = sorted(self._colleagues.graves(self._run.date).items())
        return [f"RIP {listed(fallen)}, by {clock((hour + 1) * HOUR)}." for hour, fallen in graves]

    def _lines(self, width: int) -> list[str]:
        ending, width = self._ending, min(width, 76)
        hours = self._daemons(width - _PICTURE_WIDTH * (width >= _ROOM_FOR_A_PICTURE))
        if width >= _ROOM_FOR_A_PICTURE:
            stone = _GRAVE.format("on call", clock(ending.minute), (ending.ended_by or "")[:9])
            picture = (stone if ending.ended_by else _SUNRISE).splitlines()
            rows = zip_longest(picture, hours, fillvalue="")
            hours = [f"{left:{_PICTURE_WIDTH}}{right}" for left, right in rows]
        coach = list(self._play.result()) if self._play.done() else []
        coach.append(
            self._purchases.result()
            if self._purchases.done()
            else "The coach is going through it..."
        )
        return [
            *map(Loss if ending.ended_by else Gain, fold(self._headline(), width)),
            *(Heading(line) for reward in self._rewards for line in fold(reward, width)),
            *fold(self._share, width),
            "",
            *self._board(width),
            *hours,
            "",
            *(line for text in (*self._graves(), *coach) for line in fold(text, width)),
        ]

    def _board(self, width: int) -> list[str]:
        if not self._run.date or not self._colleagues.are_read:
            return []
        return [*board_lines(self._colleagues.board(self._run.date), width, self.profile.name), ""]

    def _spoken(self, width: int) -> Iterator[str]:
        yield from (self._headline(), *self._rewards, self._share)
        self._colleagues.wait()
        yield from (*filter(None, self._board(width)), *self._graves())
