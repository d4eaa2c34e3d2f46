"""What the player owns: a deck and a pipeline."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from termjack.engine.cards import PIPS, RANKS, Card
from termjack.engine.changes import Changes, Terms, combined
from termjack.engine.deck_rules import DeckRules, is_playable
from termjack.engine.filters import Filter, Stage
from termjack.engine.measures import OF_THE_PIPELINE, Moment
from termjack.engine.money import DOLLAR
from termjack.engine.own_deck import Settlement
from termjack.engine.pipeline import WIN, Pipeline
from termjack.engine.rules import Rules
from termjack.modes.shift.content import Edit, with_ranks
from termjack.store.tables.loading import load_table

Deck = tuple[Card, ...]


@cache
def base_rules() -> Rules:
    """The dealer has no blackjack, which would only be a hand with no decision."""
    return replace(
        load_table("vegas"),
        name="shift",
        title="Night shift",
        theme="night",
        reshuffle=100,
        dealer_blackjack=False,
        surrender=False,
        split_hands=2,
        hit_split_aces=True,
        min_bet=WIN // DOLLAR,
        max_bet=WIN // DOLLAR,
    )


class Build(NamedTuple):
    deck: Deck
    pipeline: tuple[Stage, ...] = ()

    @property
    def names(self) -> list[str]:
        return [stage.filter.name for stage in self.pipeline]

    def rules(self, house: Changes, moment: Moment) -> DeckRules:
        moment = moment._replace(deck_size=len(self.deck))
        return DeckRules.of(base_rules(), self.deck, Pipeline.of(self.pipeline, house, moment))

    def terms(self, house: Terms) -> Terms:
        return combined(house, *(stage.filter.terms for stage in self.pipeline))

    def with_stage(self, at: int, stage: Stage, replaces: bool = False) -> "Build":
        return self._replace(pipeline=(*self.pipeline[:at], stage, *self.pipeline[at + replaces :]))

    def without(self, at: int) -> "Build":
        return self._replace(pipeline=self.pipeline[:at] + self.pipeline[at + 1 :])

    def moved(self, at: int, to: int) -> "Build":
        return self.without(at).with_stage(to, self.pipeline[at])

    def upgraded(self, at: int) -> "Build":
        stage = self.pipeline[at]
        return self.with_stage(at, stage._replace(version=stage.version + 1), replaces=True)

    def with_deck(self, deck: Sequence[Card]) -> "Build":
        """Unless that could not be played with."""
        return self._replace(deck=tuple(deck)) if is_playable(deck) else self

    def after(self, settled: Settlement, cards: Sequence[Card], as_played: Pipeline) -> "Build":
        """Once a hand is over: its filters grow, and a win may change the deck."""
        result, win, paid = settled
        build = self._replace(pipeline=tuple(stage.after(result, win) for stage in self.pipeline))
        by_value = sorted(cards, key=PIPS.__getitem__)
        for stage, effect in zip(as_played.stages, paid.effects, strict=False):
            change = stage.filter.deck if effect.fired and result == "win" else ""
            if change == "copies lowest":
                build = build.with_deck(with_ranks(list(build.deck), by_value[0][0]))
            elif change == "drops highest":
                build = build.with_deck(_less(build.deck, by_value[-1:]))
        return build


def _less(deck: Deck, cards: Sequence[Card]) -> list[Card]:
    return list((Counter(deck) - Counter(cards)).elements())


def usual_place(new: Stage, build: Build) -> int:
    """One that adds goes before the first that multiplies, which then has more to work on."""
    held = [stage.filter for stage in build.pipeline]
    adders = [at for at, own in enumerate(held) if own.add or own.repeats == "adders"]
    if new.filter.multiplies != "payout":
        return adders[0] if adders else 0
    if new.filter.next_fires:
        return max(len(held) - 1, 0)
    if new.filter.add or new.filter.repeats == "adders":
        return adders[-1] + 1 if adders else 0
    return len(held)


def misplaced(build: Build) -> int:
    """How many filters plainly lack the neighbours that they work with."""
    held = [stage.filter for stage in build.pipeline]
    return sum(
        not (_has_its_place(own, at) and _has_a_target(own, held[at + 1 :]))
        for at, own in enumerate(held)
    )


def _has_its_place(own: Filter, before: int) -> bool:
    """With so many filters before it."""
    if "before" in own.when:
        least, most = own.when["before"]
        return least <= before <= most
    if "fired" in own.when:
        return before >= own.when["fired"][0]
    return before > 0 or not (own.repeats or own.each in OF_THE_PIPELINE)


def _has_a_target(own: Filter, later: Sequence[Filter]) -> bool:
    if not own.acts_on_others:
        return True
    in_reach = later if own.multiplies == "later adders" else later[:1]
    return any(other.add or own.next_fires for other in in_reach)


class Edited(NamedTuple):
    old: int  # the value that went, if any did
    deck: Deck


def edits_of(edit: Edit, ranks: str, deck: Deck) -> dict[int, Edited]:
    """By the value that is chosen. It takes from the start of `ranks`, and puts from the end."""
    values = list(dict.fromkeys(PIPS[f"{each}S"] for each in ranks))
    held = {value: [card for card in deck if PIPS[card] == value] for value in values}

    def edited(old: int, new: int) -> Edited:
        kept = _less(deck, held[old][: edit.takes])
        return Edited(old, tuple(with_ranks(kept, RANKS[new - 1] * edit.puts)))

    olds = [value for value in values if len(held[value]) >= edit.takes]  # all, if it takes none
    if edit.puts and olds:  # the player chooses what goes in
        news = [value for value in values[::-1] if value != olds[0] and held[value]]
        ways = {value: edited(olds[0], value) for value in news}
    else:
        ways = {value: edited(value, value) for value in olds}
    chosen = [value for value in ways if is_playable(ways[value].deck)][: edit.choices]
    return {value: ways[value] for value in sorted(chosen)}
