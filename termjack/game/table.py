"""What every session with cards on a table has in common: moves, hints and the chart."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property, partial
from typing import NamedTuple

from termjack.engine.money import dollars
from termjack.engine.moves import ANSWERS, PLAYS, Bet, Move, parse_move
from termjack.engine.rules import Rules
from termjack.engine.seat import QUESTIONS
from termjack.engine.steps import Moved
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.game.animation import Keyframe, celebration_level, keyframes
from termjack.game.offers import NEXT, Offer, Rank, onward
from termjack.game.scene import Header, Note, TableScene, tone_of
from termjack.game.session import Session
from termjack.game.updates import Update
from termjack.text import narration


class Ask(Enum):
    """What can be asked of a table, apart from a move."""

    BET = auto()  # only ever on offer: the command is a Bet, with its amount
    AGAIN = auto()  # bet the last stake
    ALL_IN = auto()
    HINT = auto()
    CHART = auto()
    TAKE_BACK = auto()  # a bet that waits for the deal
    NEXT = auto()  # hand, where no bet brings it
    GIVE_UP = auto()  # a match


class Say(NamedTuple):
    remark: str


Command = Move | Bet | Ask | Say

_OFFERS_KEPT = 100

# No playing key stakes anything on a result, so holding one down cannot start a bet.
KEYS = {
    Move.HIT: ("h", "F1"),
    Move.SPLIT: ("p", "F2"),
    Move.DOUBLE: ("d", "F3"),
    Move.SURRENDER: ("r", "F4"),
    Move.STAND: ("s", "F5"),
    Move.INSURE: ("y", "F7"),
    Move.DECLINE: ("n", "F9"),
    Move.STASH: ("z", "F4"),
    Move.POP: ("z", "F4"),
}


class TableSession(Session):
    """A move is played, saved, and only then handed on to be shown."""

    has_coach = True  # and so offers hints and the chart, if only to refuse them
    moves: Sequence[Move] = (*PLAYS, *ANSWERS)

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def scene(self, keyframe: Keyframe | None = None) -> TableScene:
        """As it is now, or as it was at a keyframe of the last move."""

    @abstractmethod
    def why_not(self, command: Command) -> str | None:
        """The reason that a command would be refused now, if it would."""

    @abstractmethod
    def _obey(self, command: Command) -> list[Update]: ...

    @property
    def rules(self) -> Rules:
        return self.view().rules

    @property
    def is_in_play(self) -> bool:
        return self.is_away or self.view().deciding

    def keyframes(self, moved: Moved) -> list[Keyframe]:
        return keyframes(moved)

    def check(self, command: Command) -> None:
        if reason := self.why_not(command):
            raise Refusal(reason)

    def do(self, command: Command) -> list[Update]:
        """Raises Refusal, and changes nothing, where the command cannot be obeyed."""
        self.check(command)
        return self._obey(command)

    def offers(self) -> list[Offer]:
        view = self.view()
        moves = [self._move_offer(view, move) for move in self.moves]
        if not self.has_coach:
            return moves
        hint = Offer("hint", "i", "Hint", lambda _: self.do(Ask.HINT), self.why_not(Ask.HINT))
        chart = self.game.offer("chart", "g", Rank.UNLISTED)
        return [
            *moves,
            hint._replace(fkey="F6", while_typing=not hint.refusal),
            chart._replace(refusal=self.why_not(Ask.CHART), while_typing=True),
        ]

    def _move_offer(self, view: View, move: Move) -> Offer:
        """Cached, since there are few and making them would slow each key."""
        case = (view.rules, view.phase, move, move in view.legal, self.why_not(move))
        if case not in self._move_offers:
            if len(self._move_offers) >= _OFFERS_KEPT:
                self._move_offers.clear()
            self._move_offers[case] = self._new_move_offer(view, move)
        return self._move_offers[case]

    @cached_property
    def _move_offers(self) -> dict[object, Offer]:
        return {}

    def _new_move_offer(self, view: View, move: Move) -> Offer:
        rules, (key, fkey) = view.rules, KEYS[move]
        rank = Rank.UNLISTED if ever_offered(rules, move) else Rank.HIDDEN
        offer = Offer(
            word=move,
            key=key,
            label={Move.INSURE: "Yes", Move.DECLINE: "No"}.get(move) or rules.word(move),
            act=partial(self._do_typed, move),
            refusal=self.why_not(move),
            # Under early surrender playing moves work too, but the prompt keeps to the question.
            rank=Rank.MAIN if move in view.legal else rank,
            fkey=fkey,
            # These may end the round, after which their letters are the menu's.
            deals=move is Move.SURRENDER or (move is Move.DECLINE and not rules.surrender_is_asked),
        )
        words = [offer.label.lower(), rules.word(move).lower()]
        if move is Move.DECLINE:
            words.append("play on")
        if view.phase == "surrender" and move is Move.DECLINE:
            offer = offer._replace(label=narration.move_name(view, move))
        if view.phase == "surrender" and move is Move.SURRENDER:
            offer, words = offer._replace(other_keys=["y"]), [*words, "yes"]
        return offer._replace(other_words=words)

    def _do_typed(self, word: str, text: str) -> list[Update]:
        return self.do(
            Move(word) if word in self.moves and not text else parse_move(f"{word} {text}")
        )

    def next_hand_offer(self, label: str = "Next hand") -> Offer:
        return onward(NEXT, label, partial(self.do, Ask.NEXT), self.why_not(Ask.NEXT))


def ever_offered(rules: Rules, move: Move) -> bool:
    if move is Move.DECLINE and rules.surrender_is_asked:
        return True
    if move in ANSWERS:
        return rules.offers_insurance("AS", "blackjack")
    if move is Move.SPLIT:
        return rules.split_hands > 1
    return bool(rules.surrender) or move is not Move.SURRENDER


def round_scene(view: View, header: Header) -> TableScene:
    """A round for one player, with its result or its question as the headline."""
    headline, comment = Note(""), narration.house_rule(view)
    if view.phase in QUESTIONS and view.legal:
        headline = Note(narration.question(view), "marked")
    elif view.hands and all(hand.outcome for hand in view.hands):
        stars = "*\xa0" * 2 * celebration_level(*view.hands)
        text, grand = f"{stars}{narration.whole_result(view)}{stars[::-1]}", bool(stars)
        grand = grand and view.net > 0
        headline = Note(text, "marked" if grand else tone_of(view.net), grand=grand)
    if view.phase == "play" and view.insurance and not view.insurance_net:
        comment = f"{comment} Insured for {dollars(view.insurance)}.".lstrip()
    question = narration.typed_question(view) if view.deciding and view.legal else ""
    return TableScene(view, header, question, headline, comment)
