"""A match against the rivals: the table screen's keys, with everyone's moves shown in turn."""

from termjack.engine.money import dollars
from termjack.engine.moves import Bet
from termjack.engine.seat import QUESTIONS
from termjack.game.commands import Ask
from termjack.game.match.updates import Acted, BetHint, HandBegun, MoveHint, Result
from termjack.game.session import allowed
from termjack.game.updates import Notice, Signal, Update
from termjack.keys import GIVE_UP_KEY, Action
from termjack.text import match as words
from termjack.text import narration
from termjack.text.differences import what_differs
from termjack.tui.draw.match import animation
from termjack.tui.draw.match.scene import MatchScene, draw_match
from termjack.tui.draw.table.animation import gleam
from termjack.tui.draw.table.scene import Controls
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.messages import Message, tone_of
from termjack.tui.screens import controls
from termjack.tui.screens.keymap import action_for
from termjack.tui.screens.places import ToResult
from termjack.tui.screens.screen import Stack
from termjack.tui.screens.session import DEALING_KEYS
from termjack.tui.screens.stake import Stake
from termjack.tui.screens.table import TableScreen
from termjack.tui.term.frame import Frame

_YOUR_FACE = "(._.)"
_STAKING = (Action.TYPE, Action.MORE, Action.LESS, Action.ALL_IN)
_ELSEWHERE = (Action.DAILY, Action.TABLES, Action.TOUR)
_MOVE_NOTHING = (Action.QUIT, Action.BOSS, Action.HELP, Action.MENU, Action.REDRAW, Action.VIEW)
_LEAVE, _GIVE_UP = Key("Tab", "Map"), Key(GIVE_UP_KEY, "Give up")


