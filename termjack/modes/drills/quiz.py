"""A drill of hands, each judged at once. Its answers may have to be worked out first."""

from termjack.coach.chart import Chart
from termjack.coach.indices import Indices
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.seat import Hand
from termjack.engine.view import View
from termjack.game.animation import Keyframe
from termjack.game.base import Guide
from termjack.game.coaching.charts import index_spot
from termjack.game.coaching.worker import Job
from termjack.game.game import Game
from termjack.game.offers import ANY_KEY, NEXT, Offer
from termjack.game.scene import Flashcards, Header, Note, Page, TableScene
from termjack.game.session import Session
from termjack.game.table import Command, TableSession
from termjack.game.updates import Update, spoken
from termjack.modes.drills.exercises import Exercise
from termjack.modes.drills.indices import IndexDrill, Judged
from termjack.modes.drills.strategy import Answered, StrategyDrill
from termjack.text import narration
from termjack.text.advice import doing, spot
from termjack.text.layout import signed, working
from termjack.text.rulebook import brief_rules
from termjack.text.spoken import cards, hand


class Preparing(Session):
    """Gives way to the quiz once its answers are known."""

    is_away = True

    def __init__(self, game: Game, exercise: Exercise) -> None:
        super().__init__(game)
        self._exercise, worker, self.comes_back_by = exercise, game.worker, exercise.line
        self._job: Job[Chart] | Job[Indices]
        self._job = (worker.indices if exercise.kind == "indices" else worker.chart)(exercise.rules)

    @property
    def rules(self) -> Rules:
        return self._exercise.rules

    def news(self) -> list[Update]:
        if self._job.done:
            self.game.replace(self, Quiz(self.game, self._job.so_far, self._exercise))
        return super().news()

    def scene(self) -> Page:
        body = Flashcards([Note(working(self._job.progress))])
        return Page(Header("Drill"), body, spoken=lambda width: self._job.awaited())


class Quiz(TableSession):
    is_away, has_coach = True, False
    guide = Guide("A drill", "Make the best move for each hand, with no money at stake.")

    def __init__(self, game: Game, answers: Chart | Indices, exercise: Exercise) -> None:
        super().__init__(game)
        self.comes_back_by = exercise.line
        self._drill: StrategyDrill | IndexDrill
        if isinstance(answers, Chart):
            self._drill = StrategyDrill(self.profile, answers, exercise)
        else:
            self._drill = IndexDrill(self.profile, answers, exercise)
        self._missed: Answered | Judged | None = None  # stays up until the next key
        self._verdict = Note("")
        self.post(*self._pose())

    def view(self) -> View:
        view = self._missed.view._replace(legal=[]) if self._missed else self._drill.view
        return view._replace(hands=[Hand(view.hand.cards, stake_cents=0)])

    def why_not(self, command: Command) -> str | None:
        if self._missed or not isinstance(command, Move):
            return "This hand is over"
        return self._drill.table.why_not(command)

    def _obey(self, command: Command) -> list[Update]:
        assert isinstance(command, Move)
        answer = self._drill.do(command)
        is_right = command is answer.best
        self._missed = None if is_right else answer
        self._verdict = Note(_verdict(answer), "won" if is_right else "lost", optional=is_right)
        said = spoken(f"{self._verdict.text} {self._drill.score}.")
        return [said, *self._pose()] if is_right else [said]

    def _pose(self) -> list[Update]:
        view = self._drill.view
        return [spoken(f"Dealer shows {cards(view.dealer[:1])}. {hand(view, 0)}")]

    def _go_on(self, _: str) -> list[Update]:
        self._missed, self._verdict = None, Note("")
        return self._pose()

    def offers(self) -> list[Offer]:
        moves, ways_out = super().offers(), [self.way_back(), self.game.offer("rules")]
        if not self._missed:
            return [*moves, *ways_out]
        keys = [key for move in moves for key in (move.key, move.fkey)]
        onward = Offer(NEXT, ANY_KEY, "goes on", self._go_on, other_keys=keys, goes_on=True)
        return [*moves, onward, *ways_out]

    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        view, asked = self._drill.view, self._missed or self._drill
        count, question = "", narration.question(view)
        if isinstance(asked, Judged | IndexDrill):
            count = f"True count {signed(asked.true_count)}"
            question = f"{count}. {question}"
            if asked.view.phase == "insurance":
                count += ": insurance?"
                question = f"{count} Type yes or no."
        rules, score = view.rules, str(self._drill.score)
        header = Header(rules.title, "Drill", brief_rules(rules), figure=score)
        return TableScene(
            self.view(), header, question, Note(count, "marked"), notes=[self._verdict]
        )


def _verdict(given: Answered | Judged) -> str:
    if isinstance(given, Judged):
        return _by_the_count(given)
    view, move, best, margin = given
    if move == best:
        return f"Right: {doing(view, best)}."
    word = view.rules.spelt_out
    return f"No: {word(best)} on {spot(view)}. {word(move)} costs {margin:.1%} of the stake."


def _by_the_count(given: Judged) -> str:
    rule, word = given.rule, given.view.rules.spelt_out
    verdict = "Right" if given.move is given.best else "No"
    where = f" on {index_spot(rule)}" if given.view.phase == "play" else ""
    turn = f"from {signed(rule.index)} up"
    if given.best is rule.move:
        return f"{verdict}: {word(given.best)}{where}, {turn}."
    return f"{verdict}: {word(given.best)}{where}. {word(rule.move)} is {turn}."
