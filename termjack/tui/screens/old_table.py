"""The table screen: what its keys ask of the session, and what it keeps of the updates."""

from termjack.engine.money import dollars
from termjack.engine.moves import Bet, Move
from termjack.engine.steps import Moved
from termjack.errors import Refusal
from termjack.game.commands import Count
from termjack.game.old_session import Session
from termjack.game.old_updates import CountChecked, Update
from termjack.game.scene import Header, Note
from termjack.game.table import Ask
from termjack.game.updates import Seated, Signal
from termjack.keys import Action, Mode, chips_by_key
from termjack.text import narration
from termjack.text.rulebook import brief_rules, place_your_bet
from termjack.tui.draw.table.layout import layout_for
from termjack.tui.draw.table.old_scene import Scene, draw_table
from termjack.tui.draw.widgets.keys import Controls, Key
from termjack.tui.screens import old_controls as controls
from termjack.tui.screens.flash import DEAL_KEYS
from termjack.tui.screens.old_keymap import UNSHIFTED_DIGITS, action_for, is_digit
from termjack.tui.screens.old_screen import Stack
from termjack.tui.screens.places import Go, Place, ToDaily, ToMenu
from termjack.tui.screens.session import SessionScreen
from termjack.tui.screens.stake import Stake
from termjack.tui.term.frame import Frame, fitting

_LONGEST_COUNT = 4
_TABLES = Key("t", "Tables")
_BESIDE_THE_COUNT = (None, Action.VIEW, Action.CHART, Action.MENU)
_WHILE_TYPING = (Action.OOPS, Action.VIEW, Action.CHART, Action.TABLES)
_PLACES: dict[Action, Place] = {
    Action.DAILY: ToDaily(),
    Action.TABLES: Go.LOBBY,
    Action.TOUR: Go.TOUR,
}


