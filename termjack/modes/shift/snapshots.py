"""A night's log as the moments that a player saw. No rule is played to make them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from termjack.engine.cards import DECK, HIDDEN, RANKS, Card
from termjack.engine.moves import Move
from termjack.engine.pipeline import WIN
from termjack.engine.seat import Hand
from termjack.modes.shift import log
from termjack.modes.shift.commands import Step

Place = tuple[int, int]  # of an entry in the log, and of a move in that entry or else 0


class OnTable(NamedTuple):
    """Those on the table."""

    dealer: Sequence[Card] = ()
    hands: Sequence[Hand] = ()
    active: int = 0
    stash: Card | None = None
    left: str = ""  # the ranks that are still to draw


class Snapshot(NamedTuple):
    entry: log.Entry
    place: Place = (0, 0)
    hour: int = 0
    daemon: str = ""
    rule: str = ""
    quota: int = 0
    money: int = 0
    minute: int = 0
    deck: str = ""
    pipeline: Sequence[log.Owned] = ()
    texts: Mapping[str, str] = {}  # of the filters that have been bought
    shelf: Sequence[log.OnSale] = ()
    sold: Sequence[str] = ()
    cards: OnTable = OnTable()

    @property
    def is_done(self) -> bool:
        """Whether this is the hand that met the quota."""
        return isinstance(self.entry, log.Played) and self.money >= self.quota


def snapshots(entries: Sequence[log.Entry]) -> list[Snapshot]:
    """Raises ValueError where the log is damaged."""
    try:
        found = list(_snapshots(entries))
    except (IndexError, KeyError) as error:
        raise ValueError("its moves do not fit its cards") from error
    if not found:
        raise ValueError("it is empty")
    return found


def _snapshots(entries: Sequence[log.Entry]) -> Iterator[Snapshot]:
    now, is_at_work = Snapshot(entries[0]), False
    for at, entry in enumerate(entries):
        now = now._replace(entry=entry, place=(at, 0), minute=entry.minute)
        if isinstance(entry, log.Played):
            yield from (steps := list(_of_a_round(now, entry)))
            now = steps[-1]
        elif isinstance(entry, log.Bought):
            if entry.line not in (Step.OVERTIME, Step.REFRESH):
                yield (now := _after_buying(now, entry))
        else:
            hour, is_at_work = now.hour + is_at_work, isinstance(entry, log.Came)
            yield (now := _with_the_daemon(now._replace(hour=hour), entry))


def _with_the_daemon(now: Snapshot, entry: log.Stocked | log.Came) -> Snapshot:
    now = now._replace(daemon=entry.daemon, rule=entry.rule, quota=max(entry.quota_cents, 1))
    if isinstance(entry, log.Stocked):
        deck = " ".join(_checked(entry.deck.split())) or now.deck
        stays = [ware.name for ware in now.shelf if ware.kind != "filter"]  # through a refresh
        sold = [name for name in now.sold if name in stays]
        return now._replace(shelf=entry.items, sold=sold, deck=deck, money=0, cards=OnTable())
    left = "".join(card[0] for card in _checked(entry.deck.split()) if card != entry.stash)
    cards = OnTable(stash=next(iter(_checked(entry.stash.split())), None), left=left)
    return now._replace(
        money=entry.money_cents, deck=entry.deck, pipeline=entry.pipeline, sold=(), cards=cards
    )


def _after_buying(now: Snapshot, entry: log.Bought) -> Snapshot:
    had = {(own.name, own.version) for own in now.pipeline}
    new = {own.name: entry.text for own in entry.pipeline if (own.name, own.version) not in had}
    return now._replace(
        minute=entry.minute + entry.minutes,
        deck=" ".join(_checked(entry.deck.split())) or now.deck,
        pipeline=entry.pipeline,
        texts={**now.texts, **new} if entry.text else now.texts,
        sold=[*now.sold, entry.item],
    )


def _checked(cards: list[str]) -> list[Card]:
    if not set(cards) <= set(DECK):
        raise ValueError("a card is wrong")
    return cards


def _of_a_round(now: Snapshot, played: log.Played) -> Iterator[Snapshot]:
    """One after each move."""
    dealer = _checked(played.dealer.split())
    stash = next(iter(_checked(played.stash.split())), None)
    if not set(played.left) <= set(RANKS):
        raise ValueError("a rank is wrong")
    cards = OnTable([dealer[0], HIDDEN], (), 0, stash, played.left)
    for number, move in enumerate(played.moves, 1):
        cards = _after_the_move(cards, move, now.deck)
        cards = cards._replace(active=int(0 < played.second <= number and len(cards.hands) > 1))
        now = now._replace(place=(now.place[0], number - 1), cards=cards)
        yield _settled(now, played) if played.hands and number == len(played.moves) else now


def _after_the_move(cards: OnTable, written: str, deck: str) -> OnTable:
    move, *words = written.split()
    came, is_caught = _checked([word for word in words if word != "caught"]), "caught" in words
    hands, stash = [hand.copy() for hand in cards.hands], cards.stash
    if move == Step.DEAL:
        hands = [Hand([came[0], came[1]], WIN)]
    elif move == Move.SPLIT:
        pairs = zip(hands[0].cards, came, strict=True)
        hands = [Hand(list(pair), WIN, from_split=True) for pair in pairs]
    elif move == Move.STASH:
        stash = hands[cards.active].cards.pop()
    elif is_caught:
        stash = came[0]
    else:
        hands[cards.active].cards += came
        stash = None if Move(move) is Move.POP else stash
    if move == Move.DOUBLE:
        hands[cards.active].stake_cents = 2 * WIN
    after = cards._replace(hands=hands, stash=stash)
    return after if move in (Move.STASH, Move.POP) else _having_drawn(after, came, deck)


def _having_drawn(cards: OnTable, drawn: Sequence[Card], deck: str) -> OnTable:
    """Once the last has gone, all that are not on the table are shuffled."""
    if len(drawn) < len(cards.left):
        left = Counter(cards.left) - Counter(card[0] for card in drawn)
    else:
        held = [*(card for hand in cards.hands for card in hand.cards), cards.stash or " "]
        left = Counter(card[0] for card in deck.split()) - Counter(card[0] for card in held)
    return cards._replace(left="".join(sorted(left.elements())))


def _settled(now: Snapshot, played: log.Played) -> Snapshot:
    hands = [hand.copy() for hand in now.cards.hands]
    for hand, ended in zip(hands, played.hands, strict=True):
        _checked(ended.cards.split())
        hand.outcome, hand.net_cents = ended.outcome, ended.cents
    cards = now.cards._replace(dealer=played.dealer.split(), hands=hands, active=0)
    money, minute = now.money + played.cents, played.minute + played.minutes
    return now._replace(cards=cards, money=money, minute=minute)
