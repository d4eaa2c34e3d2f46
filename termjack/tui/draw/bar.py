"""The key bar. Each key keeps its slot, live or not, so nothing shifts under a finger."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from termjack import cells
from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.engine.view import View
from termjack.tui.term.frame import Frame
from termjack.words.keys import Action, Mode, bindings_at, chips_by_key


class Slot(NamedTuple):
    fkey: str
    twin: str
    label: str
    live: bool = True
    action: Move | Action | None = None


class Bar(NamedTuple):
    buttons: list[Slot]  # function keys, under their plain twins
    extras: list[Slot]  # plain keys, on a line above
    brief: list[Slot]  # all that a small window has room for


PLAY_KEYS = (Move.HIT, Move.SPLIT, Move.DOUBLE, Move.SURRENDER, Move.STAND)
_ROUND_KEYS = (*PLAY_KEYS, Action.HINT, Action.AGAIN)
_BUTTONS: dict[Mode, Sequence[Move | Action]] = {
    "bet": (Action.CHIP, Action.DEAL, Action.AGAIN, Action.OOPS),
    "insurance": (Action.HINT, Move.INSURE, Move.DECLINE),
    "play": _ROUND_KEYS,
    "result": _ROUND_KEYS,
}
_EXTRAS: dict[Mode, Sequence[Move | Action]] = {
    "bet": (Action.ALL_IN, Move.SHUFFLE, Action.TABLES),
    "result": (Action.NEW_BET, Action.TABLES),
}
_BRIEF: dict[Mode, Sequence[Move | Action]] = {
    "bet": (Action.TYPE, Action.DEAL, Action.AGAIN, Action.OOPS),
    "insurance": (Move.INSURE, Move.DECLINE, Action.HINT),
    "play": (*PLAY_KEYS, Action.HINT),
    "result": (Action.AGAIN, Action.NEW_BET, Action.TABLES),
}


def slots(rules: Rules, actions: Sequence[Move | Action], dead: Collection[str]) -> list[Slot]:
    """`dead` has the actions and the chip keys that can do nothing now."""
    return [
        Slot(key.fkey, key.twin, key.label, action not in dead and key.fkey not in dead, action)
        if action is Action.CHIP
        else Slot(key.fkey, key.twin, key.label, action not in dead, action)
        for action in actions
        for key in bindings_at(rules)
        if key.action is action
    ]


def table_bar(view: View, mode: Mode, stake: int, again: int | None) -> Bar:
    """A round and its result share one set of buttons, and betting has another."""
    dead: set[str] = {move for move in Move if move not in view.legal}
    dead |= {
        key for key, chip in chips_by_key(view.rules).items() if stake + chip > view.most_stake
    }
    conditions = {
        Action.HINT: view.deciding,
        Action.AGAIN: view.broke or (view.phase == "bet" and 0 < (again or stake) <= view.bankroll),
        Action.OOPS: stake > 0,
        Action.DEAL: 0 < stake <= view.bankroll,
    }
    dead |= {action for action, holds in conditions.items() if not holds}

    def row(*actions: Move | Action) -> list[Slot]:
        return [_reworded(slot, view, stake, again) for slot in slots(view.rules, actions, dead)]

    return Bar(
        buttons=sorted(row(*_BUTTONS[mode], Action.QUIT), key=lambda slot: int(slot.fkey[1:])),
        extras=row(*_EXTRAS.get(mode, ()), Action.VIEW, Action.CHART, Action.MENU, Action.HELP),
        brief=row(*_BRIEF[mode], Action.MENU, Action.HELP, Action.QUIT, Action.VIEW, Action.CHART),
    )


def _reworded(slot: Slot, view: View, stake: int, again: int | None) -> Slot:
    """The few slots whose words depend on the moment."""
    if slot.action is Action.CHIP and slot.fkey == "F1":
        return slot._replace(twin="0-9 type a stake")
    if slot.action is Action.AGAIN and view.broke:
        return slot._replace(label="Rebuy")
    if slot.action is Action.AGAIN and view.phase == "bet" and (again or stake):
        return slot._replace(label=f"{slot.label} {dollars(again or stake)}")
    if slot.action is Action.DEAL and view.rules.zero_bet_leaves:
        leaving = f"{slot.label} leaves"
        if not stake:
            return Slot(slot.fkey, "", leaving)
        return slot._replace(label=slot.label.ljust(len(leaving)))
    return slot


def bar_height(frame: Frame, bar: Bar) -> int:
    needed = sum(cells.width(slot.fkey + slot.label) + 2 for slot in bar.buttons) + 1
    return 3 if frame.height >= 16 and frame.wide and frame.width >= needed else 2


def draw_bar(frame: Frame, bar: Bar) -> None:
    if bar_height(frame, bar) == 2:
        draw_keys(frame, frame.height - 2, bar.brief)
        return
    width = min(frame.width, 120) - 2
    texts = [f"{slot.fkey} {slot.label}" for slot in bar.buttons]
    pad = " " * (sum(cells.width(text) + 3 for text in texts) <= width + 1)
    spare = width - sum(cells.width(text + 2 * pad) for text in texts)
    gap, x = min(spare // (len(texts) - 1), 3), (left := (frame.width - width) // 2)
    for slot, text in zip(bar.buttons, texts, strict=True):
        if slot is bar.buttons[-1]:
            x = left + width - cells.width(text + 2 * pad)
        frame.put(x + len(pad), frame.height - 2, slot.twin)
        x = frame.put(x, frame.height - 1, pad + text + pad, "live" if slot.live else "faint") + gap
    frame.right(
        frame.height - 3,
        "  ".join(f"{s.twin} {s.label}" for s in bar.extras) + " " * (left - 1),
        "faint",
    )


def draw_keys(frame: Frame, top: int, keys: Sequence[Slot]) -> None:
    """Plain keys and their words, from this row down. The last ones go if there is no room."""

    def places(gap: int) -> list[tuple[int, int]]:
        x, y, found = 1, top, []
        for slot in keys:
            width = len(slot.twin or slot.fkey) + 1 + cells.width(slot.label)
            x, y = (x, y) if x + width < frame.width else (1, y + 1)
            found.append((x, y))
            x += width + gap
        return [(x, y) for x, y in found if y < frame.height]

    needed = [slot for slot in keys if slot.action not in (Action.VIEW, Action.CHART)]
    for slot, (x, y) in zip(keys, places(2 if len(places(2)) >= len(needed) else 1), strict=False):
        x = frame.put(x, y, slot.twin or slot.fkey, "live" if slot.live else "faint")
        frame.put(x, y, f" {slot.label}", "plain" if slot.live else "faint")
