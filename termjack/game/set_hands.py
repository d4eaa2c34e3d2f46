"""A run of hands with no betting, each dealt by Ask.NEXT."""

from abc import abstractmethod

from termjack.game.offers import Offer, onward
from termjack.game.table import TableSession


class SetHands(TableSession):
    is_away = True
    length: int
    number = 0  # of the hand on the table, from 1
    last_label = "Done"  # for the way on from the last hand

    @abstractmethod
    def finish(self) -> None:
        """The last result has been seen."""

    @property
    def deciding(self) -> bool:
        return bool(self.number) and self.view().deciding

    @property
    def played_out(self) -> bool:
        return self.number == self.length and not self.deciding

    def offers(self) -> list[Offer]:
        way_on = self.next_hand_offer()
        if self.played_out:
            way_on = onward(self.last_label.lower(), self.last_label, self.finish)
        back = self.way_back(other_keys=["Esc"])
        return [*super().offers(), way_on, back, self.game.offer("rules")]
