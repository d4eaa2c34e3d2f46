"""A session's offers as keys: on the prompt, on the bar, in a page's footer and in the help."""

from collections.abc import Sequence
from functools import lru_cache

from termjack import cells
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.offers import AGAIN, ALL_IN, ANSWER, BET, OOPS, Offer, Rank, for_key, named
from termjack.text.layout import Heading
from termjack.tui.draw.widgets.keys import HELP, QUIT, Controls, Key, Slot, chips_by_key
from termjack.tui.screens.stake import Stake

_CHANGE = Key("+ -", "Change")
_QUIT_SLOT = Key("F10", "Quit")
# A narrow bar keeps these, and the last of them longest.
_NEEDED_IN_PLAY = ("F2", "F6", "F3", "F8", "F7", "F9", "F5", "F1", "F10")
_NEEDED_FOR_A_BET = ("F8", "F5", "F10")
_HELP_COLUMN = 25


def keys_of(offers: Sequence[Offer], *ranks: Rank) -> list[Key]:
    """Those of these ranks, in that order. Only a way out shows while it is refused."""
    return [
        Key(offer.key, offer.label, optional=rank in (Rank.MINOR, Rank.IDLE))
        for rank in ranks
        for offer in offers
        if offer.rank is rank
        and offer.key
        and (not offer.refusal or rank in (Rank.WAY_OUT, Rank.OTHER_WAY))
    ]


def answer_keys(offers: Sequence[Offer], typed: str) -> list[Key]:
    """For a question that waits for a number. One with a key of its own may be skipped."""
    question = named(offers, ANSWER)
    if not question:
        return []
    return [Key("- 0-9", "Type"), Key("Enter", "Skip" if question.key and not typed else "Answer")]


def at_table(view: View, offers: Sequence[Offer], stake: Stake | None, roomy: bool) -> Controls:
    """`stake` is the one that is being put together, if any is."""
    bet, staking = named(offers, BET), list[Key]()
    others = [offer for offer in offers if offer.word not in (BET, AGAIN, OOPS)]
    if bet and not (bet.refusal or view.broke or view.under_minimum):
        staking = _staking(view, offers, stake)
    later = [Rank.MAIN, Rank.MINOR, *([Rank.IDLE] if staking and stake and stake.is_empty else [])]
    prompt = [*keys_of(others, Rank.URGENT), *staking, *keys_of(others, *later)]
    prompt.sort(key=lambda key: key.optional)
    ways_out = keys_of(offers, *([Rank.OTHER_WAY] if roomy else []), Rank.WAY_OUT)
    bar = _betting_bar(view, offers, stake) if stake else _playing_bar(view, offers)
    return Controls(prompt, [*ways_out, HELP, QUIT], bar)


def _staking(view: View, offers: Sequence[Offer], stake: Stake | None) -> list[Key]:
    again, take_back = named(offers, AGAIN), named(offers, OOPS)
    if take_back and not take_back.refusal and (not stake or stake.is_empty):
        return [Key(take_back.key, take_back.label), Key("0-9", "Change")]
    may_repeat = again and again.cents and not again.refusal
    repeat = (
        [Key(again.key, f"{again.label} {dollars(again.cents)}")] if again and may_repeat else []
    )
    if not stake:
        return [*repeat, _CHANGE, Key("Enter", "New bet")]
    if stake.is_empty:
        return [Key("0-9", "Stake"), *repeat, _CHANGE]
    oops = Key("o", view.rules.word("oops"), optional=True)
    if cents := stake.to_deal(view):
        return [Key("Enter", f"{view.rules.word('deal')} {dollars(cents)}"), _CHANGE, oops]
    return [Key("Backspace", "Erase"), oops]


def _bar(slots: list[Slot], needed: Sequence[str]) -> list[Slot]:
    slots = [*slots, Slot(_QUIT_SLOT, True, _QUIT_SLOT.width)]
    slots.sort(key=lambda slot: int(slot.key.name.removeprefix("F")))
    return [
        slot._replace(need=needed.index(slot.key.name) + 1) if slot.key.name in needed else slot
        for slot in slots
    ]


