"""Which keys the table offers at each moment."""

from collections.abc import Collection, Sequence

from termjack.engine.money import DOLLAR, dollars
from termjack.engine.moves import ANSWERS, PLAYS, Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.game.old_session import Offers, allowed
from termjack.game.table import Ask
from termjack.keys import Action, Binding, bindings_at, chips_by_key
from termjack.text.narration import move_name
from termjack.tui.draw.widgets.keys import Controls, Key, Slot
from termjack.tui.screens.stake import Stake

Use = Move | Action

_EXTRAS = (Action.MENU, Action.HELP, Action.QUIT)
_ELSEWHERE = (Action.TABLES, Action.DAILY)
_ROUND_SLOTS = (*PLAYS, Action.HINT, Action.AGAIN, Action.QUIT)
_QUESTION_SLOTS = {
    "insurance": (*PLAYS, Action.HINT, *ANSWERS, Action.QUIT),
    "surrender": (*PLAYS, Action.HINT, Move.DECLINE, Action.QUIT),
}
_BETTING_SLOTS = (Action.CHIP, Action.DEAL, Action.AGAIN, Action.OOPS, Action.QUIT)
# A narrow bar keeps these, and the last of them longest.
_NEEDED = (Move.SPLIT, Action.HINT, Move.DOUBLE, Action.AGAIN, *ANSWERS, Move.STAND, Move.HIT)
_ESSENTIAL = (Action.DEAL, Action.QUIT)
_CHANGE = Key("+ -", "Change")


def plain_keys(rules: Rules, uses: Sequence[Use]) -> list[Key]:
    bindings = bindings_at(rules)
    return [Key(key.twin, key.label) for use in uses for key in bindings if key.action is use]


def slots(rules: Rules, uses: Sequence[Use], live: Collection[str]) -> list[Slot]:
    """`live` has uses, and the keys of chips."""
    needs = [*_NEEDED, *_ESSENTIAL]

    def slot(binding: Binding) -> Slot:
        key, use = Key(binding.fkey, binding.label), binding.action
        is_live = use is Action.QUIT or (key.name if use is Action.CHIP else use) in live
        return Slot(key, is_live, key.width, need=needs.index(use) + 1 if use in needs else 0)

    found = [slot(binding) for binding in bindings_at(rules) if binding.action in uses]
    return sorted(found, key=lambda slot: int(slot.key.name.removeprefix("F")))


def _relabelled(bar: list[Slot], name: str, label: str, *others: str) -> list[Slot]:
    """The slot keeps room for its `others`."""
    width = max(Key(name, text).width for text in (label, *others))
    return [
        slot._replace(key=Key(name, label), width=max(width, slot.width))
        if slot.key.name == name
        else slot
        for slot in bar
    ]


def playing(view: View, offers: Offers) -> Controls:
    """While cards are being dealt nothing is on offer, and so there is no prompt."""
    live = allowed(offers)
    hint: list[Use] = [Action.HINT] if Ask.HINT in live else []
    uses = [*(move for move in Move if move in live), *hint]
    # Under early surrender the playing moves work too, but the prompt keeps to the question.
    prompt = plain_keys(view.rules, [*(move for move in view.legal if move in live), *hint])
    bar = slots(view.rules, _QUESTION_SLOTS.get(view.phase, _ROUND_SLOTS), uses)
    if view.phase == "surrender":
        label = move_name(view, Move.DECLINE)
        prompt = [key._replace(label=label) if key.name == "n" else key for key in prompt]
        bar = _relabelled(bar, "F9", label)
    return Controls(prompt=prompt, extras=plain_keys(view.rules, _EXTRAS), slots=bar)


def onward(view: View, label: str) -> Controls:
    """At a result, where the next hand needs no bet."""
    bar = _relabelled(slots(view.rules, _ROUND_SLOTS, [Action.AGAIN]), "F8", "Next")
    return Controls(prompt=[Key("Space", label)], extras=plain_keys(view.rules, _EXTRAS), slots=bar)


def _again_key(view: View, offers: Offers) -> list[Key]:
    (key,), again = plain_keys(view.rules, [Action.AGAIN]), offers[Ask.AGAIN].cents
    if view.broke:
        return [key._replace(label="Rebuy")]
    return [key._replace(label=f"{key.label} {dollars(again)}")] if again else []


def _again_is_live(offers: Offers) -> bool:
    return not (offers[Move.REBUY].refusal and offers[Ask.AGAIN].refusal)


def result(view: View, offers: Offers) -> Controls:
    rules = view.rules
    bar = slots(rules, _ROUND_SLOTS, [Action.AGAIN] if _again_is_live(offers) else [])
    prompt = _again_key(view, offers)
    if view.broke:
        bar = _relabelled(bar, "F8", "Rebuy")
    elif view.under_minimum:
        prompt = plain_keys(rules, _ELSEWHERE)
    else:
        prompt += [_CHANGE, *plain_keys(rules, [Action.NEW_BET])]
    return Controls(prompt=prompt, extras=plain_keys(rules, _EXTRAS), slots=bar)


def counting(view: View, offers: Offers, typed: bool) -> Controls:
    """While the count check waits."""
    prompt = [Key("- 0-9", "Type"), Key("Enter", "Answer" if typed else "Skip")]
    return result(view, offers)._replace(prompt=prompt)


def betting(view: View, stake: Stake, offers: Offers) -> Controls:
    rules, cents = view.rules, stake.amount_or_none()
    deal = rules.word("deal")
    live: set[str] = set()
    if cents is not None:
        live |= {
            key for key, chip in chips_by_key(rules).items() if cents + chip <= view.most_stake
        }
    if stake.is_empty:
        live |= {Action.AGAIN} if _again_is_live(offers) else set()
        live |= {Action.DEAL} if rules.zero_bet_leaves else set()
        prompt = [*plain_keys(rules, [Action.TYPE]), *_again_key(view, offers), _CHANGE]
        uses: list[Use] = [Action.TOUR, Action.DAILY, Action.ALL_IN, Move.SHUFFLE]
    else:
        live.add(Action.OOPS)
        prompt = plain_keys(rules, [Action.ERASE])
        if cents and rules.least_stake <= cents <= view.most_stake and not cents % DOLLAR:
            live.add(Action.DEAL)
            prompt = [Key("Enter", f"{deal} {dollars(cents)}"), _CHANGE]
        uses = [Action.OOPS]
    prompt += [key._replace(optional=True) for key in plain_keys(rules, uses)]
    if view.broke:
        prompt = _again_key(view, offers)
    elif view.under_minimum:
        prompt = plain_keys(rules, _ELSEWHERE)

    bar = slots(rules, _BETTING_SLOTS, live)
    if view.broke:
        bar = _relabelled(bar, "F8", "Rebuy")
    if rules.zero_bet_leaves:
        leaving = f"{deal} leaves"
        bar = _relabelled(bar, "F5", leaving if stake.is_empty else deal, leaving)
    return Controls(prompt=prompt, extras=plain_keys(rules, _EXTRAS), slots=bar)
