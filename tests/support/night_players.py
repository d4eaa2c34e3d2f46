"""Ways to play a night: each is a function from the night to its next command."""

from termjack.coach.match.endless import endless
from termjack.engine.moves import PLAYS, Move
from termjack.modes.shift import prospects
from termjack.modes.shift.coach.buying import Buyer
from termjack.modes.shift.coach.playing import Position, best_of
from termjack.modes.shift.commands import Step
from termjack.store.tables.loading import load_table


def play(night, move, buy, until=lambda night: False, do=None):
    while not (night.has_ended or until(night)):
        (do or night.do)({"choose": buy, "play": move}.get(night.phase, lambda _: Step.DEAL)(night))
    return night


# Moves


def by_the_coach(night):
    return best_of(Position.of(night).worths())


def without_the_stash(night):
    """It still catches a bust."""
    worths = Position.of(night).worths()
    return best_of({move: worth for move, worth in worths.items() if move in PLAYS})


def by_the_chart(night):
    """It pops for 19 or more."""
    view = night.view()
    total = view.rules.score(view.hand.cards)[0]
    if Move.POP in view.legal:
        popped = view.rules.score(prospects.after_popping(view)[0].cards)[0]
        if popped >= 19 and popped > total:
            return Move.POP
    if total == 21:
        return Move.STAND
    legal = [move for move in view.legal if move in PLAYS]
    return endless(load_table("vegas"), view.dealer[0]).chart_move(
        view.hand.cards, legal, view.split
    )


def one_card_ahead(night):
    """From what the screen shows. It splits every pair but fives, and never stands under 12."""
    view, need = night.view(), night.need
    total = view.rules.score(view.hand.cards)[0]
    if Move.SPLIT in view.legal and total != 10:
        return Move.SPLIT
    worths = {move: each.useful for move, each in prospects.of_moves(view, need).items()}
    back = worths.get(Move.STAND, 0) if view.rules.catches(Move.HIT) and not view.stash.card else 0
    after = [d.left * max(back, d.then.useful) for d in prospects.draws(view, need)]
    worths[Move.HIT] = sum(after) / len(view.unseen) - 1e-6
    if total < 12:
        worths.pop(Move.STAND, None)
    if Move.STASH in worths:  # for a low total, a hit is still to come
        worths[Move.STASH] *= total >= 12
    return max(worths, key=worths.get)


# Buying


def carefully(night):
    return Buyer(night).best().command


def _only_reordering(buyer):
    return (buyer.towards_the_best_order() or buyer.leaving).command


def every_minute(night):
    """Whatever makes the pipeline stronger, and other filters for as long as one could be had."""
    buyer, repository = Buyer(night), night.repository
    for _, way in buyer.gains:
        if repository.is_free or buyer.minutes(way.build, 0) < buyer.minutes(night.build, 0):
            return way.command
    if not repository.is_free and repository.refresh_minutes + 15 <= repository.may_spend:
        return Step.REFRESH
    return _only_reordering(buyer)


def until_full(night):
    is_full = len(night.build.pipeline) >= night.slots
    return _only_reordering(Buyer(night)) if is_full else carefully(night)


def at_random(random, night):
    """Any purchase, in any place, or else to leave. The free picks are always taken."""
    options = [option for option in night.options() if option.item]
    may_leave = not (options and night.repository.is_free)
    return random.choice([*(option.command for option in options), *[Step.LEAVE] * may_leave])


def first_offer(night):
    return night.options()[0].command
