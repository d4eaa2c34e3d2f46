"""All that the coach allows for. Anything else that the engine gains is an error, not a figure."""

from dataclasses import fields
from functools import lru_cache

from termjack.coach.own_deck.dealer import TOTALS
from termjack.coach.solver import CannotValue
from termjack.engine.changes import Changes, Terms
from termjack.engine.deck_rules import DeckRules
from termjack.engine.filters import Filter
from termjack.engine.measures import Moment, Win
from termjack.engine.own_deck import OwnDeckTable
from termjack.engine.pipeline import Claim, Paid
from termjack.engine.seat import Stash

_FIELDS = {
    Changes: """ties shows_hole spare hard_aces must_hit_under most_cards five_cards_win
        late_doubles no_doubles no_splits pushes_on_22 no_stash catches_doubles clears_stash
        bust_share loss_share push_share halves_two_cards ignores_last_total most_of_quota
        bust_minutes push_minutes double_minutes most_times most_added first_versions blocks
        turns""",
    Terms: "filter_minutes edit_minutes upgrade_minutes carries stashes leaves most_in_hand",
    Filter: """name text rarity when each past named add times multiplies repeats next_fires minutes
        deck grows_on grows_when resets_on rules terms""",
    Win: "values total soft blackjack doubled split dealer stash stashed popped moment",
    Moment: "hour hand hands_left last_total deck_size quota",
    Claim: "firings blackjack doubled has_two_cards has_last_total",
    Paid: "cents minutes effects",
    Stash: "card is_new may_take_back popped_into",
}
_MOVES = frozenset(("hit", "stand", "double", "split", "stash", "pop"))
_MEASURES = frozenset(
    """cards total room prime soft doubled split named others alike run spread dealer_bust margin
    stash stash_twins stashed popped hour hand third_hand hands_left ten_minutes rise deck_size
    grown fired idle before payout""".split()  # noqa: SIM905
)
_ASSUMED = {
    "dealer_blackjack": False,
    "dealer_hits_soft_17": False,
    "surrender": False,
    "low_aces": False,
    "split_hands": 2,
    "split_on": "value",
    "double_on": None,
    "double_after_split": True,
    "hit_split_aces": True,
    "blackjack_with": "any-ten",
    "blackjack_after_split": False,
    "true_blackjack_pays": None,
}


def check_valued(rules: DeckRules) -> None:
    stages = rules.pipeline.stages
    filters = (type(stage.filter) for stage in stages)
    records = (type(rules.changes), Terms, Win, Moment, Claim, Paid, Stash, *filters)
    unknown = [name for record in records for name in _unknown_fields(record)]
    unknown += [name for stage in stages for name in stage.filter.measures - _MEASURES]
    unknown += [name for name, value in _ASSUMED.items() if getattr(rules, name) != value]
    unknown += [move for move in OwnDeckTable.moves if move not in _MOVES]
    unknown += _unknown_of_dealer(rules)
    if unknown:
        raise CannotValue(", ".join(unknown))


def _unknown_of_dealer(rules: DeckRules) -> list[str]:
    """He must end on one of TOTALS, the last of which stands for every higher one."""
    least, most = TOTALS[0], TOTALS[-1]
    for soft in (False, True):
        if not rules.dealer_draws(least - 1, soft) or rules.dealer_draws(least, soft):
            return ["where the dealer stands"]
    outcomes = {rules.outcome(None, 20, his, False) for his in range(most, least + 10)}
    return ["the dealer's busts"] if len(outcomes) > 1 else []


@lru_cache(maxsize=16)
def _unknown_fields(record: type) -> list[str]:
    known = next(names.split() for kind, names in _FIELDS.items() if issubclass(record, kind))
    names = getattr(record, "_fields", None) or [field.name for field in fields(record)]
    return [name for name in names if name not in known]
