"""The page after a night: how it ended, the line to paste, and the coach's review."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from termjack.engine.rules import Rules
from termjack.game.company import names
from termjack.game.game import Game
from termjack.game.offers import AGAIN, BACK, Offer, Rank
from termjack.game.scene import Header, Note, Page, Poster
from termjack.game.session import Session
from termjack.modes.shift import dashboard, words
from termjack.modes.shift.boards import NightBoard
from termjack.modes.shift.colleagues import Colleagues
from termjack.modes.shift.commands import Step
from termjack.modes.shift.portraits import portrait_of
from termjack.modes.shift.report import best_hand
from termjack.modes.shift.review_page import NightReview
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import read_wish, session_for
from termjack.profile import dates
from termjack.profile.shifts import HOUR, HOURS, clock
from termjack.profile.week import last_weeks_winners
from termjack.text.layout import listed, plural
from termjack.text.names import Names

_IS_OPEN = " is open."


class Morning(Session):
    """It comes back at the next start, until the player has left it or quit from it."""

    is_away, guide, comes_back_by = True, words.GUIDE, "shift"

    def __init__(self, game: Game, run: Run) -> None:
        super().__init__(game)
        assert run.ending
        self._run, self._night, self._ending = run, run.night, run.ending
        self._rewards = [*filter(None, [self.profile.why_not_kept]), *run.rewards]
        self._colleagues = Colleagues.of(game, run.day, afresh=True)
        self._winners = run.day and game.worker.for_page(partial(last_weeks_winners, dates.today()))
        # A copy, which overtime cannot change under the coach
        self._review = NightReview(game, replace(run.night, log=list(run.night.log)))
        self._share = words.share_lines(run.ending, self._run.overtime)
        game.last_words["shift"] = self._share[0]

    @property
    def rules(self) -> Rules:
        return self._night.table.rules

    def offers(self) -> list[Offer]:
        level, is_next = self._run.record.level, self._run.record.level != self._night.level
        label = f"Level {level}" if is_next else "Again"
        again = Offer(AGAIN, "Enter", label, self._again, deals=True)
        why_not = self._night.why_not(Step.OVERTIME)
        no_board = None if self._run.day else "Only a date's shift has a ranking"
        return [
            again._replace(other_words=["shift"]),
            Offer(Step.OVERTIME, "o", "Overtime", self._work_on, why_not),
            Offer(
                "review", "v", "Review", self._open_the_review, about="your luck and your choices"
            ),
            Offer(
                "replay",
                "p",
                "Your replay" if self._board else "Replay",
                self._replay,
                self.profile.why_not_kept.removesuffix(".") or None,
                Rank.MINOR,
            ),
            Offer("", "r", "Ranking", self._open_the_board, no_board),
            *(self._board.offers(self.game) if self._board else []),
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

    def _open_the_board(self, _: str) -> None:
        self.game.go("scores", f"shift {self._run.day}")

    def _replay(self, whose: str) -> None:
        self.game.go("replay", whose)

    def _open_the_review(self, _: str) -> None:
        self.game.open(self._review)

    def scene(self) -> Page:
        night, ending = self._night, self._ending
        notes, brief_notes = self._notes()
        poster = Poster(
            sky="grave" if ending.ended_by else "sunrise",
            caption=words.caption(ending),
            figure=clock(ending.minute),
            portrait=portrait_of(night.daemon, "wins"),
            timeline=dashboard.timeline(night, night.minute, self._colleagues.now),
            notes=notes,
            brief_notes=brief_notes,
            line=self._share,
            table=self._board_lines,
        )
        overtime = "" if night.why_not(Step.OVERTIME) else f"{Step.OVERTIME} to work on, "
        question = f"Type review, {overtime}{AGAIN} for another night, or {BACK}."
        header = Header(
            "Tonight's shift" if self._run.day == dates.today() else "The night shift",
            figure=self._place() or str(self._run.day or f"Level {night.level}"),
        )
        return Page(header, poster, question=question, spoken=self._spoken)

    def _notes(self) -> tuple[list[Note], list[Note]]:
        """With a line for each thing that has opened, and in brief, with one list of them."""
        feats = [text for text in self._rewards if text.startswith("Feat: ")]
        parts = (text.partition(_IS_OPEN) for text in self._rewards)
        opened = {thing: about.strip() for thing, is_open, about in parts if is_open}
        others = [
            Note(text) for text in self._rewards if text not in feats and _IS_OPEN not in text
        ]
        lines = [Note(thing + _IS_OPEN, "won", [about]) for thing, about in opened.items()]
        in_one = [Note(f"Now open: {listed([thing.lower() for thing in opened])}.")]
        names = [text.removeprefix("Feat: ").partition(" (")[0] for text in feats]
        earned = Note(f"{'Feats' if names[1:] else 'Feat'}: {listed(names)}." if names else "")
        if len(feats) == 1:
            earned = Note(feats[0], shorter=[earned.text])
        headline = Note(self._headline(), "accent")
        best = Note(best_hand(self._night.log), "quiet", optional=True)
        in_brief = in_one if lines[1:] else lines
        return (
            [headline, *lines, *others, earned, best],
            [headline, *in_brief, *others, earned._replace(optional=True), best],
        )

    def _headline(self) -> str:
        night, ending = self._night, self._ending
        if night.hour >= HOURS:
            met = plural(self._run.overtime, "quota")
            return f"DNS was done by {clock(ending.minute)}, and you met {met} in overtime."
        if not ending.ended_by:
            return f"In bed by {clock(ending.minute)}. You won the night!"
        if ending.gave_up:
            return f"You gave up at {clock(ending.minute)}."
        gap = words.short(night.need)
        return f"{words.title_of(night.daemon)} got you at {clock(ending.minute)}, {gap} short."

    def _graves(self) -> list[str]:
        graves = sorted(self._colleagues.now.graves.items())
        return [f"RIP {names(fallen)}, by {clock((hour + 1) * HOUR)}." for hour, fallen in graves]

    @property
    def _board(self) -> NightBoard | None:
        if not (self._run.day and self._colleagues.are_read):
            return None
        return NightBoard(self._run.day, self._colleagues.now.board, has_keys=True)

    def _place(self) -> str:
        """A small window may have no room for the player's row."""
        rows = self._board.rows if self._board and self._run.is_ranked else []
        own = next((row for row in rows if row.profile == self.profile.name), None)
        return f"place {own.place} of {len(rows)}" if own and rows[1:] else ""

    def _board_lines(self, width: int) -> list[str]:
        winners = self._winners.result() if self._winners and self._winners.done() else []
        names = Names(self.profile.name, [row.profile for row in winners])
        return self._board.lines(names, width) if self._board else []

    def _spoken(self, width: int) -> Iterator[str]:
        yield from (self._headline(), *self._rewards, self._share[0])
        self._colleagues.wait()
        yield from (*self._board_lines(width), *self._graves())
