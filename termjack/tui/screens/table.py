"""The one table screen. It animates the moves, and puts a stake together from keys."""

from collections.abc import Sequence

from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.steps import Moved
from termjack.errors import Refusal
from termjack.game.animation import Keyframe, at_speed
from termjack.game.base import BaseSession
from termjack.game.offers import (
    AGAIN,
    ALL_IN,
    ANSWER,
    BET,
    DEALING_KEYS,
    NEXT,
    OOPS,
    Offer,
    for_key,
    named,
)
from termjack.game.scene import Note, Scene, TableScene
from termjack.game.table import TableSession
from termjack.game.updates import Seated, Spoken, Turns, Update
from termjack.text.rulebook import place_your_bet
from termjack.tui.draw.table.layout import layout_for
from termjack.tui.draw.table.scene import Shown, draw_table
from termjack.tui.draw.table.unseen import unseen_notes
from termjack.tui.draw.widgets.keys import Controls, Key
from termjack.tui.screens import controls, keymap
from termjack.tui.screens.flash import DEAL_KEYS, PAIR_KEYS, Flash
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.screens.stake import (
    AMOUNT_KEYS,
    CLEARING_EDITS,
    STEP_KEYS,
    Edit,
    Stake,
    chip_edits,
    opening_edits,
)
from termjack.tui.screens.telling import Telling
from termjack.tui.term.frame import Frame, fitting

_MOVE_NOTHING = (
    *keymap.QUIT_KEYS,
    *keymap.REDRAW_KEYS,
    *(keymap.HELP_KEY, keymap.BOSS_KEY, keymap.VIEW_KEY, "Tab"),
)


