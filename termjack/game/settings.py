"""The settings that a player can change, each as an offer."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from termjack.errors import Refusal
from termjack.game.offers import Offer, Rank
from termjack.game.scene import Item
from termjack.game.updates import Update, spoken
from termjack.profile.open_profile import OpenProfile
from termjack.profile.settings import Speed
from termjack.text.layout import listed


class Setting(NamedTuple):
    label: str
    name: str  # in Settings
    word: str = ""  # none where it only bears on the full screen
    about: str = ""
    values: Mapping[str, object] = {"off": False, "on": True}  # by their words


COACH = Setting("Coach", "coach", "coach", "turn remarks on poor moves on or off")
COUNT = Setting("Hi-Lo count", "count", "count", "turn the Hi-Lo count on or off")
CHECK = Setting(
    "Count check in play",
    "count_check",
    "check",
    "hide the count, and be asked for it now and then",
)
BELL = Setting("Bell", "bell", "bell", "turn the bell for company on or off")
WATCHERS = Setting(
    "Others may watch", "watchers", "watchers", "let others watch your nights, or not"
)
SPEED = Setting("Speed", "speed", values={speed: speed for speed in get_args(Speed)})
MOUSE = Setting("Mouse", "mouse")
SWITCHES = (COACH, COUNT, CHECK, BELL, WATCHERS)


def _value(profile: OpenProfile, setting: Setting) -> str:
    now = getattr(profile.settings, setting.name)
    return next(word for word, value in setting.values.items() if value == now)


def setting_offer(profile: OpenProfile, setting: Setting, key: str = "") -> Offer:
    """It takes the value that is typed after it, or else the next."""
    words = list(setting.values)

    def change(wish: str) -> list[Update]:
        wish = wish or words[(words.index(_value(profile, setting)) + 1) % len(words)]
        if wish not in words:
            raise Refusal(f"Type {listed([f'{setting.word} {word}' for word in words], 'or')}")
        profile.change(**{setting.name: setting.values[wish]})
        name = setting.name.replace("_", " ")
        return [spoken(f"The {name} {'are' if name.endswith('s') else 'is'} {wish}.")]

    return Offer(setting.word, key, setting.label, change, rank=Rank.HIDDEN, about=setting.about)


def setting_item(profile: OpenProfile, setting: Setting, key: str) -> Item:
    offer = setting_offer(profile, setting, key)
    return Item(offer, _value(profile, setting), list(setting.values))
