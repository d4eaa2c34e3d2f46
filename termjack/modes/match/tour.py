"""Choosing the match to play."""

from dataclasses import replace

from termjack.errors import Refusal
from termjack.game.scene import Note
from termjack.modes.match.rivals import stops
from termjack.modes.match.stored import TourMatch, restore
from termjack.profile.open_profile import OpenProfile
from termjack.profile.recovery import fresh_seed
from termjack.profile.tour import Draw, Tour

_DAMAGED = "The match that was open is damaged, and does not count. This is a new one."


def open_match(tour: Tour) -> TourMatch | None:
    """None if it is damaged, too."""
    try:
        return restore(tour.match) if tour.match else None
    except ValueError:
        return None


def practice_match(stop: int, seed: str, played: int) -> TourMatch:
    return TourMatch.begin(stop, f"{seed}/match/{played}")


def why_closed(tour: Tour, stop: int) -> str | None:
    if tour.is_open(stop):
        return None
    title = stops()[tour.next_stop - 1].rules.title
    return f"Stop {stop} is closed; win stop {tour.next_stop}, at {title}, first"


def choose_match(profile: OpenProfile, stop: int | None) -> tuple[TourMatch, list[Note]]:
    """The open match comes first, unless another stop is asked for before its first bet."""
    tour, opening = profile.player.tour, list[Note]()
    if stop and not profile.practice and (refusal := why_closed(tour, stop)):
        raise Refusal(refusal)
    playing = open_match(tour)
    if tour.match and not playing:
        opening.append(Note(_DAMAGED))
    elif playing and stop not in (None, playing.stop.number):
        if playing.is_begun:
            opening.append(Note("This match must be finished first, or given up."))
        else:
            seed = playing.match.table.shoe.seed
            tour.draws[str(playing.stop.number)], playing = Draw(seed, playing.hinted), None
    if not playing and profile.practice:
        playing = practice_match(stop or tour.next_stop, profile.practice_seed, tour.played)
    return playing or _drawn(tour, stop or tour.next_stop), opening


def _drawn(tour: Tour, stop: int) -> TourMatch:
    """A stop keeps its seed until that match ends, so leaving cannot change the order of play."""
    draw = tour.draws.pop(str(stop), None) or Draw(fresh_seed(), hinted=False)
    return replace(TourMatch.begin(stop, draw.seed), hinted=draw.hinted)
