"""The host's key and the invitation. Each is made once, and only the home's owner can read it."""

import errno
import fcntl
import json
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from termjack.errors import Failure
from termjack.store.codec import build, encode
from termjack.store.files import make_folder, needing, private
from termjack.store.shared_file import INVITATION, Write

USUAL_PORT = 2222
LENGTH = 5  # words
_WORDS = """
    acorn actor adult agent album alley amber angle ankle apple apron arrow atlas attic award bacon
    badge bagel baker banjo barn basil basin beach beard bench berry bike birch bird blade blanket
    block board boat bone book boot bottle bread brick bridge broom brush bucket butter cabin cable
    cactus cake camel candle canoe canyon carpet carrot castle cedar chair chalk cheese cherry chess
    cider circle cliff clock cloud clover coat cocoa coffee comet copper coral corn cotton crab
    crane crayon creek crown daisy desk dolphin donkey door dragon drum duck eagle earth elbow
    engine fabric falcon feather fence fern ferry field finch flag flute forest fossil fox frog
    frost garden garlic gate ginger glass globe glove goat goose grape grass guitar hammer harp
    hazel heron hill honey horse hotel igloo island ivory jacket jelly jungle kayak kettle kite
    kitten ladder lake lamp leaf lemon lily lion lizard lobster magnet mango maple marble meadow
    melon mint mirror mitten monkey moon moss mouse muffin needle nest noodle nutmeg oasis ocean
    olive onion orange orbit otter oven owl oyster paddle panda paper parrot peach peanut pebble
    pencil pepper piano pickle pillow pilot pine planet plum pocket pond pony poppy potato puddle
    puffin pumpkin puzzle quartz quilt rabbit radio raft rain raven ribbon river robin rocket roof
    rope ruby saddle salad salmon sand scarf seal shadow sheep shell ship shovel silver sled snail
    snow sock sofa spider spoon spring star stone storm stove straw sugar summer swan table teapot
    tent tiger timber toast tomato torch tower train trumpet tulip tunnel turnip turtle valley
    velvet violin wagon walnut walrus water whale wheat wheel willow window winter wolf yarn zebra
"""
WORDS = sorted(set(_WORDS.split()))


@dataclass(frozen=True)
class Invitation:
    """With the address at which the home was last served."""

    words: str
    host: str = ""
    port: int = USUAL_PORT

    def line(self, user: str = "") -> str:
        return f"ssh -p {self.port} {user or self.words}@{self.host}"


def _read(path: Path) -> Invitation:
    found = build(Invitation, json.loads(path.read_bytes()))
    if found.words.count("-") < LENGTH - 1:  # an edit must not leave the door easy to guess
        raise ValueError("it is too short")
    return found


def invitation() -> Invitation | None:
    """None, too, if it is damaged."""
    return INVITATION.find(_read)[0]


def is_damaged() -> bool:
    kept, damaged = INVITATION.find(_read)
    return bool(damaged and not kept)


def keep_invitation(host: str, port: int, is_new: bool = False) -> Invitation:
    def work(write: Write) -> Invitation:
        kept = None if is_new else invitation()
        kept = kept or Invitation("-".join(secrets.choice(WORDS) for _ in range(LENGTH)))
        kept = replace(kept, host=host, port=port)
        write(encode(kept).encode() + b"\n")
        return kept

    return INVITATION.transact(work)


def key_path() -> Path:
    return INVITATION.path.with_name("key")


def host_key(make: Callable[[], bytes]) -> bytes:
    def work(write: Write) -> bytes:
        if not key_path().exists():
            write(make(), key_path())
        return key_path().read_bytes()

    return INVITATION.transact(work)


@contextmanager
def sole_host() -> Iterator[None]:
    """A second host would put its own address in the invitation. A killed one holds no lock."""
    make_folder(INVITATION.path.parent)
    path = INVITATION.path.with_name("running")
    with open(private(str(path), os.O_RDWR | os.O_CREAT), "rb") as lock:
        try:
            with needing("locks", errno.ENOLCK):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            where = f" on port {kept.port}" if (kept := invitation()) else ""
            raise Failure(
                f"another termjack host is serving this home{where}; "
                "end it first, or set TERMJACK_HOME to another folder"
            ) from None
        yield
