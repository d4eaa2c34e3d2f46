"""What the sessions with bets have in common: Again, All in, hints, and playing on."""

from abc import abstractmethod
from functools import cached_property, partial

from termjack.coach.position import posed
from termjack.engine.moves import Bet, Move
from termjack.engine.seat import DECIDING, Phase
from termjack.engine.steps import Moved
from termjack.game.game import Game
from termjack.game.offers import AGAIN, ALL_IN, BACK, BET, OOPS, Offer, Rank
from termjack.game.session import Session
from termjack.game.settings import SWITCHES, setting_offer
from termjack.game.table import Ask, Command, TableSession
from termjack.game.updates import Update

FINISH_FIRST = "Finish this round first"
_PLAYING_ON = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)  # each says no to early surrender


class BettingSession(TableSession):
    """A session in which the player chooses the stakes, with a coach at hand."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._coach = game.coach

    @property
    def tag(self) -> str:
        return self.profile.tag

    @abstractmethod
    def _why_not_move(self, move: Move | Bet) -> str | None: ...

    @abstractmethod
    def _move(self, move: Move | Bet) -> list[Update]:
        """Outside a match, its first update is the Moved."""

    @property
    def last_stake(self) -> int:
        """0 after a rebuy, since the last stake was quite likely the whole bankroll."""
        player = self.profile.player
        return 0 if player.just_rebought else player.last_stake_cents

    @property
    def _phase(self) -> Phase:
        return self.view().phase

    def _as_bet(self, ask: Ask) -> Bet:
        if ask is Ask.AGAIN:
            return Bet(self.last_stake)
        view = self.view()
        return Bet(max(view.most_stake, view.rules.least_stake))

    def why_not(self, command: Command) -> str | None:
        match command:
            case Move() if command in _PLAYING_ON and self._phase == "surrender":
                return self._why_not_play_on(command)
            case Move() | Bet():
                return self._why_not_move(command)
            case Ask.AGAIN if not self.last_stake and self._phase == "bet":
                return "There is no stake to repeat yet: type one"
            case Ask.AGAIN | Ask.ALL_IN:
                return self._why_not_move(self._as_bet(command))
            case Ask.HINT:
                return None if self._phase in DECIDING else self._why_not_move(Move.STAND)
            case Ask.BET:
                return None if self._phase == "bet" else FINISH_FIRST
            case Ask.TAKE_BACK:
                return "There is no stake to take back"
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
        return []

    def _play_on(self, move: Move) -> list[Update]:
        """The move is dropped if the peek ends the round, or has yet to wait for other players."""
        declined, *between = self._move(Move.DECLINE)
        assert isinstance(declined, Moved)  # no match is at a table with early surrender
        if move not in declined.view.legal:
            return [declined, *between]
        made, *after = self._move(move)
        assert isinstance(made, Moved)
        both = made._replace(before=declined.before, steps=declined.steps + made.steps)
        return [both, *between, *after]

    def offers(self) -> list[Offer]:
        view = self.view()
        rules, last = view.rules, self.last_stake
        deal, shuffles = rules.word("deal").lower(), rules.shuffle_on_request
        bet = Offer(BET, "", "Bet", partial(self._do_typed, BET), self.why_not(Ask.BET))
        again = self._offer(Ask.AGAIN, AGAIN, "Space", rules.word(AGAIN))
        all_in = self._offer(Ask.ALL_IN, ALL_IN, "m", "All in")
        shuffle = self._offer(Move.SHUFFLE, Move.SHUFFLE, "c", rules.word(Move.SHUFFLE))
        rebuy = self._offer(Move.REBUY, Move.REBUY, "", "Rebuy")
        take_back = self._offer(Ask.TAKE_BACK, OOPS, "o", "Take back")
        if view.broke:
            again = again._replace(rank=Rank.HIDDEN)
            rebuy = rebuy._replace(key="Space", fkey="F8", other_keys=["Enter"])
        return [
            *super().offers(),
            bet._replace(other_words=["deal", deal], deals=True),
            again._replace(fkey="F8", cents=last if rules.takes(last) else 0, deals=True),
            all_in._replace(rank=Rank.IDLE, cents=view.most_stake),
            shuffle._replace(rank=Rank.IDLE if shuffles else Rank.HIDDEN, while_typing=shuffles),
            take_back._replace(rank=Rank.HIDDEN, other_keys=["F9", "Backspace"]),
            rebuy,
        ]

    def _offer(self, command: Command, word: str, key: str, label: str) -> Offer:
        offer = Offer(word, key, label, lambda _: self.do(command), self.why_not(command))
        return offer._replace(other_words=[label.lower()])

    @cached_property
    def menu_words(self) -> list[Offer]:
        return menu_words(self)

    def news(self) -> list[Update]:
        return super().news() + self._coach.news()

    def await_coach(self, seconds: float) -> None:
        self._coach.wait(seconds)


def menu_words(session: Session) -> list[Offer]:
    """Line mode has no menu, so its entries are words. A session's own offers come before them."""
    game, name = session.game, session.guide.heading.lower()
    refusal = f"That is not part of {name}; type {BACK} first" if session.is_away else None
    entries = [
        game.offer(word)._replace(refusal=refusal if entry.leaves else None)
        for word, entry in game.entries.items()
    ]
    return [*entries, *(setting_offer(game.profile, setting) for setting in SWITCHES)]
