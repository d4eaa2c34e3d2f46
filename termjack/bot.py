"""The engine as JSON lines. termjack-files(5) gives the protocol."""

import json

from termjack.engine.round import Event, View
from termjack.engine.table import Table
from termjack.errors import Refusal
from termjack.words.typed import Lines, parse_move


def state(view: View, events: list[Event]) -> dict[str, object]:
    hands = []
    for hand in view.hands:
        total, soft = view.rules.score(hand.cards)
        shown = {"cards": hand.cards, "total": total, "soft": soft, "stake_cents": hand.stake_cents}
        ended = {"outcome": hand.outcome, "net_cents": hand.net_cents} if hand.outcome else {}
        hands.append(shown | ended)
    return {
        "phase": view.phase,
        "bankroll_cents": view.bankroll,
        "legal": view.legal,
        "dealer": view.dealer,
        "hands": hands,
        "active": view.active,
        "insurance_cents": view.insurance,
        "events": [{k: v for k, v in event._asdict().items() if v is not None} for event in events],
    }


def run(table: Table) -> None:
    lines, reply = Lines(), state(table.view(), [])
    while True:
        print(json.dumps(reply), flush=True)
        try:
            if (line := lines.read()) is None:
                return
            events = table.play(*parse_move(line))
            reply = state(table.view(), events)
        except Refusal as refusal:
            reply = state(table.view(), []) | {"error": str(refusal)}
