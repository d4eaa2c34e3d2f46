"""What a save holds, and its JSON form."""

from dataclasses import dataclass, field
from typing import Any, Literal

from termjack.engine.rules import SHARED
from termjack.engine.seat import Seat
from termjack.engine.table import FIRST_SEAT, Table
from termjack.profile.career import Career, Coached
from termjack.profile.feats import FeatRecord
from termjack.profile.ledger import Adjustment, Cause, Entry, now
from termjack.profile.migrations import FORMAT, upgraded
from termjack.profile.settings import Settings
from termjack.profile.shifts import ShiftRecord
from termjack.profile.stored_table import StoredTable, restore_table, store_table
from termjack.profile.tour import Tour
from termjack.store.codec import as_dict, build, encode

STORED_AS = {"feat_record": "story"}  # the fields of Player that have another name in the file


@dataclass
class Progress:
    """The drills at one table."""

    reviewed: int = 0  # the last history entry that was searched for misses
    marks: dict[str, str] = field(default_factory=dict)  # for a chart row, a mark for each upcard
    indices: dict[str, str] = field(default_factory=dict)  # a mark for each that has been asked


@dataclass
class StoredRules:
    """A table's name, and the keys of its file."""

    name: str
    keys: dict[str, Any]


@dataclass
class Player:
    """All that is saved apart from the table."""

    settings: Settings = field(default_factory=Settings)
    presence: Literal["new", "seated", "left"] = "new"  # "seated" outlives a dropped connection
    on_screen: str = ""  # the line that opens that game again; none for a betting table
    last_stake_cents: int = 0
    own_table: StoredRules | None = None  # the last table file from outside the home
    career: Career = field(default_factory=Career)
    coached: dict[str, Coached] = field(default_factory=dict)
    drills: dict[str, Progress] = field(default_factory=dict)
    feat_record: FeatRecord = field(default_factory=FeatRecord)
    tour: Tour = field(default_factory=Tour)
    shifts: ShiftRecord = field(default_factory=ShiftRecord)
    tried: dict[str, str] = field(default_factory=dict)  # the date of each kind's last ranked try
    told_until: float = 0.0  # what others did before this time is no longer news
    week_told: str = ""  # what was last said of who won a week
    streaks_told: dict[str, str] = field(default_factory=dict)  # the last day of each that was lost
    recent: list[Entry] = field(default_factory=list)  # the history may still lack these

    @property
    def just_rebought(self) -> bool:
        return any(entry.type == "rebuy" for entry in self.recent[-1:])


@dataclass
class Save:
    """The whole state of a profile."""

    table: Table
    player: Player

    @property
    def seat(self) -> Seat:
        return self.table.seats[FIRST_SEAT]

    @property
    def worth(self) -> int:
        """The bankroll, with whatever an open round has taken from it."""
        return self.seat.bankroll + (self.seat.round.staked if self.table.is_open else 0)

    def record(self, entry: Entry) -> Entry:
        career, feat_record = self.player.career, self.player.feat_record
        up_to_date = feat_record.entries == career.entries  # or else the writer will catch it up
        career.add(entry)
        if up_to_date:
            feat_record.add(entry, career)
        self.player.recent.append(entry)
        return entry

    def account_for(self, cause: Cause, table: str = "") -> Entry | None:
        """Record any money that has come or gone other than by play."""
        career, table = self.player.career, table or self.table.rules.name
        if not (amount := self.worth - career.balance):
            return None
        adjustment = Adjustment(
            n=career.entries + 1,
            type=cause,
            time=now(),
            table=table,
            amount_cents=amount,
            bankroll_cents=self.worth,
        )
        return self.record(adjustment)

    def to_json(self) -> str:
        """A line for each part: readable, and far quicker to write than indented JSON."""
        table = as_dict(store_table(self.table))
        table["seats"] = [seat := as_dict(table["seats"][0])]
        first = {"format": FORMAT, "bankroll_cents": seat.pop("bankroll_cents")}  # easy to edit
        player = {STORED_AS.get(name, name): part for name, part in as_dict(self.player).items()}
        parts = first | table | player
        lines = (f'  "{key}": {encode(value)}' for key, value in parts.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_json(cls, data: object) -> "Save":
        """Check a save whole. Raises ValueError where it is damaged."""
        data = upgraded(data)
        data |= {name: data[key] for name, key in STORED_AS.items() if key in data}
        match data.get("seats"):
            case [dict(seat)]:
                seat = seat | {"bankroll_cents": data.get("bankroll_cents")}
            case _:
                raise ValueError("seats is missing or wrong")
        save = cls(restore_table(build(StoredTable, data | {"seats": [seat]})), build(Player, data))
        alone = FIRST_SEAT in save.table.seats and save.seat.round.phase != "wait"
        if not alone or save.table.rules.name == SHARED:
            raise ValueError("its table is not one to play alone at")
        return save