@lru_cache(maxsize=128)
def _slot(name: str, label: str, live: bool, widest: str = "") -> Slot:
    return Slot(Key(name, label), live, max(Key(name, text).width for text in (label, widest)))


def _slot_of(offer: Offer) -> Slot:
    is_move = isinstance(offer.word, Move)
    label = offer.label if is_move or offer.word == AGAIN else offer.word.capitalize()
    return _slot(offer.fkey, label, not offer.refusal)


def _on_the_bar(offers: Sequence[Offer], fkey: str) -> Offer | None:
    return for_key((o for o in offers if o.fkey == fkey and o.rank is not Rank.HIDDEN), fkey)


def _playing_bar(view: View, offers: Sequence[Offer]) -> list[Slot]:
    """A question's keys take the place of the way on."""
    last = {"insurance": ["F7", "F9"], "surrender": ["F9"]}.get(view.phase, ["F8"])
    offers = [offer for offer in offers if offer.fkey]
    found = [_on_the_bar(offers, fkey) for fkey in ("F1", "F2", "F3", "F4", "F5", "F6", *last)]
    return _bar([_slot_of(offer) for offer in found if offer], _NEEDED_IN_PLAY)


def _betting_bar(view: View, offers: Sequence[Offer], stake: Stake) -> list[Slot]:
    rules, cents = view.rules, stake.amount_or_none()
    slots = [
        _slot(key, _chip(chip), live=cents is not None and cents + chip <= view.most_stake)
        for key, chip in chips_by_key(rules).items()
    ]
    deal = rules.word("deal")
    leaving = f"{deal} leaves" if rules.zero_bet_leaves else ""
    if leaving and stake.is_empty:
        slots.append(_slot("F5", leaving, live=True))
    else:
        slots.append(_slot("F5", deal, live=bool(stake.to_deal(view)), widest=leaving))
    if again := _on_the_bar(offers, "F8"):
        slots.append(_slot_of(again)._replace(live=stake.is_empty and not again.refusal))
    slots.append(_slot("F9", rules.word("oops"), live=not stake.is_empty))
    return _bar(slots, _NEEDED_FOR_A_BET)


def _chip(cents: int) -> str:
    return f"${cents // DOLLAR}"


def key_help(rules: Rules, offers: Sequence[Offer], width: int) -> list[str]:
    """In as many columns as fit."""
    groups: dict[str, list[tuple[str, str]]] = {"betting": [], "playing": [], "other": []}
    if named(offers, BET):
        groups["betting"] = [
            *((key, _chip(chip)) for key, chip in chips_by_key(rules).items()),
            *[("0-9", "Stake"), ("Backspace", "Erase"), ("+", "More"), ("-", "Less")],
            *[("F5/Enter", rules.word("deal")), ("F9/o", f"{rules.word('oops')} (clear)")],
        ]
    for offer in offers:
        if offer.key and offer.rank is not Rank.HIDDEN and offer.word not in (BET, OOPS, ANSWER):
            keys = "/".join(filter(None, (offer.fkey, offer.key)))
            groups[_group(offer)].append((keys, _explained(offer)))
    groups["other"] += [("v", "View")] if named(offers, Move.HIT) else []
    groups["other"] += [("?", "Help"), ("b", "Boss"), ("Ctrl-L", "Redraw")]
    groups["other"].append(("F10/q", "Quit"))

    across, lines = max(1, width // _HELP_COLUMN), list[str]()
    for name, entries in groups.items():
        texts = [cells.ljust(f"{keys:>9} {label}", _HELP_COLUMN) for keys, label in entries]
        lines += [Heading(f"Keys: {name}")] if entries else []
        lines += ["".join(texts[at : at + across]).rstrip() for at in range(0, len(texts), across)]
    return lines


def _explained(offer: Offer) -> str:
    """A table may have its own word for a move."""
    is_renamed = isinstance(offer.word, Move) and offer.word != offer.label.lower()
    return f"{offer.label} ({offer.word})" if is_renamed else offer.label


def _group(offer: Offer) -> str:
    if offer.word in (AGAIN, ALL_IN, Move.SHUFFLE, Move.REBUY):
        return "betting"
    return "playing" if offer.fkey else "other"
