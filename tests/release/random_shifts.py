"""Random shifts at random moments: what a save holds of each, and how it stands.

A test runs this file on the source of 557eea7, with the number of shifts as its argument.
"""

import json
import sys
from dataclasses import replace
from random import Random

from shift_state import state_of
from termjack.modes.shift.plan import draw_plan

from termjack.modes.shift.content import content
from termjack.modes.shift.night import Night
from termjack.modes.shift.run import StoredShift, _without_defaults


def moments(seed):
    random = Random(seed)
    plan = draw_plan(str(seed), random.randint(1, 5), random.choice(list(content().decks)))
    if seed % 4:  # so that it lasts
        plan = replace(plan, level=replace(plan.level, quotas=[-100] * 8))
    night = Night(plan)
    while night.won is None:
        if random.random() < 0.04:
            stored = StoredShift(plan, night.lines)
            undrawn = None if night.choosing else night.table.shoe.cards
            yield {
                "open": _without_defaults(stored),
                "state": state_of(stored, night),
                "undrawn": undrawn,
            }
        lines = [option.line for option in night.options()] or night.view().legal
        night.do("deal" if night.phase == "bet" else random.choice(lines))


for seed in range(int(sys.argv[1])):
    for moment in moments(seed):
        print(json.dumps(moment))
