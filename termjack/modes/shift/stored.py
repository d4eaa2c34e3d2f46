"""A night as it is saved: how it stands, and its log. Neither is played again to be opened."""

from collections import Counter
from dataclasses import dataclass, field

from termjack.engine.cards import DECK, RANKS, Card
from termjack.engine.deck_rules import RESULTS, is_playable
from termjack.engine.filters import VERSIONS
from termjack.engine.measures import HAND_MINUTES
from termjack.engine.pipeline import WIN
from termjack.engine.seat import Round, Stash
from termjack.engine.shoe import Shoe
from termjack.engine.table import FIRST_SEAT
from termjack.modes.shift.build import Build
from termjack.modes.shift.content import SLOTS, Content
from termjack.modes.shift.log import Came, Entry, Owned, Played
from termjack.modes.shift.night import BeforePurchase, Night, stage_of
from termjack.modes.shift.repository import FREE_PICKS, Shelf
from termjack.profile.shifts import HOURS, LEVELS


@dataclass
class StoredBuild:
    deck: str
    pipeline: list[Owned]

    @classmethod
    def of(cls, build: Build) -> "StoredBuild":
        return cls(" ".join(build.deck), list(map(Owned.of, build.pipeline)))

    def restored(self, known: Content) -> Build:
        deck, names = self.deck.split(), [owned.name for owned in self.pipeline]
        _expect(set(deck) <= set(DECK) and is_playable(deck), "deck")
        _expect(
            set(names) <= known.filters.keys() and len(set(names)) == len(names) <= SLOTS,
            "pipeline",
        )
        _expect(
            all(1 <= each.version <= VERSIONS and each.grown >= 0 for each in self.pipeline),
            "pipeline",
        )
        return Build(tuple(deck), tuple(stage_of(known, own) for own in self.pipeline))


@dataclass
class StoredUndo:
    build: StoredBuild
    minute: int
    entries: int


@dataclass
class StoredTable:
    """The open hand or the last, with what it was dealt under."""

    build: StoredBuild
    hand: int
    hands_left: int
    last_total: int
    shoe: Shoe
    stash: Stash
    dealer: list[Card]
    round: Round


@dataclass
class StoredNight:
    seed: str
    level: int
    deck_name: str
    daemons: list[str]
    build: StoredBuild
    quota_cents: int
    hour: int
    hand: int
    minute: int
    money_cents: int
    last_total: int = 0
    shelf: Shelf | None = None
    undoable: list[StoredUndo] = field(default_factory=list)
    table: StoredTable | None = None  # there is none in the repository
    gave_up: bool = False
    is_over: bool = False
    log: list[Entry] = field(default_factory=list)


def store(night: Night) -> StoredNight:
    table, moment = night.table, night.table.rules.pipeline.moment
    stored_table = StoredTable(
        *(StoredBuild.of(night.dealt_with), moment.hand, moment.hands_left, moment.last_total),
        *(table.shoe, table.stash, table.dealer, table.seats[FIRST_SEAT].round),
    )
    return StoredNight(
        seed=night.seed,
        level=night.level,
        deck_name=night.deck_name,
        daemons=night.daemons,
        build=StoredBuild.of(night.build),
        quota_cents=night.quota,
        hour=night.hour,
        hand=night.hand,
        minute=night.minute,
        money_cents=night.money,
        last_total=night.last_total,
        shelf=night.shelf,
        undoable=[StoredUndo(StoredBuild.of(b), minute, at) for b, minute, at in night.undoable],
        table=None if night.shelf else stored_table,
        gave_up=night.gave_up,
        is_over=night.is_over,
        log=night.log,
    )


def _expect(is_so: object, part: str) -> None:
    if not is_so:
        raise ValueError(f"its {part} is wrong")


