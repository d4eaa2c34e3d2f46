"""One match against the rivals. They move at once, and a front end shows that at its own pace."""

from collections.abc import Sequence
from concurrent.futures import Future, wait

from termjack.coach.match.advice import advise_bets, advise_move
from termjack.coach.match.bets import bet_chances, candidates
from termjack.coach.match.moves import move_chances
from termjack.engine.match import HANDS
from termjack.engine.moves import Bet, Move
from termjack.engine.view import View
from termjack.game.coaching.chart_cache import chart_move
from termjack.game.coaching.coach import Coach
from termjack.game.coaching.worker import Worker
from termjack.game.commands import Command
from termjack.game.old_betting import BettingSession
from termjack.game.old_updates import FeatEarned, Update
from termjack.game.table import Ask
from termjack.game.updates import Signal
from termjack.modes.match.rivals import usual_move
from termjack.modes.match.stored import YOU, Decision, TourMatch, store
from termjack.modes.match.updates import Acted, BetHint, HandBegun, MoveHint, Result, acted
from termjack.profile.choices import STOPS
from termjack.profile.feats import CHAMPION, COMEBACK, FIRST_TROPHY, UNAIDED
from termjack.profile.ledger import now
from termjack.profile.open_profile import OpenProfile
from termjack.signals import interruptible


class MatchSession(BettingSession):
    """Once `result` is there the match is out of the save, and the rest can only be watched."""

    asks: Sequence[Ask] = (
        Ask.BET,
        Ask.AGAIN,
        Ask.ALL_IN,
        Ask.HINT,
        Ask.CHART,
        Ask.NEXT,
        Ask.GIVE_UP,
    )

    def __init__(
        self, profile: OpenProfile, worker: Worker, playing: TourMatch, opening: list[Update]
    ) -> None:
        super().__init__(profile, Coach(profile, worker))
        self.playing, self._match, self._worker = playing, playing.match, worker
        self.is_first = not profile.player.tour.played  # and so explains itself
        self.result: Result | None = None
        self._hints: list[Future[BetHint | MoveHint]] = []
        self.seen = self._match.view(YOU)
        begun = HandBegun(self.seen, resumed=playing.is_begun)
        self._waiting_news = [begun, *self._play_on_and_save([]), *opening]

    def view(self) -> View:
        return self.seen.view

    @property
    def _last_stake(self) -> int:
        return self.seen.last_stake

    def why_not(self, command: Command) -> str | None:
        match = self._match
        if command is Ask.NEXT:
            if match.is_over or (self.result and self.result.gave_up):
                return "The match is over"
            return None if match.hand_is_over else "Finish this hand first"
        if command is not Ask.CHART and self.result:
            return "The match is over" if match.is_over else "You are out of this match"
        if command in (Ask.BET, Ask.HINT, Ask.AGAIN) and match.hand_is_over:
            return "This hand is over"
        return None if command is Ask.HINT else super().why_not(command)

    def _why_not_move(self, move: Move | Bet) -> str | None:
        return self._match.why_not(move, YOU)

    def _obey(self, command: Command) -> list[Update]:
        if command is Ask.HINT:
            return self._ask_hint()
        self._hints = []
        if command is Ask.NEXT:
            self._match.next_hand()
            return self._play_on_and_save([HandBegun(self._match.view(YOU))])
        if command is Ask.GIVE_UP:
            with self.profile.changing():
                return [self._finish(len(self._match.remaining), gave_up=True)]
        return super()._obey(command)

    def _move(self, move: Move | Bet) -> list[Update]:
        self._judge(move)
        return self._play_on_and_save([self._act(move, YOU)])

    def _act(self, move: Move | Bet, seat: int) -> Acted:
        rival = self.playing.stop.rivals[seat - 1]
        plays = seat != YOU and isinstance(move, Move)
        unusual = plays and move is not usual_move(rival, self._match.view(seat).view)
        return acted(self._match, move, seat, YOU, unusual)

    def _play_on_and_save(self, updates: list[Update]) -> list[Update]:
        """The rivals move until it is the player's turn or the hand is over."""
        match = self._match
        while turn := self.playing.rivals_move():
            updates.append(self._act(*turn))
        self.seen = match.view(YOU)
        if not self.result:
            with self.profile.changing():
                if place := match.places().get(YOU):
                    updates.append(self._finish(place))
                else:
                    self.profile.player.tour.match = store(self.playing)
        return updates

    def _finish(self, place: int, gave_up: bool = False) -> Result:
        playing, player = self.playing, self.profile.player
        stop, won = playing.stop.number, place == 1
        was = player.tour.at(stop)
        is_first_win, record = won and not was.won, was.best_cents
        player.tour.add(stop, won, playing.hinted, self._match.stacks()[YOU])
        crowns = is_first_win and player.tour.trophies == STOPS
        earned = self._feats() if won and not self.profile.practice else []
        feats = [FeatEarned(name) for name in earned if name not in player.story.feats]
        player.story.feats |= {feat.name: now() for feat in feats}
        self.result = Result(playing, place, gave_up, is_first_win, crowns, record, feats)
        return self.result

    def _feats(self) -> list[str]:
        """For a win."""
        match, is_final = self._match, self.playing.stop.number == STOPS
        before = match.stacks(HANDS - 1)
        others = [r.seat for hand in match.log[HANDS - 1 : HANDS] for r in hand.seats if r.seat]
        earned = {
            FIRST_TROPHY: True,
            COMEBACK: len(others) > 1 and all(before[seat] > before[YOU] for seat in others),
            CHAMPION: is_final,
            UNAIDED: is_final and not self.playing.hinted,
        }
        return [name for name, has in earned.items() if has]

    def _judge(self, move: Move | Bet) -> None:
        """Keep the decision that has cost most. The quick estimates are good enough for that."""
        seen, readings, view = self.seen, self.playing.stop.readings, self.view()
        made = move.cents if isinstance(move, Bet) else move
        chances: dict[Move | int, float] = {}
        if isinstance(move, Bet):
            chances |= bet_chances(seen, readings, sorted({move.cents, *candidates(seen)})).items()
        else:
            chances |= move_chances(seen, readings).chances.items()
        best = max(chances, key=chances.__getitem__)
        cards, up = (view.hand.cards, view.dealer[0]) if view.deciding else ([], "")
        decision = Decision(seen.hand, cards, up, made, best, chances[made], chances[best])
        if decision.cost > (self.playing.costliest.cost if self.playing.costliest else 0):
            self.playing.costliest = decision

    def _ask_hint(self) -> list[Update]:
        seen, readings, soon = self.seen, self.playing.stop.readings, self._worker.soon
        if not self.playing.hinted:
            self.playing.hinted = True
            self._play_on_and_save([])
        if self._hints:
            return []
        if seen.view.phase == "bet":
            self._hints = [soon(lambda: BetHint(seen, advise_bets(seen, readings)))]
        else:
            found = soon(lambda: advise_move(seen, readings))
            self._hints = [
                soon(lambda: MoveHint(seen, found.result(), None)),
                self._worker.for_page(
                    lambda: MoveHint(seen, found.result(), chart_move(seen.view))
                ),
            ]
        return [Signal.THINKING]

    def news(self) -> list[Update]:
        done = [hint for hint in self._hints if hint.done()]
        if done:
            del self._hints[: self._hints.index(done[-1]) + 1]
        return [*super().news(), *(hint.result() for hint in done[-1:])]

    def await_coach(self, seconds: float) -> None:
        with interruptible():
            wait(self._hints, seconds)
