"""What is said in a match holds at its edges too."""

from termjack.coach.match.advice import advise_bets
from termjack.engine.moves import Move
from termjack.modes.match.hints import aim
from termjack.modes.match.rivals import stops
from termjack.modes.match.words import departures
from termjack.profile.feats import FEATS
from termjack.store.tables.loading import BUILT_IN, load_table
from tests.support.matches import YOU, posed_match


def test_the_player_is_named_first():
    match = posed_match([10, 10, 990], [10, 10, 10], "TS TH TD KS 7S 7H 7D KH", hand=3)
    match.play(Move.STAND, YOU)
    assert departures(["You", "Ping", "Cron"], match.view(YOU)) == "You and Ping are out of chips."


def test_a_whole_stack_is_not_said_to_keep_chips_for_later():
    def aims(chips):
        seen = posed_match([chips, 1000, 1000], [0, 10, 10], hand=3).view(YOU)
        return [aim(seen, bet) for bet in advise_bets(seen, stops()[-1].readings[:3])]

    assert aims(10) == ["the least, and a loss puts you out"]
    assert "keeps your chips for later" in aims(30)


def test_a_feat_calls_a_table_by_its_title():
    said = " ".join(feat.how for feat in FEATS.values())
    assert not any(name in said for name in BUILT_IN)
    assert all(load_table(name).title in said for name in ("amiga", "ti85"))
