"""In every way to play, the full screen and line mode offer and refuse the same things."""

from random import Random

import pytest

from termjack.errors import Refusal
from termjack.game.offers import ALL_IN, ANSWER, BET, OOPS, Rank, for_key
from termjack.line import reading
from termjack.line.loop import offer_for
from termjack.modes.catalog import ENTRIES
from termjack.text.narration import sentence
from tests.support.company import screen, settle
from tests.support.marks import few_quick

WAYS = {
    "alone": "",
    "shift": "",
    "nights": "",
    "tables": "",
    "join": "",
    "daily": "",
    "twist": "",
    "tour": "",
    "match": "1",
    "lesson": "",
    "drills": "",
    "drill": "pairs",
    "friends": "",
}
PAGES = {"who", "chart", "rules", "stats", "history", "scores", "calendar", "feats", "menu", "save"}
PAGES |= {"filters", "learn", "records", "settings", "reports", "report", "replay", "spectate"}


def test_every_way_to_play_is_walked():
    assert {entry.word for entry in ENTRIES} - PAGES - {"rematch"} == set(WAYS) - {"friends"}


def begin(way):
    north, east = screen("north"), screen("east")
    if way == "friends":
        for player in (north, east):
            settle(north, east)
            player.press("w")
    else:
        east.game.end()
        north.game.go("alone")
        north.game.go(way, WAYS[way])
    settle(north)
    return north, east


def typed(offers, word):
    offer, text = offer_for(offers, word)
    return offer._replace(act=None), text


def check(player):
    """Returns the words that were refused, and the keys that would act."""
    offers = player.game.sessions[-1].offers()
    refused, keys = set(), []
    for offer in offers:
        if not offer.word or offer.word == ANSWER:
            continue
        assert typed(offers, offer.word)[0].word == offer.word
        if not offer.key.strip() or for_key(offers, offer.key) is not offer:
            continue
        assert typed(offers, offer.word) == (offer._replace(act=None), "")
        if len(offer.key) == 1 and not offer.key.isdigit():
            assert typed(offers, offer.key) == typed(offers, offer.word)
            if offer.rank is not Rank.HIDDEN:
                assert f"{offer.key} or " in " ".join(reading.of_offers(offers, 999))
        if not offer.refusal:
            keys += [offer.key] if offer.fkey or offer.key.isdigit() or offer.word == "done" else []
        elif offer.word not in (OOPS, ALL_IN) and offer.key != "Space":  # which make a stake too
            with pytest.raises(Refusal) as in_words:
                offer_for(offers, offer.word)[0].take()
            player.wait(1).window.press(offer.key)
            assert player.stack.remark == sentence(in_words.value)
            refused.add(offer.word)
    return refused, keys


def walk(way, steps=25):
    (player, other), random, refused = begin(way), Random(way), set()
    for _ in range(steps):
        for each in (player, other) if way == "friends" else (player,):
            words, keys = check(each.wait(1))
            refused |= words
            bet = offer_for(each.game.sessions[-1].offers(), BET)
            if bet and bet[0].word == BET and not bet[0].refusal:
                each.wait(1).press("10\r")
            elif keys := [key for key in keys if key != "i"]:
                each.wait(1).window.press(random.choice(keys))
    return refused


@pytest.mark.parametrize("way", few_quick(WAYS, "alone", "shift", "daily", "drill"))
def test_a_key_and_its_word_agree(way, time, clock, same_match, no_coach):
    refused = walk(way)
    if way in ("daily", "twist", "friends"):
        assert {"hint", "chart"} <= refused
    elif way in ("alone", "join", "match", "lesson", "shift"):
        assert "split" in refused
