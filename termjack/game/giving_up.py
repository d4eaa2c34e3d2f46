"""Giving up a shift or a match, which is asked about first."""

from collections.abc import Callable

from termjack.game.offers import ANY_KEY, Offer, Rank
from termjack.game.scene import Note


class GivingUp:
    def __init__(
        self, what: str, give_up: Callable[[], None], cost: str = "It counts as a loss"
    ) -> None:
        self.note = Note(f"Give up this {what}? {cost}.", "marked")
        self.question = f"{self.note.text} Type yes or no."
        self.is_asking, self._give_up = False, give_up

    def offer(self, refusal: str | None, rank: Rank) -> Offer:
        return Offer("give up", "x", "Give up", self._toggle, refusal, rank, other_words=["give"])

    def answers(self) -> list[Offer]:
        no = Offer("no", "n", "Play on", self._toggle, other_keys=[ANY_KEY])
        return [Offer("yes", "y", "Give up", lambda _: self._give_up(), is_final=True), no]

    def _toggle(self, _: str) -> None:
        self.is_asking = not self.is_asking
