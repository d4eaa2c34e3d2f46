"""What the screens of a match have in common: the table's keys, and everyone's moves in turn."""

from collections.abc import Sequence

from termjack.engine.money import dollars
from termjack.engine.moves import Bet
from termjack.engine.seat import QUESTIONS
from termjack.game.animation import gleam
from termjack.game.old_updates import Update
from termjack.game.scene import Note, tone_of
from termjack.keys import Action
from termjack.modes.match.updates import Acted, Cast, HandBegun, InTurns
from termjack.text import match as words
from termjack.text import narration
from termjack.tui.draw.match import animation
from termjack.tui.draw.match.scene import MatchScene, draw_match
from termjack.tui.draw.widgets.keys import Controls, Key
from termjack.tui.screens import old_controls as controls
from termjack.tui.screens.old_keymap import action_for
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.old_table import TableScreen
from termjack.tui.screens.stake import Stake
from termjack.tui.term.frame import Frame

ELSEWHERE = (Action.DAILY, Action.TABLES, Action.TOUR)
_HUMAN_FACE = "(._.)"
_MOVE_NOTHING = (Action.QUIT, Action.BOSS, Action.HELP, Action.MENU, Action.REDRAW, Action.VIEW)


class InTurnsScreen(TableScreen):
    """The session may be several moves ahead, and the keyframes catch up."""

    is_away = is_match = True

    def __init__(self, stack: Stack, session: InTurns) -> None:
        super().__init__(stack, session)
        self._in_turns, self._seen, self._stake = session, session.seen, None
        self._notes: list[str] = []

    @property
    def _playing(self) -> Cast:
        return self._in_turns.playing

    @property
    def _is_current(self) -> bool:
        return True

    @property
    def _hand_is_over(self) -> bool:
        return self._seen.turn is None

    @property
    def _winners(self) -> list[int]:
        match = self._playing.match
        return [seat for seat, place in match.places().items() if place == 1 and match.is_over]

    def update(self, update: Update) -> None:
        match update:
            case HandBegun(seen=seen):
                self.skip()
                self._notes = [words.WELCOME_BACK] if update.resumed else []
                self._round.queue(animation.opening(seen))
            case Acted(after=seen):
                self._notes = [] if update.seat == seen.you else self._notes
                self._notes += narration.notes(update.moved)
                hello = words.hello(self._playing, update)
                said = f"{words.action(self._playing.names, update)} {hello}".strip()
                self._round.queue(animation.keyframes(update, said, bool(hello or update.unusual)))
                if len(seen.log) == len(self._playing.match.log) and seen.you in self._winners:
                    self._round.queue(gleam(animation.still(seen), times=2))
            case Note(text):
                self._notes.append(text)
        if isinstance(update, HandBegun | Acted):
            self._seen, self._round.view = seen, seen.view
            self._stake = Stake() if seen.view.may_bet else None

    def only_skips(self, key: str) -> bool:
        """But for those that make no move, and the digits that begin a stake."""
        action = action_for(key.lower() if len(key) == 1 else key, "bet")
        harmless = action in _MOVE_NOTHING or key in ("Ctrl-C", "Ctrl-Z")
        return self.busy and not (harmless or (self._stake and action is Action.TYPE))

    def draw(self, frame: Frame) -> None:
        draw_match(frame, self.style, self._match_scene())

    def _match_scene(self) -> MatchScene:
        playing, settings = self._playing, self.profile.settings
        stake = self._stake.amount_or_none() if self._stake and not self.busy else 0
        faces = {seat: rival.face for seat, rival in playing.rivals.items()}
        return MatchScene(
            seen=self._seen,
            keyframe=self._round.keyframe if self._round.deadline else animation.still(self._seen),
            names=playing.names,
            faces=[faces.get(seat, _HUMAN_FACE) for seat in range(len(playing.names))],
            controls=self._flash.shown_on(self._controls()),
            messages=self._messages(),
            tag=self._tag,
            stake=stake if stake and not self._session.why_not(Bet(stake)) else 0,
            winners=self._winners,
            as_text=settings.display == "text",
            hi_lo=settings.count,
        )

    def _controls_in_a_hand(self, *when_betting: Key) -> Controls:
        view = self._view
        offered = controls.playing(self._round.keyframe.view, self._offers_shown)
        if self.busy:
            return offered._replace(prompt=[Key("Space", "Skip ahead")])
        if not self._stake:
            return offered
        offered = controls.betting(view, self._stake, self._offers)
        needed = [key for key in offered.prompt if not key.optional]
        most = Key("m", dollars(view.most_stake), optional=True)
        return offered._replace(prompt=[*needed, *when_betting, most])

    def _told(self, advice: Sequence[Note]) -> list[Note]:
        """The usual messages, with `advice` below the headline of a hand in play."""
        if self.busy:
            return [Note(self._round.keyframe.words or words.warning(self._seen), "quiet")]
        remark = Note(self.stack.remark, "accent")
        first, *rest = self._after_the_hand() if self._hand_is_over else [self._headline(), *advice]
        notes = " ".join([*self._notes, narration.house_rule(self._view)]).strip()
        rest = [part._replace(optional=True) for part in rest] if remark.text else rest
        return [first, remark, *rest[:1], Note(notes, optional=True), *rest[1:]]

    def _headline(self) -> Note:
        view, stake = self._view, self._stake
        if stake and stake.is_empty:
            return Note(f"Your bet, {words.limits(self._seen)}", "marked")
        if stake:
            return Note(f"Stake {stake.text}", "marked")
        is_asked = view.phase in QUESTIONS and view.legal
        return Note(narration.question(view) if is_asked else "", "marked")

    def _after_the_hand(self) -> list[Note]:
        playing, seen = self._playing, self._seen
        ending, departures = words.ending(playing, seen), words.departures(playing.names, seen)
        won, speaker = seen.you in self._winners, words.speaker(playing, seen)
        own = Note(words.own_result(seen), tone_of(seen.view.net) if seen.view.hands else "text")
        standing = words.standing(playing.names, seen)
        said = Note(words.quoted(playing, *speaker) if speaker else "", "quiet", optional=True)
        if ending or seen.log[-1].out:
            news = Note(ending or departures, "won" if won else "marked", grand=True)
            return [news, own._replace(tone="text", optional=True), said]
        return [own, Note(f"{departures} {standing}".strip(), optional=True), said]
