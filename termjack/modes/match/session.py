"""One match against the rivals. They move at once, and a front end shows that at its own pace."""

from collections.abc import Sequence
from concurrent.futures import Future, wait

from termjack.coach.match.advice import advise_bets, advise_move
from termjack.coach.match.bets import bet_chances, candidates
from termjack.coach.match.moves import move_chances
from termjack.engine.moves import Bet, Move
from termjack.engine.view import View
from termjack.errors import Refusal, quote
from termjack.game.animation import Keyframe
from termjack.game.betting import BettingSession
from termjack.game.coaching.chart_cache import chart_move
from termjack.game.game import Game
from termjack.game.giving_up import GivingUp
from termjack.game.offers import Offer, Rank, onward
from termjack.game.scene import Note, TableScene
from termjack.game.table import Ask, Command
from termjack.game.updates import Advice, Signal, Spoken, Update, spoken
from termjack.modes.match import words
from termjack.modes.match.hints import bet_advice, move_advice
from termjack.modes.match.result import MatchOutcome, ResultPage
from termjack.modes.match.rivals import usual_move
from termjack.modes.match.stored import YOU, Chances, Decision, TourMatch, store
from termjack.modes.match.table import (
    guide_for,
    hand_begun,
    match_scene,
    turn_taken,
    with_the_most_named,
)
from termjack.modes.match.tour import choose_match
from termjack.modes.match.turns import acted
from termjack.profile.feats import CHAMPION, COMEBACK, FIRST_TROPHY, UNAIDED
from termjack.profile.ledger import now
from termjack.profile.tour import STOPS
from termjack.signals import interruptible
from termjack.text.differences import what_differs
from termjack.text.layout import listed
from termjack.text.rulebook import main_rules


