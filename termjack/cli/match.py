"""The match command."""

import json
from argparse import Namespace

from termjack.cli.attend import attend
from termjack.cli.career import read_save
from termjack.errors import Refusal
from termjack.game.game import Game
from termjack.modes.match.bot import match_json
from termjack.modes.match.rivals import stops
from termjack.modes.match.tour import open_match, why_closed
from termjack.profile import recovery
from termjack.profile.tour import Tour
from termjack.store.paths import profile


def match(options: Namespace) -> None:
    practice = options.seed is not None
    if options.json:
        print(json.dumps(_as_json(Tour() if practice else read_save(options).player.tour)))
        return
    if options.stop and not practice:  # a closed stop is refused before any game is displaced
        tour = recovery.read(profile(options.profile)).save.player.tour
        if refusal := why_closed(tour, options.stop):
            raise Refusal(refusal)

    def begin(game: Game) -> None:
        game.go("tour")
        game.go("match", str(options.stop or ""))

    attend(options, "login", begin)


def _as_json(tour: Tour) -> dict[str, object]:
    playing = open_match(tour)
    if playing and playing.match.hand_is_over:  # the stacks are those before the next bet
        playing.match.next_hand()
    return {
        "stops": [
            {"stop": stop.number, "table": stop.rules.name, "open": tour.is_open(stop.number)}
            | {"played": tour.at(stop.number).played, "won": tour.at(stop.number).won}
            for stop in stops()
        ],
        "match": match_json(playing) if playing else None,
    }