class TableScreen(SessionScreen):
    """A table with bets. It keeps the stake that is being put together."""

    def __init__(self, stack: Stack, session: Session | None = None) -> None:
        super().__init__(stack, session or stack.game.table)
        self._stake: Stake | None = None if self._view.hands else Stake()  # only while betting
        self._stake_before = self._stake  # its last change
        self._count: str | None = None  # as typed, while the count check waits for it
        self._standing = self.profile.sitting.recent
        self._standing_before = self._standing  # shows until a move's result is out

    @property
    def takes_digits(self) -> bool:
        return self._view.phase == "bet"

    @property
    def _mode(self) -> Mode:
        phase = self._view.phase
        if phase == "bet":
            return "bet" if self._stake else "result"
        return "play" if phase == "wait" else phase

    @property
    def _again(self) -> int:
        return self._offers[Ask.AGAIN].cents

    def type(self, char: str) -> bool:
        """Once a stake is begun, all is part of it but the keys that have another use."""
        if not self._stake or self._count is not None or char in UNSHIFTED_DIGITS:
            return False
        all_in = self._stake.all_in_key
        if all_in and char.isalpha() and char != all_in:  # it began a word, such as "min"
            return self._type_on(Stake(typed=all_in), char)
        return bool(self._stake.typed) and self._type_on(self._stake, char)

    def _type_on(self, stake: Stake, char: str) -> bool:
        action = action_for(char.lower(), "bet")
        shuffles = action is Move.SHUFFLE and self._view.rules.shuffle_on_request
        steps = action in (Action.MORE, Action.LESS) and stake.amount_or_none() is not None
        if shuffles or steps or action in _WHILE_TYPING:
            return False
        self._stake = stake.with_char(char)
        return True

    def press(self, key: str) -> bool:
        if self._count is None:
            return self._obey(key)
        if is_digit(key) or key in ("+", "-", ".", ","):
            self._count = (self._count + key)[:_LONGEST_COUNT]
        elif key == "Backspace":
            self._count = self._count[:-1]
        elif key == "Enter" and self._count:
            self._do(Count(self._count))
        elif key == "Enter":
            self._count, self._stake = None, self._stake or Stake()
        else:  # playing on passes the question by
            stays = action_for(key, self._mode) in _BESIDE_THE_COUNT
            used = self._obey(key)
            self._count = self._count if stays else None
            return used
        return True

    def _obey(self, key: str) -> bool:
        action = action_for(key, self._mode)
        if self._look(action):
            return True
        match action:
            case None:
                return False
            case Move() as move:
                self._do(move)
            case Action.AGAIN | Action.NEW_BET | Action.DEAL if self._view.broke:
                self._do(Move.REBUY)
            case Action.AGAIN | Action.DEAL:
                self._deal(action, key)
            case Action.MENU:
                self.stack.go(ToMenu(self._view))
            case Action() if action in _PLACES:
                self._session.check(Ask.LEAVE)
                self.stack.go(_PLACES[action])
            case Action.CHIP if key not in chips_by_key(self._view.rules):
                return False
            case Action.MORE | Action.LESS if self.stack.scrolling:
                self._stake = self._stake_before  # the burst's first arrow passed for a key
                raise Refusal("The wheel changes no stake: use + and -")
            case Action():
                self._session.check(Ask.BET)
                self._stake_before = self._stake
                stake = self._changed(self._stake or Stake(), action, key)
                if not self._stake:
                    self._round.forget_notes()
                self._stake = stake
        return True

    def _changed(self, stake: Stake, action: Action, key: str) -> Stake:
        view = self._view
        match action:
            case Action.TYPE:
                return stake.with_char(key)
            case Action.ERASE:
                return stake.erased()
            case Action.CHIP:
                return stake.with_chip(chips_by_key(view.rules)[key], view)
            case Action.MORE:
                return stake.stepped_up(self._again, view)
            case Action.LESS:
                return stake.stepped_down(self._again, view)
            case Action.ALL_IN:
                return Stake(self._offers[Ask.ALL_IN].cents, all_in_key=key)
            case Action.OOPS if stake.is_empty:
                raise Refusal("There is no stake to take back")
            case _:
                return Stake()

    def _deal(self, action: Action, key: str) -> None:
        """The amount dealt is always the one on the screen: the stake, or else Again's."""
        self._session.check(Ask.BET)
        stake = self._stake or Stake()
        cents = self._again if stake.is_empty and action is Action.AGAIN else stake.amount()
        leaves = key == "F5" and self._view.rules.zero_bet_leaves
        if not cents and not leaves:
            raise Refusal(f"Type a stake first, from {dollars(self._view.rules.least_stake)}")
        self._do(Bet(cents))
        self.stack.latch()

    def poll(self) -> None:
        if not self.profile.settings.count_check:
            self._count = None
        if self._is_current:
            super().poll()
        else:
            self.replace_with(Go.TABLE)

    def _keys_to_flash(self) -> frozenset[str]:
        cents = self._stake.amount_or_none() if self._stake else None
        has_stake = cents and not self._session.why_not(Bet(cents))
        return DEAL_KEYS if has_stake else super()._keys_to_flash()

    def key_seen(self) -> None:
        if self._is_current:
            super().key_seen()

    @property
    def _is_current(self) -> bool:
        """Not once the player has chosen another table."""
        return self._session is self.game.table

    def update(self, update: Update) -> None:
        match update:
            case Seated(resumed=resumed):
                self._stake = None if resumed else Stake()
            case Moved(move=Move.SHUFFLE):
                self._stake = self._stake or Stake()
            case Moved(move=move):
                self._stake = Stake() if move is Move.REBUY else None
            case Signal.COUNT_ASKED:
                self._count = ""
            case CountChecked():
                self._count = None
        if isinstance(update, Moved):
            self._standing_before = self._standing
        self._standing = self.profile.sitting.recent
        super().update(update)

    def draw(self, frame: Frame) -> None:
        draw_table(frame, self.style, self._scene())

    def _scene(self) -> Scene:
        profile, keyframe = self.profile, self._round.keyframe
        rules = keyframe.view.rules
        standing = self._standing if keyframe.told else self._standing_before
        top_bar = Header(
            title=rules.title,
            tag=self._tag,
            notes=brief_rules(rules),
            net=standing.net,
            figure=dollars(keyframe.view.bankroll),
        )
        return Scene(
            keyframe=keyframe,
            top_bar=top_bar,
            controls=self._flash.shown_on(self._with_tables(self._controls())),
            messages=self._messages(),
            stake=(self._stake.amount_or_none() or 0) if self._stake else None,
            as_text=profile.settings.display == "text",
            hi_lo=profile.settings.count,
            results=standing.results,
        )

    @property
    def _tag(self) -> str:
        return "Practice" if self.profile.practice else "" if self.profile.saving else "Unsaved"

    def _with_tables(self, offered: Controls) -> Controls:
        """The way to another table shows, but in a small window only between rounds."""
        has_row = layout_for(self.stack.size).status.height
        if _TABLES in offered.prompt or not (has_row or self._view.phase == "bet"):
            return offered
        return offered._replace(extras=[_TABLES, *offered.extras])

    def _controls(self) -> Controls:
        if self.busy or self._view.phase != "bet":
            return controls.playing(self._round.keyframe.view, self._offers_shown)
        if self._count is not None:
            return controls.counting(self._view, self._offers, typed=bool(self._count))
        if self._stake:
            return controls.betting(self._view, self._stake, self._offers)
        return controls.result(self._view, self._offers)

    def _messages(self) -> list[Note]:
        stake, view = self._stake, self._view
        messages = self._round.messages(Note(f"Stake {stake.text}", "marked") if stake else None)
        if self._count is not None and not self.busy:
            asked = Note(f"{narration.COUNT_ASKED} {self._count:_<3}", "marked")
            return [messages[0]._replace(grand=False), asked, *messages[1:]]
        if self.busy or self.stack.remark:
            return messages
        if stake and stake.is_empty and view.may_bet and not self._again:
            return [messages[0], self._invitation_to_bet(), *messages[1:]]
        if view.broke:
            messages.append(Note(f"{narration.BROKE}.", "accent", optional=True))
        elif view.under_minimum:
            messages.append(Note(narration.under_minimum(view, "Press t"), "accent"))
        elif stake and (stake.amount_or_none() or 0) > view.bankroll:
            messages.append(Note("That is more than your bankroll.", "accent"))
        elif stake and (stake.amount_or_none() or 0) > view.rules.most_stake:
            messages.append(Note(f"The limit is {dollars(view.rules.most_stake)}.", "accent"))
        elif stake and stake.is_empty:
            messages.append(self._invitation_to_bet())
        return messages

    def _invitation_to_bet(self) -> Note:
        if self._again:
            return Note(f"{place_your_bet(self.rules)}.", "quiet", optional=True)
        how = f"{place_your_bet(self.rules)}: type an amount, then Enter."
        brief = place_your_bet(self.rules, "Type")
        wordings = (how, f"{brief}, then Enter.", f"{brief}.")
        return Note(fitting(self.stack.size.width - 2, *wordings), "accent")
