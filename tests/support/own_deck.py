"""Hands from an own deck, set up from ranks, and a hand that fires each of the shift's filters."""

from dataclasses import replace
from typing import NamedTuple

from termjack.engine.changes import NO_CHANGES, combined
from termjack.engine.filters import Filter, Stage
from termjack.engine.measures import Moment
from termjack.engine.moves import Bet, Move
from termjack.engine.own_deck import OwnDeckTable
from termjack.engine.pipeline import WIN
from termjack.engine.seat import Stash
from termjack.engine.shoe import Shoe
from termjack.modes.shift.build import Build
from termjack.modes.shift.content import content, with_ranks

FILTERS = content().filters
DISCARDS = "TJQKTJQK99"  # high, so that a hand that reaches them soon ends
# Neighbours whose amounts no tuning changes
PLAIN = {
    "+7": Filter("+7", "", add=7),
    "+1000": Filter("+1000", "", add=1000),
    "x2": Filter("x2", "", times=2),
    "x50": Filter("x50", "", times=50),
    "idle+7": Filter("idle+7", "", add=7, when={"total": [0, 0]}),
    "idlex2": Filter("idlex2", "", times=2, when={"total": [0, 0]}),
}
HOUSES = {name: daemon.rules for name, daemon in content().daemons.items()}
HOUSES |= {f"deck-{name}": deck.rules for name, deck in content().decks.items()}
HOUSES |= {
    f"level-{number}": combined(*(level.rules for level in [*content().levels.values()][:number]))
    for number in range(1, len(content().levels) + 1)
}


def stages(names, version=1, grown=0):
    return tuple(Stage((FILTERS | PLAIN)[name], version, grown) for name in names.split())


class ScriptedDealer(OwnDeckTable):
    """His seed is his ranks."""

    def _deal_to_the_dealer(self):
        self.dealer.append(f"{self._dealers_seed[len(self.dealer)]}S")


def dealt(ranks, moves="", *, pipeline=(), house=NO_CHANGES, stashed="", his="T7", **moment):
    """`ranks` are all that is undrawn, in order. The rest of the deck is DISCARDS."""
    deck = with_ranks([], ranks + stashed + DISCARDS)
    pipeline = stages(pipeline) if isinstance(pipeline, str) else pipeline
    rules = Build(tuple(deck), pipeline).rules(house, Moment(**moment))
    if "deck_size" in moment:
        rules = replace(rules, pipeline=replace(rules.pipeline, moment=Moment(**moment)))
    shoe = Shoe(ranks, cards=deck[: len(ranks)][::-1])
    table = ScriptedDealer(rules, shoe, Stash(deck[len(ranks)] if stashed else None), his)
    table.play(Bet(WIN))
    for move in moves.split():
        table.play(Move(move))
    return table


class Deal(NamedTuple):
    """A round. Unless it names its moves, it hits all of its ranks and stands."""

    ranks: str
    moves: str = ""
    his: str = "T6T"
    stashed: str = ""
    grown: int = 0
    moment: tuple = ()

    def table(self, pipeline, house=NO_CHANGES, more="", moves=""):
        options = {"stashed": self.stashed, "his": self.his, **dict(self.moment)}
        return dealt(self.ranks + more, moves, pipeline=pipeline, house=house, **options)

    def played(self, pipeline, house=NO_CHANGES):
        moves = self.moves or "hit " * (len(self.ranks) - 2)
        table = self.table(pipeline, house, moves=moves)
        while table.is_open:
            table.play(Move.STAND)
        return table


def when(ranks="T8", **moment):
    return Deal(ranks, moment=tuple(moment.items()))


def against(ranks, his):
    return Deal(ranks, his=his)


def doubled(ranks):
    return Deal(ranks, "double")


def grown(count):
    return Deal("T8", grown=count)


class Case(NamedTuple):
    """Wins that do and do not fire a filter."""

    fires: Deal | str
    idle: Deal | str | None  # None where it always fires
    count: int = 1  # of its firings


