"""Beginning a game, and finding the table that the player belongs at."""

from termjack.engine.rules import Rules
from termjack.game.game import Game
from termjack.modes.calls import Calls
from termjack.modes.catalog import ENTRIES
from termjack.modes.shared import settlement
from termjack.modes.solo import table_list
from termjack.modes.solo.session import Solo
from termjack.profile import friends
from termjack.profile.open_profile import OpenProfile
from termjack.store import paths
from termjack.store.shared_file import MATCH


def new_game(profile: OpenProfile) -> Game:
    """No session is open yet."""
    game = Game(profile, ENTRIES)
    game.table, game.interruptions = Solo(game), Calls(game)
    return game


def sit_down(game: Game, rules: Rules | None = None, join: bool = False) -> None:
    """At these rules, at the shared table, or at the last table. An open round comes first."""
    profile = game.profile
    if rules:
        table_list.remember(profile.player, rules)
    if profile.saving:
        damage = friends.catch_up(paths.profile(profile.name))
        profile.notice = f"{profile.notice} {damage}".strip()
    if not profile.practice and (
        profile.name != paths.DEFAULT or (paths.home() / "profiles").exists()
    ):
        from termjack.modes.colleagues import Arrival  # a home for one does without

        game.late_news = Arrival(game)
    join = join or (not rules and _has_seat_in_a_match(profile))
    if not profile.save.table.is_open and (
        join or settlement.holds_seat(profile, unless_free=bool(rules))
    ):
        game.go("join")
        return
    game.sit(solo := Solo(game))
    solo.arrive(rules, wants_company=join)
    if game.is_new:
        from termjack.modes.menu.title import Title  # a usual start does without

        game.go("tables")
        game.open(Title(game))


def _has_seat_in_a_match(profile: OpenProfile) -> bool:
    if not profile.saving or not MATCH.path.parent.exists():
        return False
    from termjack.modes.friends.invitations import Invitations  # only company pays for this import

    call = Invitations(profile).look()
    return call is not None and call.state == "yours"
