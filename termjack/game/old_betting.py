"""What the sessions with bets have in common: Again, All in, hints, and playing on."""

from abc import abstractmethod
from collections.abc import Sequence

from termjack.coach.position import posed
from termjack.engine.moves import Bet, Move
from termjack.engine.seat import DECIDING, Phase
from termjack.engine.steps import Moved
from termjack.game.coaching.coach import Coach
from termjack.game.commands import Command, Count
from termjack.game.old_session import Session
from termjack.game.old_updates import Update
from termjack.game.table import Ask
from termjack.profile.open_profile import OpenProfile

FINISH_FIRST, BET_FIRST = "Finish this round first", "Place a bet first"
_PLAYING_ON = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)  # each says no to early surrender


class BettingSession(Session):
    """A session in which the player chooses the stakes, with a coach at hand."""

    asks: Sequence[Ask] = (
        Ask.BET,
        Ask.AGAIN,
        Ask.ALL_IN,
        Ask.HINT,
        Ask.CHART,
        Ask.PAUSE,
        Ask.LEAVE,
    )

    def __init__(self, profile: OpenProfile, coach: Coach) -> None:
        self.profile, self._coach = profile, coach
        self._waiting_news: list[Update] = []

    @abstractmethod
    def _why_not_move(self, move: Move | Bet) -> str | None: ...

    @abstractmethod
    def _move(self, move: Move | Bet) -> list[Update]:
        """Its first update is the Moved."""

    @property
    def _last_stake(self) -> int:
        """None is left from before a rebuy, since it was quite likely the whole bankroll."""
        player = self.profile.player
        return 0 if player.just_rebought else player.last_stake_cents

    @property
    def _phase(self) -> Phase:
        return self.view().phase

    def _stake_of(self, ask: Ask) -> int:
        if ask is Ask.AGAIN:
            return self._last_stake if self.view().rules.takes(self._last_stake) else 0
        return self.view().most_stake if ask is Ask.ALL_IN else 0

    def _as_bet(self, ask: Ask) -> Bet:
        if ask is Ask.AGAIN:
            return Bet(self._last_stake)
        view = self.view()
        return Bet(max(view.most_stake, view.rules.least_stake))

    def why_not(self, command: Command) -> str | None:
        match command:
            case Move() if command in _PLAYING_ON and self._phase == "surrender":
                return self._why_not_play_on(command)
            case Move() | Bet():
                return self._why_not_move(command)
            case Ask.AGAIN if not self._last_stake and self._phase == "bet":
                return "There is no stake to repeat yet: type one"
            case Ask.AGAIN | Ask.ALL_IN:
                return self._why_not_move(self._as_bet(command))
            case Ask.HINT:
                return None if self._phase in DECIDING else self._why_not_move(Move.STAND)
            case Ask.BET | Ask.LEAVE:
                return None if self._phase == "bet" else FINISH_FIRST
            case Ask() if command not in self.asks:
                return BET_FIRST
        return None

    def _why_not_play_on(self, move: Move) -> str | None:
        view = self.view()
        table = posed(view.rules, view.hand.cards, view.dealer[0])
        for seat in table.seats.values():
            seat.bankroll, seat.round.hands[0].stake_cents = view.bankroll, view.hand.stake_cents
        return table.why_not(move)

    def _obey(self, command: Command) -> list[Update]:
        match command:
            case Move() if command in _PLAYING_ON and self._phase == "surrender":
                return self._play_on(command)
            case Move() | Bet():
                return self._move(command)
            case Ask.AGAIN | Ask.ALL_IN:
                return self._move(self._as_bet(command))
            case Ask.HINT:
                return self._coach.ask_hint(self.view())
            case Count(typed):
                return [self._coach.count_check.answer(typed, self.view())]
        return []

    def _play_on(self, move: Move) -> list[Update]:
        """The move is dropped if the peek ends the round, or has yet to wait for other players."""
        declined, *between = self._move(Move.DECLINE)
        assert isinstance(declined, Moved)
        if move not in declined.view.legal:
            return [declined, *between]
        made, *after = self._move(move)
        assert isinstance(made, Moved)
        both = made._replace(before=declined.before, steps=declined.steps + made.steps)
        return [both, *between, *after]

    def post(self, *updates: Update) -> None:
        self._waiting_news += updates

    def news(self) -> list[Update]:
        waiting, self._waiting_news = self._waiting_news, []
        return waiting + self._coach.news()

    def await_coach(self, seconds: float) -> None:
        self._coach.wait(seconds)
