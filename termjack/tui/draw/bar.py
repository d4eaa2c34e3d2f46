"""The key bar. Each key keeps its slot, live or not, so nothing shifts under a finger."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from termjack.engine.round import View
from termjack.engine.rules import Rules
from termjack.tui.term.frame import Frame
from termjack.words.keys import BY_ACTION, CHIP_KEYS, Mode, chip, label, on_offer


class Slot(NamedTuple):
    fkey: str
    twin: str
    label: str
    live: bool = True
    action: str = ""


class Bar(NamedTuple):
    buttons: list[Slot]  # function keys, under their plain twins
    extras: list[Slot]  # plain keys, on a line above
    brief: list[Slot]  # all that a small window has room for


def slots(rules: Rules, actions: str, live: Collection[str] | None = None) -> list[Slot]:
    return [
        Slot(*BY_ACTION[action][1:3], label(rules, action), live is None or action in live, action)
        for action in actions.split()
        if on_offer(rules, action)
    ]


def table_bar(view: View, mode: Mode, stake: int, last_stake: int) -> Bar:
    """A round and its result share one set of buttons, and betting has another."""
    chips = [f"chip{number}" for number in range(len(CHIP_KEYS))]
    live = {*view.legal, "quit", "menu", "help", "view", "chart", "new", "tables", "digit"}
    live |= {name for name in chips if stake + chip(view.rules, name) <= view.most_stake}
    conditions = {
        "hint": view.phase != "bet" and view.legal,
        "again": view.phase == "bet" and ("rebuy" in live or 0 < last_stake <= view.bankroll),
        "oops": stake,
        "deal": 0 < stake <= view.bankroll,
    }
    live |= {action for action, holds in conditions.items() if holds}
    plays = "hit split double surrender stand hint"
    betting = " ".join([*chips[:4], "deal", *chips[4:], "again oops"])
    buttons, extras, brief = {
        "bet": (betting, "all shuffle tables", "digit deal again oops"),
        "insurance": ("hint insure decline", "", "insure decline hint"),
        "play": (f"{plays} again", "", plays),
        "result": (f"{plays} again", "new tables", "again new tables"),
    }[mode]
    rows = f"{buttons} quit", f"{extras} view chart menu help", f"{brief} menu help quit view chart"
    return Bar(*([_reworded(s, view, stake) for s in slots(view.rules, row, live)] for row in rows))


def _reworded(slot: Slot, view: View, stake: int) -> Slot:
    """The few slots whose words depend on the moment."""
    if slot.action == "chip0":
        return slot._replace(twin="0-9 type a stake")
    if slot.action == "again" and "rebuy" in view.legal:
        return slot._replace(label="Rebuy")
    if slot.action == "deal" and view.rules.zero_bet_leaves:
        leaving = f"{slot.label} leaves"
        if not stake:
            return Slot(slot.fkey, "", leaving)
        return slot._replace(label=slot.label.ljust(len(leaving)))
    return slot


def bar_height(frame: Frame, bar: Bar) -> int:
    needed = sum(len(slot.fkey + slot.label) + 2 for slot in bar.buttons) + 1
    return 3 if frame.height >= 16 and frame.wide and frame.width >= needed else 2


def draw_bar(frame: Frame, bar: Bar) -> None:
    if bar_height(frame, bar) == 2:
        draw_keys(frame, frame.height - 2, bar.brief)
        return
    width = min(frame.width, 120) - 2
    texts = [f"{slot.fkey} {slot.label}" for slot in bar.buttons]
    pad = " " * (sum(len(text) + 3 for text in texts) <= width + 1)
    spare = width - sum(len(text + 2 * pad) for text in texts)
    gap, x = min(spare // (len(texts) - 1), 3), (left := (frame.width - width) // 2)
    for slot, text in zip(bar.buttons, texts, strict=True):
        if slot is bar.buttons[-1]:
            x = left + width - len(text + 2 * pad)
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
            width = len(slot.twin or slot.fkey) + 1 + len(slot.label)
            x, y = (x, y) if x + width < frame.width else (1, y + 1)
            found.append((x, y))
            x += width + gap
        return [(x, y) for x, y in found if y < frame.height]

    needed = [slot for slot in keys if slot.action not in ("view", "chart")]
    for slot, (x, y) in zip(keys, places(2 if len(places(2)) >= len(needed) else 1), strict=False):
        x = frame.put(x, y, slot.twin or slot.fkey, "live" if slot.live else "faint")
        frame.put(x, y, f" {slot.label}", "plain" if slot.live else "faint")
