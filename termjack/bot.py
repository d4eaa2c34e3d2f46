"""The engine as JSON lines, for a program to play. termjack-files(5) gives the protocol."""

import json
from collections.abc import Callable
from typing import assert_never

from termjack.engine import events
from termjack.engine.moves import parse_move
from termjack.engine.rules import Rules
from termjack.engine.seat import Hand
from termjack.engine.table import Table
from termjack.engine.view import View
from termjack.errors import Refusal
from termjack.stdin import Lines

Json = dict[str, object]


def run(table: Table) -> None:
    converse(lambda line: table.play(parse_move(line)), lambda new: state(table.view(), new))


def converse(
    obey: Callable[[str], list[events.Event]], reply_to: Callable[[list[events.Event]], Json]
) -> None:
    lines, reply = Lines(), reply_to([])
    while True:
        print(json.dumps(reply), flush=True)
        try:
            if (line := lines.read()) is None:
                return
            reply = reply_to(obey(line))
        except Refusal as refusal:
            reply = reply_to([]) | {"error": str(refusal)}


def state(view: View, happened: list[events.Event]) -> Json:
    return {
        "phase": view.phase,
        "bankroll_cents": view.bankroll,
        "legal": ["bet", *view.legal] if view.may_bet else view.legal,
        "dealer": view.dealer,
        "hands": [hand_json(view.rules, hand) for hand in view.hands],
        "active": view.active,
        "insurance_cents": view.insurance,
        "events": list(filter(None, map(_event, happened))),
    }


def hand_json(rules: Rules, hand: Hand) -> Json:
    total, soft = rules.score(hand.cards)
    shown: Json = {
        "cards": hand.cards,
        "total": total,
        "soft": soft,
        "stake_cents": hand.stake_cents,
    }
    if hand.outcome:
        shown |= {"outcome": hand.outcome, "net_cents": hand.net_cents}
    return shown


def _event(event: events.Event) -> Json | None:
    match event:
        case events.Staked() | events.Surrendered():
            return None
        case events.Dealt(hand=hand, card=card):
            return {"kind": "deal", "hand": hand, "card": card}
        case events.DealerDealt(card=card):
            return {"kind": "deal", "card": card}
        case events.Peeked():
            return {"kind": "peek"}
        case events.Revealed(card=card):
            return {"kind": "reveal", "card": card}
        case events.Raised(hand=hand, move=move, cents=cents):
            return {"kind": move, "hand": hand, "cents": cents}
        case events.InsuranceSettled(cents=cents):
            return {"kind": "insurance", "cents": cents}
        case events.Settled(hand=hand, outcome=outcome, cents=cents):
            return {"kind": "settle", "hand": hand, "cents": cents, "outcome": outcome}
        case events.Stashed(hand=hand, card=card, caught=caught):
            return {"kind": "stash", "hand": hand, "card": card, "caught": caught}
        case events.Popped(hand=hand, card=card):
            return {"kind": "pop", "hand": hand, "card": card}
        case events.Shuffled():
            return {"kind": "shuffle"}
        case events.Rebought(cents=cents):
            return {"kind": "rebuy", "cents": cents}
        case _:
            assert_never(event)
