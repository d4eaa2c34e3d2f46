"""The page after a night: how it ended, the line to paste, and the coach's review."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.game.offers import AGAIN, BACK, Offer
from termjack.game.scene import Header, Note, Page, Poster, Text
from termjack.game.session import Session
from termjack.modes.shift import dashboard, log, words
from termjack.modes.shift.boards import board_lines
from termjack.modes.shift.coach.review import review_play, review_purchases
from termjack.modes.shift.colleagues import Colleagues
from termjack.modes.shift.commands import Step
from termjack.modes.shift.night import Night
from termjack.modes.shift.portraits import portrait_of
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import read_wish, session_for
from termjack.profile import dates
from termjack.profile.shifts import HOUR, HOURS, clock
from termjack.signals import interruptible
from termjack.text.layout import faces, fold, grid, listed, plural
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
        self._colleagues = Colleagues(game, run.day)
        # A copy, which overtime cannot change under the coach
        self._played = played = replace(run.night, log=list(run.night.log))
        self._play = game.worker.for_page(partial(review_play, played))
        self._purchases = game.worker.for_page(partial(review_purchases, played))  # slower
        self._overtime = max(run.night.quotas_met - HOURS, 0)
        self._share = words.share_lines(run.ending, self._overtime)
        game.last_words["shift"] = self._share[0]

    @property
    def rules(self) -> Rules:
        return self._night.table.rules

    def offers(self) -> list[Offer]:
        level, is_next = self._run.record.level, self._run.record.level != self._night.level
        label = f"Level {level}" if is_next else "Again"
        again = Offer(AGAIN, "Enter", label, self._again, deals=True)
        why_not = self._night.why_not(Step.OVERTIME)
        no_board = None if self._run.day else "Only tonight's shift has a ranking"
        return [
            again._replace(other_words=["shift"]),
            Offer(Step.OVERTIME, "o", "Overtime", self._work_on, why_not),
            Offer("review", "v", "Review", self._review, about="your luck and your choices"),
            Offer("", "r", "Ranking", lambda _: self.game.go("scores", "shift"), no_board),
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

    def _review(self, _: str) -> None:
        self.game.open(Review(self.game, self._played, self._play, self._purchases))

    def scene(self) -> Page:
        night, ending = self._night, self._ending
        graves = self._colleagues.now.graves
        caption = "Gave up at" if ending.gave_up else "Fell at" if ending.ended_by else "In bed by"
        notes, brief_notes = self._notes()
        poster = Poster(
            sky="grave" if ending.ended_by else "sunrise",
            caption=caption,
            figure=clock(ending.minute),
            portrait=portrait_of(night.daemon, "wins"),
            timeline=dashboard.timeline(night, night.minute, graves),
            notes=notes,
            brief_notes=brief_notes,
            line=self._share,
            table=self._board,
        )
        overtime = "" if night.why_not(Step.OVERTIME) else f"{Step.OVERTIME} to work on, "
        question = f"Type review, {overtime}{AGAIN} for another night, or {BACK}."
        header = Header(
            "Tonight's shift" if self._run.day == dates.today() else "The night shift",
            figure=str(self._run.day or f"Level {night.level}"),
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
        best = Note(self._best_hand(), "quiet", optional=True)
        in_brief = in_one if lines[1:] else lines
        return (
            [headline, *lines, *others, earned, best],
            [headline, *in_brief, *others, earned._replace(optional=True), best],
        )

    def _best_hand(self) -> str:
        hands = [entry for entry in self._night.log if isinstance(entry, log.Played)]
        best = max(hands, key=lambda hand: hand.cents, default=None)
        if not (best and best.cents):
            return ""
        cards = " and ".join(faces(hand.cards.split()) for hand in best.hands)
        return f"Best hand: {cards}, for {words.short(best.cents)}."

    def _headline(self) -> str:
        night, ending = self._night, self._ending
        if night.hour >= HOURS:
            met = plural(self._overtime, "quota")
            return f"DNS was done by {clock(ending.minute)}, and you met {met} in overtime."
        if not ending.ended_by:
            return f"In bed by {clock(ending.minute)}. You won the night!"
        if ending.gave_up:
            return f"You gave up at {clock(ending.minute)}."
        gap = words.short(night.need)
        return f"{words.title_of(night.daemon)} got you at {clock(ending.minute)}, {gap} short."

    def _graves(self) -> list[str]:
        graves = sorted(self._colleagues.now.graves.items())
        return [f"RIP {listed(fallen)}, by {clock((hour + 1) * HOUR)}." for hour, fallen in graves]

    def _board(self, width: int) -> list[str]:
        if not self._run.day or not self._colleagues.are_read:
            return []
        return board_lines(self._colleagues.now.board, Names(self.profile.name), width)

    def _spoken(self, width: int) -> Iterator[str]:
        yield from (self._headline(), *self._rewards, self._share[0])
        self._colleagues.wait()
        yield from (*self._board(width), *self._graves())


class Review(Session):
    """The coach's, which begins with what went well, and each daemon's figures."""

    is_away, guide = True, words.GUIDE

    def __init__(
        self, game: Game, night: Night, play: Future[list[str]], purchases: Future[str]
    ) -> None:
        super().__init__(game)
        self._night, self._play, self._purchases = night, play, purchases

    @property
    def rules(self) -> Rules:
        return self._night.table.rules

    def scene(self) -> Page:
        text = Text(self._lines, (self._play.done(), self._purchases.done()))
        return Page(
            Header("Review", figure=f"made {words.short(self._night.winnings)}"),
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