def restore(stored: StoredNight, known: Content) -> Night:
    """Raises ValueError where it could not be played on."""
    _expect(1 <= stored.level <= LEVELS and stored.deck_name in known.decks, "level or deck")
    _expect(set(stored.daemons) <= known.daemons.keys(), "daemon")
    _expect(stored.hour >= 0 and len(stored.daemons) == max(HOURS, stored.hour + 1), "hour")
    _expect(stored.quota_cents > 0, "quota")
    night = Night(
        *(
            stored.seed,
            stored.level,
            stored.deck_name,
            stored.daemons,
            stored.build.restored(known),
        ),
        *(stored.quota_cents, stored.hour, stored.hand, stored.minute, stored.money_cents),
        last_total=stored.last_total,
        shelf=stored.shelf,
        undoable=[
            BeforePurchase(u.build.restored(known), u.minute, u.entries) for u in stored.undoable
        ],
        gave_up=stored.gave_up,
        is_over=stored.is_over,
        log=stored.log,
        content=known,
    )
    for minute in (night.minute, *(before.minute for before in night.undoable)):
        _expect(0 <= minute <= night.due and not minute % HAND_MINUTES, "clock")
    _expect(night.hand >= 0 and night.money >= 0 and night.log, "count of hands, money or log")
    _expect(night.hour < HOURS or night.began_overtime is not None, "log")
    if stored.shelf:
        _check_shelf(stored.shelf, night)
    else:
        _restore_table(stored.table, night)
    _expect(night.has_ended or not night.is_over, "ending")
    return night


def _check_shelf(shelf: Shelf, night: Night) -> None:
    known = night.content
    _expect(set(shelf.filters) <= known.filters.keys() and len(shelf.filters) <= 3, "shelf")
    _expect(
        all(e.name in known.edits and sorted(e.ranks) == sorted(RANKS) for e in shelf.edits),
        "shelf",
    )
    _expect(
        len(shelf.edits) <= 2 and shelf.refreshes >= 0 and 1 <= shelf.version <= VERSIONS, "shelf"
    )
    _expect(shelf.picks_left in (None, *range(FREE_PICKS + 1)) and night.hands_left > 0, "shelf")
    _expect(all(before.entries > 0 for before in night.undoable), "undo")


def _restore_table(stored: StoredTable | None, night: Night) -> None:
    came = next((entry for entry in reversed(night.log) if isinstance(entry, Came)), None)
    if not (stored and came):
        raise ValueError("its table is missing")
    StoredBuild(came.deck, came.pipeline).restored(night.content)
    build, now, stash = stored.build.restored(night.content), stored.round, stored.stash
    moment = night.next_moment._replace(
        hand=stored.hand, hands_left=stored.hands_left, last_total=stored.last_total
    )
    night.set_table(build, moment, stored.shoe, stash)
    table, dealt = night.table, [card for hand in now.hands for card in hand.cards]
    table.dealer, table.dealt, table.is_open = stored.dealer, dealt, now.phase == "play"
    table.seats[FIRST_SEAT].round = now

    undealt = Counter([*stored.shoe.cards, *filter(None, [stash.card])])
    _expect(undealt + Counter(dealt) <= Counter(build.deck) and not stored.shoe.reserve, "deck")
    _expect(undealt <= Counter(night.build.deck) and set(stored.dealer) <= set(DECK), "deck")
    _expect(now.phase in ("play", "bet") and len(now.hands) <= 2, "hand")
    _expect(bool(now.hands) == (len(stored.dealer) >= 2), "hand")
    for hand in now.hands:
        _expect(len(hand.cards) >= 2 and hand.stake_cents in (WIN, 2 * WIN), "hand")
        _expect(hand.outcome is None if table.is_open else hand.outcome in RESULTS, "hand")
        _expect(hand.from_split == (len(now.hands) == 2) and not hand.surrendered, "hand")
        _expect(not table.rules.busts(hand.cards[:-1]), "hand")
    _expect(now.active in range(len(now.hands)) if table.is_open else not now.active, "hand")
    if table.is_open:
        cards = now.hands[now.active].cards
        _expect(table.rules.plays_on(*table.rules.score(cards), len(cards)), "hand")
        _expect(len(cards) > 2 or not stash.may_take_back, "stash")
        _expect(isinstance(night.log[-1], Played) and night.hands_left > 0, "log")
        _expect(len(stored.dealer) == 2 and stored.shoe.cards, "hand")
