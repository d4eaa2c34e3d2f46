"""The drills, with the table's own keys and cards."""

from termjack.engine.cards import Card
from termjack.engine.moves import ANSWERS, PLAYS, Move
from termjack.engine.rules import Rules
from termjack.engine.seat import Hand
from termjack.game.animation import Keyframe
from termjack.game.offers import ANY_KEY
from termjack.game.scene import Header, Note
from termjack.keys import Action
from termjack.modes.drills.counting import CountingDrill
from termjack.modes.drills.exercises import Exercise
from termjack.modes.drills.indices import IndexDrill, Judged
from termjack.modes.drills.quiz import answers, quiz
from termjack.modes.drills.strategy import Answered, StrategyDrill
from termjack.text import drills as words
from termjack.text.layout import working
from termjack.text.rulebook import brief_rules
from termjack.tui.draw.cards.faces import Face
from termjack.tui.draw.cards.fans import card_size, card_sprite
from termjack.tui.draw.cards.sizes import Tier
from termjack.tui.draw.style import Style
from termjack.tui.draw.table.layout import layout_for
from termjack.tui.draw.table.old_scene import Scene, draw_table
from termjack.tui.draw.widgets.keys import Controls, Key
from termjack.tui.draw.widgets.notes import draw_notes
from termjack.tui.draw.widgets.page import BACK, QUIT, draw_page
from termjack.tui.screens import old_controls as controls
from termjack.tui.screens import old_keymap as keymap
from termjack.tui.screens.old_keymap import action_for, is_digit
from termjack.tui.screens.old_screen import Screen, Stack
from termjack.tui.term.frame import Frame, Rect

_LONGEST_ANSWER = 5
_TAGS = {"4D": "+1", "8S": "0", "KH": "-1"}


def _draw_tags(frame: Frame, style: Style, area: Rect) -> int:
    """A card for each Hi-Lo value, above the middle. Returns the rows that they take."""
    width, height = card_size(style, Tier.FULL)
    x, y = area.centred(len(_TAGS) * (width + 4) - 4), area.y + area.height // 2 - height - 2
    for card, tag in _TAGS.items():
        frame.paste(x, y, card_sprite(style, Face(card, Tier.FULL)))
        frame.put(x, y + height, tag.center(width), style.accent)
        x += width + 4
    return height + 1