class MatchScreen(TableScreen):
    """The session is always at the player's turn or a hand's end, and the keyframes catch up."""

    is_away = is_match = True

    def __init__(self, stack: Stack, stop: int | None) -> None:
        self._match = stack.game.match(stop)
        super().__init__(stack, self._match)
        self._playing, self._seen = self._match.playing, self._match.seen
        self._hint: BetHint | MoveHint | Signal | None = None
        self._notes: list[str] = []
        self._giving_up = False

    @property
    def _is_current(self) -> bool:
        return True

    @property
    def _hand_is_over(self) -> bool:
        return self._seen.turn is None

    def update(self, update: Update) -> None:
        match update:
            case HandBegun(seen=seen):
                self._notes = [words.WELCOME_BACK] if update.resumed else []
                self._round.queue(animation.opening(seen))
            case Acted(after=seen):
                self._notes = [] if update.seat == seen.you else self._notes
                self._notes += narration.notes(update.moved)
                hello = words.hello(self._playing, update)
                said = f"{words.action(self._playing.names, update)} {hello}".strip()
                self._round.queue(
                    animation.keyframes(update, said, is_speech=bool(hello or update.unusual))
                )
            case Result(won=True):
                self._round.queue(gleam(animation.still(self._seen), times=2))
            case BetHint() | MoveHint() | Signal.THINKING:
                self._hint = update
            case Notice(text):
                self._notes.append(text)
        if isinstance(update, HandBegun | Acted):
            self._seen, self._round.view, self._hint = seen, seen.view, None
            self._stake = Stake() if seen.view.may_bet else None

    def only_skips(self, key: str) -> bool:
        """But for those that make no move, and the digits that begin a stake."""
        action = action_for(key.lower() if len(key) == 1 else key, "bet")
        harmless = action in _MOVE_NOTHING or key in ("Ctrl-C", "Ctrl-Z")
        return self.busy and not (harmless or (self._stake and action is Action.TYPE))

    def type(self, char: str) -> bool:
        is_amount = self._stake and self._stake.typed and self._stake.amount_or_none() is not None
        asks = is_amount and action_for(char.lower(), "bet") is Action.HINT
        return not (asks or self._giving_up) and super().type(char)

    def press(self, key: str) -> bool:
        action, result = action_for(key, self._mode), self._match.result
        if self._giving_up:
            self._giving_up = False
            if key == "y":
                self._do(Ask.GIVE_UP)
                self._show_result()
        elif key in ("Tab", "Esc") or action is Action.TOUR:
            self._show_result() if result else self.close()
        elif key == GIVE_UP_KEY:
            self._session.check(Ask.GIVE_UP)
            self._giving_up = True
        elif action in _ELSEWHERE:
            return False
        elif self._hand_is_over and key in DEALING_KEYS:
            watches = key != "Enter" and Ask.NEXT in allowed(self._offers)
            self._do(Ask.NEXT) if watches or not result else self._show_result()
            self.stack.latch()
        elif self._hand_is_over and action in _STAKING and not result:
            self._do(Ask.NEXT)
            self.skip()
            return super().press(key)
        else:
            return super().press(key)
        return True

    def _show_result(self) -> None:
        assert self._match.result
        self.replace_with(ToResult(self._match.result))

    def draw(self, frame: Frame) -> None:
        match, settings = self._playing.match, self.profile.settings
        stake = self._stake.amount_or_none() if self._stake and not self.busy else 0
        places = match.places() if match.is_over else {}
        scene = MatchScene(
            seen=self._seen,
            keyframe=self._round.keyframe if self._round.deadline else animation.still(self._seen),
            names=self._playing.names,
            faces=[_YOUR_FACE, *(rival.face for rival in self._playing.stop.rivals)],
            controls=self._controls(),
            messages=self._messages(),
            tag=self._tag,
            stake=stake if stake and not self._session.why_not(Bet(stake)) else 0,
            winners=[seat for seat, place in places.items() if place == 1],
            as_text=settings.display == "text",
            hi_lo=settings.count,
        )
        draw_match(frame, self.style, scene)

    def _controls(self) -> Controls:
        view, result = self._view, self._match.result
        if self.busy or not self._hand_is_over:
            offered = controls.playing(self._round.keyframe.view, self._offers_shown)
        elif not result:
            offered = controls.onward(view, "Next hand")
        elif Ask.NEXT in allowed(self._offers):
            offered = controls.onward(view, "Watch the next hand")
            offered = offered._replace(prompt=[*offered.prompt, Key("Enter", "Your result")])
        else:
            offered = controls.onward(view, "Your result")
        if self.busy:
            offered = offered._replace(prompt=[Key("Space", "Skip ahead")])
        elif self._giving_up:
            offered = offered._replace(prompt=[Key("y", "Give up"), Key("n", "Play on")])
        elif self._stake:
            offered = controls.betting(view, self._stake, self._offers)
            needed = [key for key in offered.prompt if not key.optional]
            most = Key("m", dollars(view.most_stake), optional=True)
            offered = offered._replace(prompt=[*needed, Key("i", "Hint"), most])
        roomy = self.stack.size.width >= 70 and not result
        return offered._replace(extras=[_LEAVE, *[_GIVE_UP] * roomy, *offered.extras[1:]])

    def _messages(self) -> list[Message]:
        if self.busy:
            return [Message(self._round.keyframe.words or words.warning(self._seen), "quiet")]
        if self._giving_up:
            return [Message(words.GIVE_UP, "marked")]
        remark = Message(self.stack.remark, "accent")
        if self._hint and not remark.text:
            return self._hint_messages(self._hint)
        first, *rest = self._after_the_hand() if self._hand_is_over else self._on_your_turn()
        notes = " ".join([*self._notes, narration.house_rule(self._view)]).strip()
        rest = [part._replace(optional=True) for part in rest] if remark.text else rest
        return [first, remark, *rest[:1], Message(notes, optional=True), *rest[1:]]

    def _on_your_turn(self) -> list[Message]:
        seen, view, stake = self._seen, self._view, self._stake
        if stake and stake.is_empty:
            headline = f"Your bet, {words.limits(seen)}"
        elif stake:
            headline = f"Stake {stake.text}"
        else:
            headline = narration.question(view) if view.phase in QUESTIONS else ""
        tip = words.tip(seen, "Press i") if self._match.is_first else ""
        room = 2 * min(self.stack.size.width - 8, 70)
        rules = what_differs(view.rules, room=room) if stake and seen.hand == 1 else ""
        return [
            Message(headline, "marked"),
            Message(words.warning(seen) or tip, "accent"),
            Message(rules, "quiet", optional=True),
        ]

    def _after_the_hand(self) -> list[Message]:
        playing, seen, result = self._playing, self._seen, self._match.result
        ending, departures = words.ending(playing, seen), words.departures(playing.names, seen)
        won, speaker = bool(result and result.won), words.speaker(playing, seen)
        own = Message(words.own_result(seen), tone_of(seen.view.net) if seen.view.hands else "text")
        standing = words.standing(playing.names, seen)
        said = Message(words.quoted(playing, *speaker) if speaker else "", "quiet", optional=True)
        if ending or seen.log[-1].out:
            news = Message(ending or departures, "won" if won else "marked", grand=True)
            return [news, own._replace(tone="text", optional=True), said]
        return [own, Message(f"{departures} {standing}".strip(), optional=True), said]

    def _hint_messages(self, hint: BetHint | MoveHint | Signal) -> list[Message]:
        if isinstance(hint, BetHint):
            best, *others = words.bet_chances(hint)
            typed = self._stake if self._stake and not self._stake.is_empty else None
            return [
                Message(f"Stake {typed.text}" if typed else "", "marked"),
                Message(best, "accent" if typed else "marked"),
                *(
                    Message(line, optional=bool(index or typed))
                    for index, line in enumerate(others)
                ),
                Message(words.BETS_NOTE, "quiet", optional=True),
            ]
        if isinstance(hint, MoveHint):
            best, *others = words.move_chances(hint)
            return [
                Message(f"{best} to win the match", "marked"),
                Message(words.against_the_chart(hint), "accent"),
                Message("; ".join(others)),
            ]
        return [Message("Working out the odds...", "quiet")]
