"""Finding the table or the open game that the player belongs at."""

from contextlib import suppress

from termjack.engine.rules import Rules
from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.game.scene import Note
from termjack.modes.shared import settlement
from termjack.modes.shared.calls import calls_of
from termjack.modes.solo import table_list
from termjack.modes.solo.session import Solo
from termjack.profile import friends
from termjack.profile.waiting import waiting_games
from termjack.store import paths

# For each game that can wait: its name, and the entry that lies under it or else opens it
_WAITING = {
    "shift": ("night shift", "nights"),
    "match": ("match", "tour"),
    "daily": ("daily", "daily"),
    "twist": ("twist", "twist"),
}


def sit_down(
    game: Game, rules: Rules | None = None, join: bool = False, on_a_terminal: bool = True
) -> None:
    """At these rules, at the shared table, or else at whatever was last on screen.

    A script always begins at a table, whatever a person left open.
    """
    profile = game.profile
    was_on_screen = profile.player.on_screen if on_a_terminal and not (rules or join) else ""
    _find_table(game, rules, join or (not (rules or was_on_screen) and _has_seat_in_a_match(game)))
    if len(game.sessions) == 1 and _go_back_to(game, was_on_screen):
        calls_of(game).sit_down()  # a match that the player was called into lies over that game
        return
    if on_a_terminal and profile.player.on_screen:
        with profile.changing():
            profile.player.on_screen = ""
    game.table.post(*(_is_waiting(game, word) for word in waiting_games(profile)))
    if game.is_new:
        from termjack.modes.menu.title import Title

        game.open(Title(game))


def _go_back_to(game: Game, line: str) -> bool:
    """A shift or a match that has ended since is not begun anew."""
    word, _, rest = line.partition(" ")
    has_ended = word in ("shift", "match") and word not in waiting_games(game.profile)
    if word not in game.entries or has_ended or game.table.why_busy():
        return False
    with suppress(Refusal):  # the table is the place to hear why, on asking for it
        if word == "match":
            game.go("tour")
        game.go("nights" if word == "shift" else word, rest)
        game.sessions[-1].post(Note(f"Welcome back. {game.profile.notice}".strip()))
        return True
    return False


def _is_waiting(game: Game, word: str) -> Note:
    name, entry = _WAITING[word]
    text = f"Your {name} is waiting: {{}}."
    return Note(text.format(f"press {game.entries[entry].key}"), typed=text.format(f"type {word}"))


def _find_table(game: Game, rules: Rules | None, join: bool) -> None:
    """An open round comes first."""
    profile = game.profile
    if rules:
        table_list.remember(profile.player, rules)
    if profile.saving:
        damage = friends.catch_up(paths.profile(profile.name))
        profile.notice = f"{profile.notice} {damage}".strip()
    if not profile.practice and (
        profile.name != paths.DEFAULT or (paths.home() / "profiles").exists()
    ):
        from termjack.modes.colleagues import Arrival

        game.late_news = Arrival(game)
    if not profile.save.table.is_open and (
        join or settlement.holds_seat(profile, unless_free=bool(rules))
    ):
        game.go("join")
        return
    game.sit(solo := Solo(game))
    solo.arrive(rules, wants_company=join)


def _has_seat_in_a_match(game: Game) -> bool:
    call = calls_of(game).look() if game.profile.saving else None
    return call is not None and call.state == "yours"
