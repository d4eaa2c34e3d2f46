"""Reading a profile through any crash or damage. Nothing here changes the disk."""

import os
from pathlib import Path
from typing import NamedTuple

from termjack.engine.money import BUY_IN
from termjack.engine.table import Table
from termjack.errors import printable
from termjack.profile.career import Career
from termjack.profile.feats import FeatRecord
from termjack.profile.ledger import Entry, entries, entries_of, newest_entries
from termjack.profile.save import Player, Save
from termjack.store import history, saves
from termjack.store.paths import Profile
from termjack.store.tables.loading import load_table

_LOST = (
    "There was no good backup, so the bankroll and statistics come from the history. Lost are the "
    "tour, the night shift, any open round or match, the feats from those and from the daily and "
    "twist, the settings, the choice of table, the drills' progress and the coach's figures."
)


class Found(NamedTuple):
    save: Save
    damaged: dict[Path, str]  # with the reason
    restored: bool  # from the save or its backup, rather than made anew

    @property
    def outcome(self) -> str:
        """What the damage has cost the player."""
        return "The backup has taken its place." if self.restored else _LOST


def fresh_seed() -> str:
    return os.urandom(32).hex()


def read(profile: Profile, progress: history.Progress | None = None) -> Found:
    """The profile as it stands, or as it would after repair."""
    last = next(newest_entries(profile), None)  # first, so that a running game cannot outrun us
    save, damaged, is_removed = None, {}, False
    for path in (profile.save, profile.backup):
        try:
            save = Save.from_json(saves.read(path))
            break
        except (FileNotFoundError, NotADirectoryError):
            if path.is_symlink():
                damaged[path] = "it links to a file that is missing"
            elif path == profile.save:
                is_removed = True
        except ValueError as error:
            damaged[path] = printable(str(error))[:80]
    restored = save is not None
    if save is None:
        bankroll = max(last.bankroll_cents, 0) if last and not is_removed else BUY_IN
        save = Save(Table.fresh(load_table(), bankroll, fresh_seed()), Player())
    elif is_removed:  # which starts a new bankroll
        save.table = Table.fresh(save.table.rules, BUY_IN, fresh_seed())
        if not profile.history.exists():
            _start_new_career(save.player)
    if last and last.n >= save.player.career.entries:
        _reconcile(profile, save.player, last, progress)
    save.account_for("edit")
    return Found(save=save, damaged=damaged, restored=restored)


def _start_new_career(player: Player) -> None:
    """Forget what was counted from the history. Feats stay earned."""
    player.career, player.coached, player.recent = Career(), {}, []
    player.feat_record = FeatRecord(feats=player.feat_record.feats)
    for progress in player.drills.values():
        progress.reviewed = 0


def _reconcile(
    profile: Profile, player: Player, last: Entry, progress: history.Progress | None
) -> None:
    """Bring the statistics into line with the history, if they are older or were edited."""

    def read_on(career: Career) -> bool:
        if last.n > career.entries:
            player.recent = []
            for entry in entries_of(history.oldest_first(profile.history, progress=progress)):
                if entry.n > career.entries:
                    career.add(entry)
        return career.balance == last.bankroll_cents

    # A history with parts missing cannot say better than the save does.
    if not read_on(player.career) and read_on(afresh := Career()):
        player.career = afresh


def catch_up_feats(
    profile: Profile, player: Player, progress: history.Progress | None = None
) -> None:
    """Find the feats in the history, which an older save has never done. None is lost."""
    old = player.feat_record
    if old.entries == player.career.entries:
        return
    feat_record, career = FeatRecord(feats=old.feats, added_by_hand=old.added_by_hand), Career()
    for entry in entries(profile, player.recent, progress=progress):
        career.add(entry)
        feat_record.add(entry, career)
    feat_record.entries = player.career.entries
    feat_record.added_by_hand = feat_record.added_by_hand or player.career.net_by_hand > 0
    player.feat_record = feat_record
