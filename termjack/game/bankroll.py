"""What the tables for the bankroll have in common: the top row, the count and the menu."""

from collections.abc import Collection

from termjack.engine.money import dollars
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.animation import Keyframe
from termjack.game.base import HomeTable
from termjack.game.betting import FINISH_FIRST, BettingSession
from termjack.game.offers import ANSWER, Offer, Rank
from termjack.game.scene import Header, LastRounds, Note, TableScene
from termjack.game.table import Command, round_scene
from termjack.game.updates import Update
from termjack.profile.feats import announcement
from termjack.text import narration, rulebook
from termjack.text.layout import faces, plural

_SOON = 0.05  # seconds


class BankrollSession(BettingSession, HomeTable):
    is_home = True

    def get_up(self) -> None:
        if self.view().phase != "bet":
            raise Refusal(FINISH_FIRST)

    @property
    def _count_is_asked(self) -> bool:
        return self._coach.count_check.is_asked and self.profile.settings.count_check

    def do(self, command: Command) -> list[Update]:
        """Any command skips an unanswered count check."""
        self.check(command)
        self._coach.count_check.skip()
        return self._obey(command)

    def news(self) -> list[Update]:
        news, game = super().news(), self.game
        if game.late_news and game.sessions[-1:] == [self]:
            late = game.late_news.take()
            game.late_news = game.late_news if late is None else None
            news += late or []
        return news

    def timeout(self) -> float | None:
        return _SOON if self.game.late_news and self.game.sessions[-1:] == [self] else None

    def answer_count(self, typed: str) -> list[Update]:
        """An empty answer skips the question."""
        if typed:
            return [Note(self._coach.count_check.answer(typed, self.view()))]
        self._coach.count_check.skip()
        return []

    def _milestones(self, feats_before: Collection[str], view: View) -> list[Update]:
        """After a round: any new feats, and how the run went if it has ended."""
        record = self.profile.player.feat_record
        told = [announcement(name) for name in record.feats if name not in feats_before]
        if view.broke:
            run = record.run
            best = f", best hand {faces(run.best_cards)} won {dollars(run.best_cents)}"
            peak = f"peak {dollars(run.peak_cents)}{best if run.best_cards else ''}"
            told.append(f"That run: {plural(run.rounds, 'round')}, {peak}.")
        return list(map(Note, told))

    def offers(self) -> list[Offer]:
        game, view = self.game, self.view()
        answer = Offer(ANSWER, "Enter", narration.COUNT_ASKED, self.answer_count, rank=Rank.HIDDEN)
        busy = FINISH_FIRST if view.deciding else None  # a is next to s, and the try is ranked
        tables = Rank.WAY_OUT if view.phase == "bet" else Rank.OTHER_WAY
        if view.under_minimum and not view.broke:
            tables = Rank.MAIN
        # A move has each of these two letters while a hand is in play, and always in line mode.
        shift = game.offer("nights", "n", Rank.IDLE)._replace(word="", label="Shift")
        records = game.offer("records", "r")._replace(word="")
        return [
            *([answer] if self._count_is_asked else []),
            *([] if busy else [shift, records]),
            game.offer("tour", "u", Rank.IDLE)._replace(label="Tour"),
            game.offer("daily", "a", Rank.IDLE)._replace(label="Daily", refusal=busy),
            *super().offers(),
            game.offer("tables", "t", tables)._replace(while_typing=True),
            game.offer("menu", "Tab", Rank.WAY_OUT),
            *self.menu_words,
        ]

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        view, since_start = self.view(), self.profile.since_start
        shown = keyframe.view if keyframe else view
        is_untold = keyframe and not keyframe.told and view.phase == "bet"
        recent = since_start.before_last if is_untold else since_start.recent
        header = Header(
            title=shown.rules.title,
            tag=self.tag,
            notes=rulebook.brief_rules(shown.rules),
            net=recent.net,
            figure=dollars(shown.bankroll),
        )
        notes = []
        if view.broke:
            notes.append(Note(f"{narration.BROKE}.", "accent", optional=True))
        elif view.under_minimum:
            notes.append(Note(narration.under_minimum(view, "Press t"), "accent"))
        return round_scene(view, header)._replace(
            question=self._question(view),
            notes=notes,
            results=LastRounds(recent.results),
            shows_shoe=True,
            shows_count=self.profile.settings.count,
        )

    def _question(self, view: View) -> str:
        if self._count_is_asked:
            return f"{narration.COUNT_ASKED} Type it, or nothing to skip."
        if view.broke:
            return f"{narration.BROKE}: type rebuy."
        if view.under_minimum:
            return narration.under_minimum(view, "Type tables")
        count = f"{narration.count_line(view)}. " if self.profile.settings.count else ""
        if view.deciding:
            return count + narration.typed_question(view)
        last = self.last_stake
        again = f", or again for {dollars(last)}" if view.rules.takes(last) else ""
        bet = rulebook.place_your_bet(view.rules, "Type")
        return f"{count}Bankroll {dollars(view.bankroll)}. {bet}{again}."