class Quiz(Screen):
    """Hand after hand, each judged at once. It begins when the answers have been worked out."""

    shows_remark = is_away = True

    def __init__(self, stack: Stack, exercise: Exercise) -> None:
        super().__init__(stack)
        self._exercise, self._job = exercise, answers(self.game.worker, exercise)
        self._drill: StrategyDrill | IndexDrill | None = None
        self._missed: Answered | Judged | None = None  # stays up until the next key
        self._message = Note("")

    @property
    def rules(self) -> Rules:
        return self._exercise.rules

    def poll(self) -> None:
        if not self._drill and self._job.done:
            self._drill = quiz(self.profile, self._job.so_far, self._exercise)

    def _question(self) -> Note:
        asked = self._missed or self._drill
        if isinstance(asked, Judged | IndexDrill):
            return Note(words.true_count(asked.true_count, asked.view), "marked")
        return Note("")

    def draw(self, frame: Frame) -> None:
        rules = self.rules
        if not (drill := self._drill):
            draw_page(frame, self.style, Header("Drill"), [BACK, QUIT])
            frame.centre(frame.height // 2, working(self._job.progress), self.style.text)
            return
        view = self._missed.view._replace(legal=[]) if self._missed else drill.view
        prompt = controls.plain_keys(rules, view.legal)
        moves = [*PLAYS, *ANSWERS] if view.phase == "insurance" else PLAYS
        verdict = self._message._replace(optional=not self._missed)
        remark = Note(self.stack.remark, "accent") if self.stack.remark else verdict
        score = words.score(drill.score)
        scene = Scene(
            keyframe=Keyframe(view._replace(hands=[Hand(view.hand.cards, stake_cents=0)])),
            top_bar=Header(rules.title, "Drill", brief_rules(rules), figure=score),
            controls=Controls(
                prompt=[Key(ANY_KEY, "goes on")] if self._missed else prompt,
                extras=[BACK, *controls.plain_keys(rules, [Action.HELP, Action.QUIT])],
                slots=controls.slots(rules, [*moves, Action.QUIT], view.legal),
            ),
            messages=[self._question(), remark],
            as_text=self.profile.settings.display == "text",
            has_shoe=False,
        )
        draw_table(frame, self.style, scene)

    def press(self, key: str) -> bool:
        move = action_for(key, "play")
        if key in keymap.BACK:
            self.close()
        elif self._missed:
            self._missed, self._message = None, Note("")
        elif self._drill and isinstance(move, Move) and move in (*PLAYS, *ANSWERS):
            answer = self._drill.do(move)
            self._message = Note(words.answer(answer), "won" if move is answer.best else "lost")
            self._missed = None if move is answer.best else answer
        else:
            return False
        return True


def open_drill(stack: Stack, exercise: Exercise) -> Screen:
    stack.game.pause()
    return Counting(stack, exercise) if exercise.kind == "count" else Quiz(stack, exercise)


class Counting(Screen):
    """Ready, then the cards, then two questions; and round again."""

    takes_digits = is_away = True

    def __init__(self, stack: Stack, exercise: Exercise) -> None:
        super().__init__(stack)
        self._drill = CountingDrill(exercise)
        self._message, self._next_card = Note(words.COUNT_HELP), 0.0
        self._cards: list[Card] = []  # still to show, with the one that shows first
        self._typed = ""
        self._rules = exercise.rules

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def deadline(self) -> float | None:
        return self._next_card if self._cards else None

    def draw(self, frame: Frame) -> None:
        drill, style = self._drill, self.style
        keys = [Key("Enter", "Deal")]
        if drill.question:
            keys = [Key("- 0-9", "Type"), Key("Enter", "Answer")]
        notes = [f"{len(self._cards)} to go" if self._cards else ""]
        top_bar = Header("Counting drill", notes=notes, figure=words.score(drill.score))
        area = draw_page(frame, style, top_bar, [*([] if self._cards else keys), BACK, QUIT])
        if self._cards:
            tier = max(layout_for(self.stack.size).tier, Tier.FULL)
            width, height = card_size(style, tier)
            # Left and right in turn, so that the same card twice is seen as two.
            x = frame.width // 2 - (width + 1 if len(self._cards) % 2 else 0)
            sprite = card_sprite(style, Face(self._cards[0], tier))
            frame.paste(x, area.y + (area.height - height) // 2, sprite)
            return
        ask = f"The count starts at {drill.run.start:+}."
        if drill.question:
            ask = f"{words.count_question(drill.question)} {self._typed:_<3}"
        middle = area.y + area.height // 2
        if not drill.question and layout_for(self.stack.size).tier >= Tier.FULL:
            middle += _draw_tags(frame, style, area) // 2
        for y, message in ((middle - 4, self._message), (middle - 1, Note(ask, "marked"))):
            draw_notes(frame, style, Rect(area.x, y, area.width, 3), [message])

    def tick(self) -> None:
        del self._cards[0]
        self._next_card = self.stack.now + self._drill.pace
        if not self._cards:
            self._drill.ask()

    def press(self, key: str) -> bool:
        asking = self._drill.question is not None
        if key == "Backspace" and asking:
            self._typed = self._typed[:-1]
        elif key in keymap.BACK:
            self.close()
        elif not asking and not self._cards and key in ("Enter", "Space"):
            self._cards, self._message = list(self._drill.run.cards), Note("")
            self._next_card = self.stack.now + self._drill.pace
        elif asking and (is_digit(key) or key in ("+", "-", ".")):
            self._typed = (self._typed + key)[:_LONGEST_ANSWER]
        elif asking and key == "Enter" and self._typed:
            typed, self._typed = self._typed, ""
            checked = self._drill.do(typed)
            self._message = Note(words.count_answer(checked), "won" if checked.right else "lost")
        else:
            return False
        return True
