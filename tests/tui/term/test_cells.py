import pytest

from termjack import cells
from termjack.tui.term.frame import Frame

TEXTS = ["Vegas ♠", "ブラック 21", "Cafe\u0301 21", "👩\u200d💻 21", "🇫🇷 21", "தமிழ் 21", "क्षत्रिय"]


@pytest.mark.parametrize("text", TEXTS)
def test_the_width_is_what_a_frame_gives_the_text(text):
    assert cells.width(text) == Frame(40, 1).put(0, 0, text)


@pytest.mark.parametrize("text", TEXTS)
def test_clipping_keeps_all_the_whole_characters_that_fit(text):
    clusters = [cluster for cluster, _ in cells.clusters(text)]
    starts = ["".join(clusters[:count]) for count in range(len(clusters) + 1)]
    for most in range(-2, cells.width(text) + 2):
        fitting = [start for start in starts if cells.width(start) <= max(most, 0)]
        assert cells.clip(text, most) == fitting[-1]