class MatchSession(BettingSession):
    """Once `result` is there the match is out of the save, and the rest can only be watched."""

    is_away, comes_back_by = True, "match"

    def __init__(self, game: Game, playing: TourMatch, opening: Sequence[Note]) -> None:
        super().__init__(game)
        self._worker, self.guide = game.worker, guide_for(playing.match.hands)
        self.playing, self._match = playing, playing.match
        self._is_first = not self.profile.player.tour.played
        self._giving_up = GivingUp("match", self._give_up)
        self.result: MatchOutcome | None = None
        self._hints: list[Future[Advice]] = []
        self._counted = len(
            self._match.log
        )  # hands already counted for the line printed on quitting
        self.seen = self._match.view(YOU)
        self.post(
            _introduction(playing, self.profile.practice), *self._hand_begun(playing.is_begun)
        )
        self.post(*self._play_on_and_save([]), *opening)

    def view(self) -> View:
        return self.seen.view

    @property
    def last_stake(self) -> int:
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
            return self._play_on_and_save(self._hand_begun())
        if command is Ask.GIVE_UP:
            with self.profile.changing():
                self._finish(len(self._match.remaining), gave_up=True)
            return []
        return super()._obey(command)

    def _move(self, move: Move | Bet) -> list[Update]:
        self._judge(move)
        return self._play_on_and_save(self._act(move, YOU))

    def _act(self, move: Move | Bet, seat: int) -> list[Update]:
        rival = self.playing.stop.rivals[seat - 1]
        plays = seat != YOU and isinstance(move, Move)
        unusual = plays and move is not usual_move(rival, self._match.view(seat).view)
        return turn_taken(self.playing, acted(self._match, move, seat, YOU, unusual))

    def _play_on_and_save(self, updates: list[Update]) -> list[Update]:
        """The rivals move until it is the player's turn or the hand is over."""
        match = self._match
        while turn := self.playing.rivals_move():
            updates += self._act(*turn)
        self.seen = match.view(YOU)
        if not self.result:
            self.profile.since_start.hands.update(["match"] * (len(match.log) - self._counted))
            self._counted = len(match.log)
            with self.profile.changing():
                if place := match.places().get(YOU):
                    self._finish(place)
                else:
                    self.profile.player.tour.match = store(self.playing)
        return updates

    def _finish(self, place: int, gave_up: bool = False) -> None:
        playing, player = self.playing, self.profile.player
        stop, won = playing.stop.number, place == 1
        was = player.tour.at(stop)
        is_first_win, record = won and not was.won, was.best_cents
        self.profile.since_start.finish("match")
        player.tour.add(stop, won, playing.hinted, self._match.stacks()[YOU])
        crowns = is_first_win and player.tour.trophies == STOPS
        earned = self._feats() if won and not self.profile.practice else []
        feats = [name for name in earned if name not in player.feat_record.feats]
        player.feat_record.feats |= dict.fromkeys(feats, now())
        self.result = MatchOutcome(playing, place, gave_up, is_first_win, crowns, record, feats)

    def _feats(self) -> list[str]:
        """For a win."""
        match, is_final = self._match, self.playing.stop.number == STOPS
        before = match.stacks(match.hands - 1)
        last = match.log[match.hands - 1 : match.hands]
        others = [r.seat for hand in last for r in hand.seats if r.seat]
        earned = {
            FIRST_TROPHY: True,
            COMEBACK: len(others) > 1 and all(before[seat] > before[YOU] for seat in others),
            CHAMPION: is_final,
            UNAIDED: is_final and not self.playing.hinted,
        }
        return [name for name, has in earned.items() if has]

    def _judge(self, move: Move | Bet) -> None:
        """Keep the chances, and the costliest decision. The quick estimates are good enough."""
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
        if isinstance(move, Bet):
            self.playing.chances.append(Chances(seen.hand, decision.best_chance, decision.chance))
        elif self.playing.chances:
            self.playing.chances[-1].last = decision.chance

    def _ask_hint(self) -> list[Update]:
        seen, readings, soon = self.seen, self.playing.stop.readings, self._worker.soon
        if not self.playing.hinted:
            self.playing.hinted = True
            self._play_on_and_save([])
        if self._hints:
            return []
        if seen.view.phase == "bet":
            self._hints = [soon(lambda: bet_advice(seen, advise_bets(seen, readings)))]
        else:
            found = soon(lambda: advise_move(seen, readings))
            self._hints = [
                soon(lambda: move_advice(seen.view, found.result(), None)),
                self._worker.for_page(
                    lambda: move_advice(seen.view, found.result(), chart_move(seen.view))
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

    # What it shows and offers

    def _tip(self, how: str) -> str:
        """A first match explains itself."""
        return words.tip(self._match.view(YOU), how) if self._is_first else ""

    def _hand_begun(self, resumed: bool = False) -> list[Update]:
        return hand_begun(self.playing, self._match.view(YOU), resumed, self._tip("Type hint"))

    def offers(self) -> list[Offer]:
        if self._giving_up.is_asking:
            return self._giving_up.answers()
        ways = [self.next_hand_offer(), self.way_back("Map", other_keys=["Esc"])]
        if self.result:
            ways = self._ways_to_the_result(*ways)
        rank = Rank.HIDDEN if self.result else Rank.OTHER_WAY
        give_up = self._giving_up.offer(self.why_not(Ask.GIVE_UP), rank)
        return [*with_the_most_named(super().offers()), *ways, give_up, *self.menu_words]

    def _ways_to_the_result(self, next_hand: Offer, back: Offer) -> list[Offer]:
        result = onward("result", "Your result", self._show_result)
        back = back._replace(act=result.act)
        if next_hand.refusal:
            return [result, back]
        watch = next_hand._replace(label="Watch the next hand", other_keys=(), goes_on=False)
        return [watch, result._replace(key="Enter", fkey=""), back]

    def _give_up(self) -> None:
        self.do(Ask.GIVE_UP)
        self._show_result()

    def _show_result(self) -> None:
        assert self.result
        self.game.replace(self, ResultPage(self.game, self.result, self))

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        seen, warning = self.seen, words.warning(self.seen)
        differs, *shorter = (
            what_differs(self.rules) if seen.view.may_bet and seen.hand == 1 else [""]
        )
        tip = Note(self._tip("Press i"), "accent")
        advice = [Note(warning, "accent"), Note(tip.text, optional=True)] if warning else [tip]
        notes = [*advice, Note(differs, "quiet", optional=True, shorter=shorter)]
        scene = match_scene(self.playing, seen, keyframe, self.tag, notes)
        if (asked := self._giving_up).is_asking:
            return scene._replace(question=asked.question, headline=asked.note, notes=())
        return scene._replace(shows_count=self.profile.settings.count)


def start(game: Game, wish: str) -> MatchSession:
    """`wish` may be a stop's number."""
    number = wish.removeprefix("stop").strip()
    if number and number not in map(str, range(1, STOPS + 1)):
        raise Refusal(f"{quote(wish)} is not a stop; give 1 to {STOPS}")
    return MatchSession(game, *choose_match(game.profile, int(number) if number else None))


def _introduction(playing: TourMatch, is_practice: bool) -> Spoken:
    stop, practice = playing.stop, " Practice: nothing is saved." if is_practice else ""
    rivals = listed([rival.name for rival in stop.rivals])
    return spoken(
        f"Stop {stop.number}: {stop.rules.title}. {main_rules(stop.rules)[0]}.{practice}",
        what_differs(stop.rules)[0],
        f"Your computer rivals are {rivals}. Type help for the words.",
    )
