"""Any scene, update or list of offers, as sentences."""

from collections.abc import Iterable, Sequence

from termjack.coach.judgement import Hinted, Mistake
from termjack.engine.steps import Moved
from termjack.game.offers import BACK, BET, Offer, Rank, for_word
from termjack.game.scene import Choice, Item, Note, Scene, TableScene, Text
from termjack.game.updates import Advice, Seated, Spoken, Update
from termjack.text import advice, rulebook, spoken
from termjack.text.layout import fold

_ALWAYS = ["?\xa0or\xa0help", "b\xa0or\xa0boss", "q\xa0or\xa0quit"]


def of_scene(scene: Scene, width: int) -> Iterable[str]:
    if scene.spoken:
        return scene.spoken(width)
    if isinstance(scene, TableScene):
        return spoken.table(scene.view) if scene.shows_shoe else spoken.hands(scene.view)
    if isinstance(scene, Choice):
        return [_of_item(item) for item in scene.items if item.offer.word]
    return scene.body.lines(width) if isinstance(scene.body, Text) else []


def _of_item(item: Item) -> str:
    value = f", {item.value}" if item.value else ""
    return f"{item.offer.word}: {item.offer.label}{value}."


def of_update(update: Update, is_practice: bool) -> Sequence[str]:
    match update:
        case Seated(view, resumed):
            rules = f"{view.rules.title}. {rulebook.main_rules(view.rules)[0]}."
            mark = " Practice game: nothing is saved." if is_practice else ""
            back = ["Welcome back.", *spoken.table(view)] if resumed else []
            return [f"{rules}{mark} Type help for the words.", *back]
        case Moved():
            return spoken.move(update)
        case Hinted():
            return advice.hint(update)
        case Mistake():
            return advice.remark(update)
        case Note(text=text, typed=typed):
            return list(filter(None, [text if typed is None else typed]))
        case Spoken(lines=lines) | Advice(lines=lines):
            return lines
    return []


def of_offers(offers: Sequence[Offer], width: int) -> list[str]:
    """For the help."""
    named = [offer for offer in offers if offer.word and for_word(offers, offer.word) is offer]
    letters = [
        f"{offer.key}\xa0or\xa0{_best_word(offer)}"
        for offer in named
        if len(offer.key) == 1 and offer.rank is not Rank.HIDDEN
    ]
    betting = ["To bet, type an amount such as 25, or bet 25, or again."]
    return [
        *(betting if for_word(offers, BET) else []),
        *fold(f"Words and their letters: {', '.join(letters + _ALWAYS)}.", width),
        "look: say the table again.",
        *(f"{BACK}: leave this." for offer in named if offer.word == BACK and not offer.about),
        *(
            f"{offer.word}: {offer.about}."
            for offer in named
            if offer.about and not (offer.refusal and offer.rank is Rank.HIDDEN)
        ),
    ]


def _best_word(offer: Offer) -> str:
    """Its label, if that can be typed."""
    return offer.label.lower() if offer.label.lower() in offer.other_words else offer.word
