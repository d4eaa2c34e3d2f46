"""What a table screen keeps of a session's updates: the view, its motion, and what to say."""

from termjack.coach.judgement import Hinted, Mistake
from termjack.engine.money import dollars
from termjack.engine.seat import QUESTIONS
from termjack.engine.steps import Moved
from termjack.engine.view import View
from termjack.game.animation import Keyframe, at_speed, celebration_level, keyframes
from termjack.game.old_updates import Elsewhere, OwnUpdate, TableStatus, Update
from termjack.game.scene import Note, tone_of
from termjack.game.updates import Seated, Signal
from termjack.modes.match.progress import tour_offer
from termjack.text import advice, narration, news, shared
from termjack.text.help import LESSON_OFFER
from termjack.tui.draw.cards.sizes import Tier
from termjack.tui.draw.table.layout import layout_for
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.screen import Leave

_ROOMY = 70  # columns
_BROKEN = "Cards look broken? Press Tab, then 9."
_LESSON = f"{LESSON_OFFER} Tab, then l, is a lesson."


class RoundState:
    """The round as the screen shows it, which may be some keyframes behind the session."""

    def __init__(self, stack: Stack, view: View) -> None:
        self._stack = stack
        self.view = view
        self.deadline: float | None = None
        self._keyframes: list[Keyframe] = []
        self._hint: Hinted | Signal | None = None
        self._mistake: Mistake | None = None
        self._notes: list[str] = []
        self._aside = self._invitation = ""

    @property
    def keyframe(self) -> Keyframe:
        return self._keyframes[0] if self._keyframes else Keyframe(self.view)

    @property
    def busy(self) -> bool:
        """Whether cards are still to come."""
        return not self.keyframe.told

    def update(self, update: Update) -> None:
        match update:
            case Seated(view, resumed):
                self.view = view
                if resumed:
                    self._notes.append("Welcome back. Here is the hand as you left it.")
            case Moved():
                self.view, self._hint = update.view, None
                if update.move:
                    self._mistake = None
                self._notes, self._aside = narration.notes(update), ""
                self.skip()
                self.queue(keyframes(update))
            case Hinted() | Signal.THINKING:
                self._hint = update
            case Mistake():
                self._mistake = update
            case Note(text, optional=True):
                self._aside = text
            case Signal.FIRST_START:
                self._aside = f"{_BROKEN}\n{_LESSON}"
            case TableStatus(view=view):
                self.view = view
            case Elsewhere(names):
                self._invitation = shared.invitation(names, how="press t, then s")
            case Signal.TOUR_OFFERED:
                self._aside = tour_offer(self._stack.profile.player.tour).text
            case Signal.COUNT_ASKED | OwnUpdate():
                pass
            case Signal.LEAVING:
                raise Leave
            case Note(shorter=[*_, short]) if self._stack.size.width < _ROOMY:
                self._notes.append(short)
            case _:
                self._notes.append(news.note(update))

    @property
    def has_hint(self) -> bool:
        return self._hint is not None

    def forget_notes(self) -> None:
        self._notes, self._aside = [], ""

    def queue(self, more: list[Keyframe]) -> None:
        """After any that are still to show."""
        self._keyframes += at_speed(more, self._stack.profile.settings.speed)
        if self.deadline is None:
            self._schedule(self._stack.now)

    def tick(self) -> None:
        """Keyframes keep to the clock, so one that is late is dropped."""
        del self._keyframes[0]
        self._schedule(self.deadline or 0)

    def skip(self) -> None:
        self._keyframes, self.deadline = [], None

    def _schedule(self, start: float) -> None:
        self.deadline = start + self._keyframes[0].seconds if self._keyframes else None

    def messages(self, headline: Note | None = None) -> list[Note]:
        """All that goes with the round, or with this headline in its place."""
        if self.busy:
            return [Note(self.keyframe.words, "quiet")]
        view, notes = self.view, list(self._notes)
        remark = Note(self._stack.remark, "accent")
        if not headline:
            notes.insert(0, narration.house_rule(view))
            if view.phase == "play" and view.insurance and not view.insurance_net:
                notes.append(f"Insured for {dollars(view.insurance)}.")
        taken = _LESSON if self._stack.game.has_learnt else None
        asides = [line for line in self._aside.splitlines() if line != taken]
        if self._hint and not remark.text:
            return self._hint_messages()
        coaching, why = (
            advice.remark(self._mistake) if self._mistake and not remark.text else ("", "")
        )
        return [
            headline or self._headline(),
            remark,
            Note(coaching, "accent"),
            Note(" ".join(filter(None, notes)), optional=bool(remark.text or coaching)),
            Note(why, optional=True),
            *(Note(line, "quiet", optional=True) for line in asides),
            Note(self._invitation if view.phase == "bet" else "", "quiet", optional=True),
        ]

    def _headline(self) -> Note:
        view = self.view
        if view.phase == "bet":
            stars = "*\xa0" * 2 * celebration_level(*view.hands)
            text = f"{stars}{narration.whole_result(view)}{stars[::-1]}"
            grand = bool(stars) and view.net > 0
            return Note(text, "marked" if grand else tone_of(view.net), grand=grand)
        return Note(narration.question(view) if view.phase in QUESTIONS else "", "marked")

    def _hint_messages(self) -> list[Note]:
        if not isinstance(self._hint, Hinted):
            return [Note("Working out the odds...", "quiet")]
        move, (why, *warnings) = advice.best_move(self._hint), advice.reasons(self._hint)
        figures, size = advice.values(self._hint), self._stack.size
        lead, first = [Note(f"Best: {move}", "marked"), Note(why)], "On average: "
        if size.width < _ROOMY:
            lead, first = [Note(f"{move}. {why}", "accent")], ""
        may_spill = layout_for(size).tier is Tier.SMALL  # over the keys, and not over the cards
        return [
            *lead,
            Note(first + "  ".join(figures[:2]), "quiet", figures[2:], optional=not may_spill),
            *(Note(text, "accent", optional=True) for text in warnings),
        ]
