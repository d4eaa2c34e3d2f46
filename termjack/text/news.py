"""What is said beside the play: greetings, notices and feats."""

from termjack.engine.money import dollars
from termjack.game.old_updates import CountChecked, FeatEarned, PaidMeanwhile, Told, WentBroke
from termjack.game.scene import Note
from termjack.profile.feats import FEATS
from termjack.text.layout import faces, gained, plural, signed


def note(update: Told) -> str:
    """Both front ends say these in the same words."""
    match update:
        case Note(text):
            return text
        case FeatEarned(name):
            return f"Feat: {FEATS[name].title} ({FEATS[name].how})."
        case CountChecked(right, running, score):
            verdict = f"{'Right' if right else 'No'}: the running count is {signed(running)}."
            return f"{verdict} That makes {score[0]} of {score[1]}."
        case WentBroke(run):
            best = f", best hand {faces(run.best_cards)} won {dollars(run.best_cents)}"
            peak = f"peak {dollars(run.peak_cents)}{best if run.best_cards else ''}"
            return f"That run: {plural(run.rounds, 'round')}, {peak}."
        case PaidMeanwhile(entry):
            held, outcome = (
                " and ".join(faces(h.cards) for h in entry.hands),
                gained(entry.net_cents),
            )
            return f"At the shared table, your {held} {outcome} against {faces(entry.dealer)}."