class TableScreen(Screen):
    """The session may be some keyframes ahead of it."""

    shows_remark, scrolls = True, False
    session: TableSession
    scene: TableScene

    def __init__(self, stack: Stack, session: TableSession) -> None:
        super().__init__(stack, session)
        self._telling, self._flash = Telling(), Flash()
        self._keyframes: list[Keyframe] = []
        self._keyframe_due: float | None = None
        self._shows_turns = False  # of several players
        self._stake: Stake | None = None  # only while one is put together
        self._stake_before: Stake | None = None  # its last change
        self._picking: Offer | None = None  # among its options

    @property
    def busy(self) -> bool:
        return bool(self._keyframes) and not self._keyframes[0].told

    @property
    def takes_digits(self) -> bool:
        return self._may_bet

    @property
    def clock(self) -> str:
        return self.scene.clock.text

    @property
    def _may_bet(self) -> bool:
        bet = named(self.offers, BET)
        return bet is not None and not bet.refusal

    def _cents_of(self, word: str) -> int:
        offer = named(self.offers, word)
        return offer.cents if offer else 0

    # Updates and time

    def show(self, updates: Sequence[Update], scene: Scene) -> None:
        super().show(updates, scene)
        view = self.scene.view
        if view.phase != "bet" or not self._may_bet:
            self._stake = None
        elif not view.hands:
            self._stake = self._stake or Stake()
        self._flash.watch(self._keys_to_flash(), self.stack.now)

    def lie_under(self, top: BaseSession) -> None:
        if top.is_away and not self.session.is_away:
            self._telling.forget_asides()  # the player has acted on one of them

    def _update(self, update: Update) -> None:
        self._telling.update(update)
        match update:
            case Seated(resumed=resumed):
                self._stake = None if resumed else Stake()
            case Moved(move=Move.SHUFFLE | Move.REBUY):
                self.skip()
                self._stake = self._stake or Stake()
            case Moved(view=view):
                self.skip()
                if view.hands:  # a round that is only watched holds up no bet
                    self._stake = None
                    self._queue(self.session.keyframes(update))
            case Turns():
                if update.is_new_hand:
                    self.skip()
                self._shows_turns = True
                self._queue(update.keyframes)
        if isinstance(update, Moved | Turns | Spoken) and self.stack.screens[-1:] == [self]:
            self.stack.remark = ""  # a refusal of an earlier key no longer holds

    def _keys_to_flash(self) -> frozenset[str]:
        view, is_still = self.scene.view, self.profile.settings.speed == "instant"
        if is_still or self.busy or not self.style.theme.flashes:
            return frozenset()
        if self._stake and self._stake.to_deal(view):
            return DEAL_KEYS
        return PAIR_KEYS if Move.SPLIT in view.legal else frozenset()

    def _queue(self, more: Sequence[Keyframe]) -> None:
        """After any that are still to show."""
        self._keyframes += at_speed(more, self.profile.settings.speed)
        if self._keyframe_due is None:
            self._schedule(self.stack.now)

    def _schedule(self, start: float) -> None:
        self._keyframe_due = start + self._keyframes[0].seconds if self._keyframes else None

    @property
    def deadline(self) -> float | None:
        due = (self._keyframe_due, self._flash.deadline, self._news_due)
        return min((time for time in due if time is not None), default=None)

    def tick(self) -> None:
        """Keyframes keep to the clock, so one that is late is dropped."""
        if (due := self._keyframe_due) is not None and due == self.deadline:
            del self._keyframes[0]
            self._schedule(due)
        elif self._flash.deadline == self.deadline:
            self._flash.tick()
        else:
            super().tick()

    def skip(self) -> None:
        self._keyframes, self._keyframe_due = [], None

    # Keys

    def only_skips(self, key: str) -> bool:
        """A key to hurry the play along must not act on something that was never seen."""
        if not self._shows_turns:
            view = self.scene.view
            return (
                self.busy and view.rules.has_stakes and view.phase == "bet" and key in DEALING_KEYS
            )
        begins_stake = self._stake is not None and key in AMOUNT_KEYS
        key = key.lower() if len(key) == 1 else key
        is_at_once = any(offer.at_once and offer.key == key for offer in self.offers)
        return self.busy and not (key in _MOVE_NOTHING or begins_stake or is_at_once)

    def type(self, char: str) -> bool:
        """Once a stake is begun, all is part of it but the keys that have another use."""
        stake, key = self._stake, char.lower()
        if not stake or self._picking or char in keymap.UNSHIFTED_DIGITS:
            return False
        if stake.all_in_key and char.isalpha() and char != stake.all_in_key:
            stake = Stake(typed=stake.all_in_key)  # it began a word, such as "min"
        offer = for_key(self.offers, key)
        has_a_use = key in (*CLEARING_EDITS, keymap.VIEW_KEY) or (offer and offer.while_typing)
        steps = key in STEP_KEYS and stake.amount_or_none() is not None
        if not stake.typed or has_a_use or steps:
            return False
        self._stake = stake.with_char(char)
        return True

    def press(self, key: str) -> bool:
        picking, self._picking = self._picking, None
        if picking and self._picks(picking, key):
            return True
        if key == keymap.VIEW_KEY:
            shows_cards = self.profile.settings.display == "cards"
            self.profile.change(display="text" if shows_cards else "cards")
            return True
        return self._types_answer(key) or self._stakes(key) or super().press(key)

    def take(self, offer: Offer, text: str = "") -> None:
        if offer.options and not text and not offer.refusal:
            self._picking = offer
            return
        super().take(offer, text)
        if offer.word == ANSWER and not text:  # it was skipped, for the next bet
            self._stake = self._stake or Stake()

    def _picks(self, offer: Offer, key: str) -> bool:
        """A key that picks nothing ends the picking, and goes on to the table."""
        options = {str(number): option for number, option in enumerate(offer.options, 1)}
        if key in options:
            self.take(offer, options[key])
        return key in (*options, offer.key, "Esc", "Backspace")

    def _stakes(self, key: str) -> bool:
        """Whether the key changes the stake, or deals it."""
        if not (bet := named(self.offers, BET)):
            return False
        offer = for_key(self.offers, key)
        if bet.refusal:
            why_not = (offer and offer.refusal) or bet.refusal
            return key in self._opening_edits() and self._begins_the_next_hand(key, why_not)
        if offer and offer.word == Move.REBUY:
            return False
        if (offer and offer.word == AGAIN) or (self._stake and key in ("Enter", "F5")):
            self._deal(bet, self._stake or Stake(), key)
        elif edit := self._edits().get(key):
            self._edit(key, edit)
        else:
            return False
        return True

    def _opening_edits(self) -> dict[str, Edit]:
        return opening_edits(self.scene.view, self._cents_of(AGAIN), named(self.offers, ALL_IN))

    def _edits(self) -> dict[str, Edit]:
        """By key, all that change the stake now."""
        if not self._stake:
            return self._opening_edits() | {"Enter": lambda empty: empty}
        take_back = named(self.offers, OOPS)
        has_a_bet_in = take_back and not take_back.refusal and self._stake.is_empty
        clearing = {} if has_a_bet_in else CLEARING_EDITS  # those keys then take the bet back
        return chip_edits(self.scene.view) | clearing | self._opening_edits()

    def _edit(self, key: str, edit: Edit) -> None:
        if key in STEP_KEYS and self.stack.scrolling:
            self._stake = self._stake_before  # the burst's first arrow passed for a key
            raise Refusal("The wheel changes no stake: use + and -")
        self._stake_before, self._stake = self._stake, edit(self._stake or Stake())
        if not self._stake_before:
            self._telling.told = []
        if question := named(self.offers, ANSWER):  # playing on skips it
            self.take(question)

    def _begins_the_next_hand(self, key: str, refusal: str) -> bool:
        """Where a finished hand waits for a key, the first of a stake is that key too."""
        onward = named(self.offers, NEXT)
        if not onward or not onward.goes_on or onward.refusal:
            raise Refusal(refusal)
        self.session.post(*onward.take())
        self.stack.catch_up()
        self.skip()
        return not self._may_bet or self._stakes(key)

    def _deal(self, bet: Offer, stake: Stake, key: str) -> None:
        """The amount dealt is always the one on the screen: the stake, or else Again's."""
        rules, repeats = self.session.rules, stake.is_empty and key not in ("Enter", "F5")
        cents = self._cents_of(AGAIN) if repeats else stake.amount()
        if not cents and not (key == "F5" and rules.zero_bet_leaves):
            raise Refusal(f"Type a stake first, from {dollars(rules.least_stake)}")
        self.take(bet, dollars(cents))
        self._stake = None

    # Drawing

    def draw(self, frame: Frame) -> None:
        keyframe = self._keyframes[0] if self._keyframes else None
        scene = self.session.scene(keyframe) if keyframe else self.scene
        shown = Shown(
            scene=scene,
            keyframe=keyframe or Keyframe(scene.view),
            controls=self._flash.shown_on(self._controls(scene)),
            notes=[Note(keyframe.words, "quiet")] if keyframe and self.busy else self._notes(),
            stake=(self._stake.amount_or_none() or 0) if self._stake and not self.busy else None,
            as_text=self.profile.settings.display == "text",
        )
        self._telling.were_shown(draw_table(frame, self.style, shown))

    def _controls(self, scene: TableScene) -> Controls:
        roomy, offers = bool(layout_for(self.stack.size).status.height), self.offers
        if self.busy:  # nothing is on offer while cards are still to come
            offers = [offer._replace(refusal="Wait") for offer in offers]
        found = controls.at_table(scene.view, offers, None if self.busy else self._stake, roomy)
        if self.busy and self._shows_turns:
            at_once = [Key(offer.key, offer.label) for offer in self.offers if offer.at_once]
            return found._replace(prompt=[Key("Space", "Skip ahead"), *at_once])
        if self._picking:
            options = enumerate(self._picking.options, 1)
            return found._replace(prompt=[Key(str(n), text) for n, text in options], extras=[])
        asked = [] if self.busy else controls.answer_keys(offers, self._answer)
        return found._replace(prompt=asked or found.prompt)

    def _notes(self) -> list[Note]:
        scene, stake, remark = self.scene, self._stake, self.stack.remark
        staked = Note(f"Stake {stake.text}", "marked") if stake else Note("")
        if self._telling.hint and not remark:
            hint = self._telling.hint_notes(self.stack.size)
            if not stake or stake.is_empty:
                return list(hint)
            best, *others = hint
            return [
                staked,
                best._replace(tone="accent"),
                *(n._replace(optional=True) for n in others),
            ]

        headline, comment, notes = scene.headline, scene.comment, list(scene.notes)
        if stake and any(note.tone == "marked" for note in notes):  # which needs an answer first
            staked = Note("" if stake.is_empty else staked.text, optional=True)
        if stake and (scene.view.hands or not stake.is_empty or not headline.text):
            headline, comment, notes = staked, "", self._beside_the_stake(stake, notes)
        if scene.shows_unseen and scene.view.deciding:
            as_text = self.profile.settings.display == "text"
            notes = [*unseen_notes(layout_for(self.stack.size), scene.view, as_text), *notes]
        below = self._telling.notes(remark, comment, notes)
        if question := self._question():
            return [headline._replace(grand=False), question, *below]
        return [headline, *below]

    def _beside_the_stake(self, stake: Stake, notes: list[Note]) -> list[Note]:
        """What is wrong with it, or else how to make it."""
        view, cents = self.scene.view, stake.amount_or_none() or 0
        if view.broke or view.under_minimum or self.stack.remark:
            return notes
        if cents > min(view.bankroll, view.rules.most_stake):
            limit = f"The limit is {dollars(view.rules.most_stake)}."
            fault = "That is more than your bankroll." if cents > view.bankroll else limit
            return [Note(fault, "accent"), *(note._replace(optional=True) for note in notes)]
        if not stake.is_empty or any(note.text and not note.optional for note in notes):
            return notes
        if self._cents_of(AGAIN) or self._telling.has_news:
            return [*notes, Note(f"{place_your_bet(view.rules)}.", "quiet", optional=True)]
        how = f"{place_your_bet(view.rules)}: type an amount, then Enter."
        brief = place_your_bet(view.rules, "Type")
        wordings = (how, f"{brief}, then Enter.", f"{brief}.")
        return [Note(fitting(self.stack.size.width - 2, *wordings), "accent"), *notes]
