"""What a table screen keeps of the updates, to say until the next move."""

from collections.abc import Sequence

from termjack.coach.judgement import Hinted, Mistake
from termjack.engine.steps import Moved
from termjack.game.scene import Note
from termjack.game.updates import Advice, Seated, Signal, Turns, Update
from termjack.text import advice, narration
from termjack.tui.draw.cards.faces import Tier
from termjack.tui.draw.table.layout import layout_for
from termjack.tui.term.frame import Size

_ROOMY = 70  # columns


def _is_a_tip(note: Note) -> bool:
    """Those come last, and so are the first to go where rows are few."""
    return note.tone == "quiet"


class Telling:
    def __init__(self) -> None:
        self.told: list[Note] = []
        self.hint: Hinted | Advice | None = None
        self._mistake: Mistake | None = None
        self._waiting: list[Note] = []  # for room

    def update(self, update: Update) -> None:
        match update:
            case Seated(resumed=True):
                self.told.append(Note("Welcome back. Here is the hand as you left it."))
            case Moved():
                self.told, self.hint = [*map(Note, narration.notes(update)), *self._waiting], None
                if update.move:
                    self._mistake = None
            case Turns():
                self.hint = None
                if update.is_own or update.is_new_hand:
                    self.told = []
            case Hinted() | Advice():
                self.hint = update
            case Signal.MOVED_ON:
                self.told, self.hint = [*self._waiting], None
            case Signal.THINKING:
                self.hint = Advice([Note("Working out the odds...", "quiet")])
            case Mistake():
                self._mistake = update
            case Note(text=text) if text:
                self.told.append(update)
                self._waiting += [update] if update.waits else []

    def were_shown(self, notes: Sequence[Note]) -> None:
        texts = {note.text for note in notes}
        self._waiting = [note for note in self._waiting if note.text not in texts]

    @property
    def has_news(self) -> bool:
        return any(note.optional and not _is_a_tip(note) for note in self.told)

    def forget_asides(self) -> None:
        self.told = [note for note in self.told if not note.optional]

    def notes(self, remark: str, comment: str, own: Sequence[Note]) -> list[Note]:
        """All that goes under the headline. A remark on the last key outranks the rest."""
        coaching, why = advice.remark(self._mistake) if self._mistake and not remark else ("", "")
        plain = [note.text for note in self.told if note == Note(note.text, typed=note.typed)]
        others = [note for note in self.told if note.text not in plain]
        rest = [
            *(note for note in own if not note.optional),
            Note(" ".join(filter(None, [comment, *plain])), optional=bool(coaching)),
            Note(why, optional=True),
            *(note for note in others if not note.optional),
            *sorted((note for note in [*others, *own] if note.optional), key=_is_a_tip),
        ]
        if remark:
            rest = [note._replace(optional=True) for note in rest]
        return [Note(remark, "accent"), Note(coaching, "accent"), *rest]

    def hint_notes(self, size: Size) -> Sequence[Note]:
        if not isinstance(hint := self.hint, Hinted):
            return hint.notes if hint else []
        move, (why, *warnings) = advice.best_move(hint), advice.reasons(hint)
        figures = advice.values(hint)
        lead, first = [Note(f"Best: {move}", "marked"), Note(why)], "On average: "
        if size.width < _ROOMY:
            lead, first = [Note(f"{move}. {why}", "accent")], ""
        may_spill = layout_for(size).tier is Tier.SMALL  # over the keys, and not over the cards
        return [
            *lead,
            Note(first + "  ".join(figures[:2]), "quiet", figures[2:], optional=not may_spill),
            *(Note(text, "accent", optional=True) for text in warnings),
        ]