SPLIT = Deal("99T8", "split")
CASES = {
    "wc": Case("2349", "T9", 2),
    "grep": Case("775", "T8", 2),
    "diff": Case(against("TT", "T7"), "TT", 3),
    "head": Case("A234", "T4", 3),
    "cut": Case("456", "37", 3),
    "tail": Case("89", "7T", 2),
    "df": Case("T8", "T83", 3),
    "du": Case("TT", "T8", 2),
    "factor": Case("T9", "T5"),
    "kill": Case("T8", "T9"),
    "comm": Case("488", "99"),
    "sort": Case("89", "79"),
    "od": Case("A3572", "T8", 4),
    "join": Case(SPLIT, "99"),
    "paste": Case(doubled("565"), doubled("566")),
    "uniq": Case("459", "477"),
    "seq": Case("645", "457"),
    "nice": Case("T6", "T7"),
    "dd": Case(doubled("566"), doubled("565")),
    "top": Case("T83", "TT"),
    "more": Case("2349", "459"),
    "less": Case("7A7", "78"),
    "ln": Case("A7", "A7T"),
    "split": Case(SPLIT, "99"),
    "fold": Case("2K8", "A8"),
    "gzip": Case("357", "367"),
    "strip": Case("98", "9Q"),
    "su": Case("A7A", "T8", 2),
    "patch": Case(against("T9", "T7"), against("TT", "T7")),
    "cmp": Case("7T", "6T"),
    "expand": Case("25T", "35T"),
    "at": Case("T83", "TT"),
    "timeout": Case(when(hands_left=3), when(hands_left=4)),
    "watch": Case(when(hands_left=7), when(hands_left=1), 3),
    "date": Case(when(hour=3), None, 4),
    "time": Case(when(hand=2), when(hand=3)),
    "cal": Case(when(hand=6), when(hand=4)),
    "wait": Case("T8", None),
    "nohup": Case("T8", None),
    "popd": Case(Deal("T4", "pop", stashed="5"), Deal("T45", "hit stash pop")),
    "dirs": Case(Deal("T8", stashed="K"), "T8", 10),
    "pushd": Case("A8", Deal("T8", stashed="A")),
    "free": Case("T8", Deal("T8", stashed="2")),
    "trap": Case("T89", Deal("T8", stashed="9")),
    "rsync": Case(Deal("T8", stashed="K"), Deal("T8", stashed="9")),
    "swapon": Case(doubled("T89"), "T8"),
    "sync": Case("T8", None),
    "until": Case(grown(3), grown(0), 3),
    "false": Case(grown(2), grown(0)),
    "dmesg": Case(grown(2), None, 3),
    "fc": Case(when(last_total=18), when(last_total=19)),
    "rev": Case(when(last_total=19), when(last_total=18)),
    "renice": Case(when(last_total=15), when(last_total=0), 3),
    "last": Case(grown(2), grown(0)),
    "fork": Case("2349", "459"),
    "unlink": Case(doubled("566"), "566"),
    "ls": Case(when(deck_size=FILTERS["ls"].past + 5), when(deck_size=FILTERS["ls"].past), 5),
    "xz": Case(when(deck_size=12), when(deck_size=52)),
    "apt": Case("T8", None),
    "uptime": Case(grown(2), None, 3),
    "history": Case(grown(0), None),
    "git": Case(grown(4), None, 5),
    "chown": Case(against("T8", "T8"), against("T9", "T8")),
    "cat": Case("T8", None),
    "truncate": Case("T85", "TT"),
    "tar": Case(against("23423", "TT"), "2349"),
    "chmod": Case(Deal("2349", "hit double"), "2349"),
    "yes": Case("T8", None),
    "shred": Case("T6", "T9"),
}
# Those that mind their place: a pipeline in which each makes a difference, on a hand of 4 5 9
BESIDE = {
    "tee": "+7 tee",
    "doas": "doas idlex2",
    "not": "not idle+7",
    "tac": "+7 x2 tac",
    "xargs": "xargs +7",
    "parallel": "parallel +7",
    "env": "env +7 x2 +7",
    "test": "+7 test",
    "login": "+7 login",
    "nl": "x2 idle+7 nl",
    "sleep": "x2 idle+7 sleep",
    "make": "+7 x2 +7 make",
}
NEVER_FIRE = ("fsck", "restore", "sponge")


def as_deal(deal):
    return Deal(deal) if isinstance(deal, str) else deal
