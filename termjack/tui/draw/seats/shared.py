"""The players at the shared table, as places."""

from collections.abc import Collection

from termjack.engine.money import dollars
from termjack.engine.view import View
from termjack.game.old_updates import PlayerStatus, TableStatus
from termjack.game.scene import LEADS, Place
from termjack.text import shared as words


def places_at(
    table: TableStatus, view: View, told: bool, stake: int, in_a_match: Collection[str]
) -> list[Place]:
    """In the order of their seats. Until a round's result is `told`, no figure gives it away."""
    seated = [player for player in (table.you, *table.others) if player.seat is not None]
    leaders = words.leaders(table) if told else []

    def place(player: PlayerStatus) -> Place:
        is_you = player is table.you
        at = view.own if is_you else words.neighbour_of(view, player)
        final = table.view.own if is_you else words.neighbour_of(table.view, player)
        bet = (stake if is_you else 0) or player.bet
        at = at if at and at.hands and not bet else None
        net = player.net - (0 if told or not final else final.net or 0)
        state = words.doing(view, player, at) if told and at and at.net is None else ""
        return Place(
            name="You" if is_you else player.name,
            face="",
            is_you=is_you,
            has_turn=told and player.state == "playing",
            is_out=player.state in ("away", "sitting out"),
            figure=[
                f"{'up' if net > 0 else 'down'} {dollars(abs(net))}" if net else "even",
                dollars(net, signed=True),
            ],
            share=None,
            bet=at.stake if at else bet,
            net=at.net if at else None,
            hands=at.hands if at else [],
            active=view.active if is_you and view.split and view.deciding else None,
            waiting="" if bet else words.state_of(player, in_a_match),
            sign=LEADS if player.name in leaders else "",
            standing=["leads" if player.name in leaders else ""],
            state=[state, state.rpartition(" ")[2]],
        )

    return [place(player) for player in sorted(seated, key=lambda player: player.seat or 0)]
