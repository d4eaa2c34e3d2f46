"""The table screen: what its keys do, and what it has to say.

Whatever is beyond the table is imported when it is asked for, to keep the first frame quick.
"""

import time
from typing import TYPE_CHECKING

from termjack.engine.money import dollars
from termjack.engine.round import MOVES, View
from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.tui.draw.bar import table_bar
from termjack.tui.draw.felt import Message, Scene, draw_table
from termjack.tui.draw.hands import fuss, tone
from termjack.tui.draw.motion import SPEEDS, Beat, beats
from termjack.tui.screens.lobby import Lobby
from termjack.tui.screens.screen import Leave, Screen
from termjack.tui.screens.stake import Stake
from termjack.tui.term.frame import Frame
from termjack.words import narration
from termjack.words.keys import Mode, action_for, chip

if TYPE_CHECKING:
    from termjack.game.adviser import Hint

_SPARKLES, _SPARKLE_SECONDS = 4, 0.16


class TableScreen(Screen):
    def __init__(self, game: Game, stack: list[Screen]) -> None:
        super().__init__(game, stack)
        self._stake: Stake | None = None if game.resumed else Stake()  # only while betting
        self._beats: list[Beat] = []
        self._sparkle = 0
        self._hint: Hint | None = None
        self._refusal = ""
        if game.resumed:
            game.notices.append("Welcome back. Here is the hand as you left it.")

    def _mode(self, view: View) -> Mode:
        if view.phase != "bet":
            return view.phase
        return "bet" if self._stake or not view.hands else "result"

    def press(self, key: str) -> None:
        view = self.game.view()
        mode = self._mode(view)
        action = "digit" if (key, mode) == (".", "bet") else action_for(key, mode)
        if action:
            self._refusal = ""
            try:
                self._act(action, key, view)
            except Refusal as refusal:
                self._refusal = narration.sentence(refusal)

    def _act(self, action: str, key: str, view: View) -> None:
        game = self.game
        if action == "view":
            game.settings.display = "text" if game.settings.display == "cards" else "cards"
            game.save()
        elif action == "chart":
            from termjack.tui.screens.chart import ChartPage

            ChartPage(game, self.stack).open()
        elif action == "menu":
            from termjack.tui.screens.menu import main_menu

            main_menu(game, self.stack).open()
        elif action == "hint":
            if view.phase == "bet":
                raise Refusal("Place a bet first")
            self._hint = self._hint or game.adviser.hint(view)
        elif action == "tables":
            if view.phase != "bet":
                raise Refusal("Finish this round first")
            self._stake = Stake()
            Lobby(game, self.stack).open()
        elif action in ("again", "new", "deal") and "rebuy" in view.legal:
            self._move("rebuy", view)
        elif action in (*MOVES, "again"):
            self._move(action, view)
        else:
            self._bet(action, key, view)

    def _bet(self, action: str, key: str, view: View) -> None:
        if self._stake is None:
            self.game.notices.clear()
        self._stake = stake = self._stake or Stake()
        if action == "digit":
            stake.type(key)
        elif action == "erase":
            stake.erase()
        elif action in ("oops", "all"):
            self._stake = Stake(view.most_stake if action == "all" else 0)
        elif action == "deal" and stake.cents:
            self._move("bet", view, stake.cents)
        elif action == "deal" and key == "F5" and view.rules.zero_bet_leaves:
            raise Leave
        elif action.startswith("chip") and (cents := chip(view.rules, action)):
            stake.add_chip(cents, view.most_stake)

    def _move(self, move: str, before: View, stake: int = 0) -> None:
        game = self.game
        events = game.again() if move == "again" else game.play(move, stake)
        after, kinds = game.view(), [event.kind for event in events]
        self._stake = (self._stake or Stake()) if move in ("shuffle", "rebuy") else None
        self._hint = None
        game.notices.clear()
        game.mistakes.clear()
        if "rebuy" in kinds:
            game.notices.append(narration.REBOUGHT)
        if "shuffle" in kinds:
            game.notices.append(narration.SHUFFLED)
        if "peek" in kinds and after.phase != "bet" and after.insurance:
            game.notices.append(f"No blackjack. {narration.insurance_result(after.insurance_net)}")
        self._beats = beats(before, after, events, game.speed)
        if "settle" in kinds and SPEEDS[game.speed]:
            self._sparkle = _SPARKLES * fuss(*after.hands)
        self._schedule()

    def _schedule(self) -> None:
        self.busy = bool(self._beats)
        seconds = self._beats[0].seconds if self._beats else _SPARKLE_SECONDS
        self.deadline = time.monotonic() + seconds if self._beats or self._sparkle else None

    def tick(self) -> None:
        if self._beats:
            del self._beats[0]
        else:
            self._sparkle -= 1
        self._schedule()

    def skip(self) -> None:
        self._beats, self._sparkle = [], 0
        self._schedule()

    def draw(self, frame: Frame) -> None:
        game = self.game
        view = self._beats[0].view if self._beats else game.view()
        mode = self._mode(view)
        stake = (self._stake or Stake()).cents if mode == "bet" else None
        scene = Scene(
            view=view,
            bar=table_bar(view, mode, stake or 0, game.player.last_stake_cents),
            messages=self._messages(view, mode),
            display=game.settings.display,
            tag="Practice" if game.practice else "" if game.saving else "Unsaved",
            stake=stake,
            hi_lo=game.settings.count,
            sparkle=0 if self._beats else self._sparkle,
        )
        draw_table(frame, scene)

    def _messages(self, view: View, mode: Mode) -> list[Message]:
        if self._beats:
            return [(self._beats[0].words, "felt")]
        game, said = self.game, list[Message]()
        notes = list(game.notices)
        if mode == "result":
            said.append((_result(view), tone(view.net)))
        if self._refusal:
            said.append((self._refusal, "gold"))
        elif "rebuy" in view.legal:
            said.append((f"{narration.BROKE}: press Space.", "gold"))
        elif mode == "bet":
            over = self._stake and self._stake.cents > view.bankroll
            text = "That is more than your bankroll." if over else "Place your bet."
            said.append((text, "felt"))
        elif self._hint:
            return self._coaching(view)
        elif mode != "result":
            said.append((narration.question(view, brief=True), "felt"))
        if mode != "bet":
            notes.insert(0, narration.house_rule(view))
        if mode == "play" and view.insurance and not view.insurance_net:
            notes.append(f"Insured for {dollars(view.insurance)}.")
        said.append((" ".join(filter(None, notes)), "felt"))
        return said + (self._coaching(view) if game.mistakes and not self._hint else [])

    def _coaching(self, view: View) -> list[Message]:
        from termjack.words import advice

        if not self._hint:
            return [(advice.remark(self.game.mistakes[-1]), "felt-print")]
        odds, chart_move = self._hint
        if not odds.done():
            return [("Working out the odds...", "felt")]
        by_chart = chart_move.result() if chart_move.done() else None
        best, *why = advice.hint(view, odds.result(), by_chart)
        return [(best, "gold"), (" ".join(why), "felt")]


def _result(view: View) -> str:
    parts = [narration.split_result(view) if view.split else narration.result(view, view.hand)]
    if view.insurance:
        parts.append(narration.insurance_result(view.insurance_net))
    if view.split or view.insurance:
        parts.append(narration.round_result(view))
    return " ".join(parts)
