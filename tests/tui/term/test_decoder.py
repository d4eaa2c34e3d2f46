import pytest
from hypothesis import given
from hypothesis import strategies as st

from termjack.tui.term.decoder import AMBIGUOUS, PASTE, UNKNOWN, UNREADABLE, Decoder

LATE = ["[17~", "[18~", "[19~", "[20~", "[21~"]
DIALECTS = {
    "xterm": ["OP", "OQ", "OR", "OS", "[15~", *LATE],
    "putty": ["[11~", "[12~", "[13~", "[14~", "[15~", *LATE],
    "linux": ["[[A", "[[B", "[[C", "[[D", "[[E", *LATE],
    "vt100+": ["O" + letter for letter in "PQRSTUVWXY"],
}
KEYS = {b"\x1b" + tail.encode(): f"F{n}" for d in DIALECTS.values() for n, tail in enumerate(d, 1)}
KEYS |= {text.encode(): text for text in ["h", "Q", "7", "²", "р"]}
KEYS |= {b"\x1b[P": AMBIGUOUS, b"\x1b[Q": AMBIGUOUS, b"\x1b[S": AMBIGUOUS, b"\xff": UNREADABLE}
KEYS |= dict.fromkeys([b"\x1b[23~", b"\x1b[11$", b"\x1b[1;5P", b"\x1bO2S", b"\x1b[H"], UNKNOWN)
KEYS[b"\x1b[200~hq 25\r\x1bOP\x1b[201~"] = KEYS[b"\x1b[200~" + b"sq" * 200 + b"\x1b[201~"] = PASTE
NOISE = [
    b"\x1b[1;1R",
    b"\x1b[I",
    b"\x1b[?62;4c",
    b"\x1b[?2026;2$y",
    b"\x1b[<0;12;5M",
    b"\x1b[M hq",
    b"\x1b]11;rgb:dddd/0000/0000\x07",
    b"\x1bP1+r544e=787465726d\x1b\\",
    b"\x00",
]


def decode(*chunks, gap=0.4, term="xterm"):
    decoder, keys = Decoder(term), []
    for number, chunk in enumerate(chunks):
        keys += decoder.feed(b"", number * gap) + decoder.feed(chunk, number * gap)
    return keys


@pytest.mark.parametrize("sequence", [*KEYS, *NOISE], ids=lambda data: repr(data[:20]))
def test_a_sequence_split_anywhere(sequence):
    meant = [KEYS[sequence]] if sequence in KEYS else []
    for cut in range(len(sequence)):
        assert decode(sequence[:cut], sequence[cut:], b"s") == [*meant, "s"]


def test_a_very_late_half_still_completes_its_key():
    assert decode(b"\x1bO", b"Q", gap=30) == ["F2"]
    assert decode(b"\x1b", b"[12~", gap=30) == ["Esc", "F2"]


def test_an_unfinished_sequence_does_not_jam_the_keys():
    for begun in (b"\x1b[", b"\x1b]0;", b"\x1b[200~text"):
        assert decode(begun, b"h", gap=5) == ["h"]


def test_escape_does_not_swallow_the_next_key():
    assert decode(b"\x1b", b"h") == decode(b"\x1b", b"h", gap=5) == ["Esc", "h"]


def test_escape_is_reported_once():
    assert decode(b"\x1b", b"j", gap=0.75) == ["Esc", "j"]


@pytest.mark.parametrize("chord", [b"\x1bd", b"\x1b\x1b[13~", b"\x1b(B", b"\x1bNd"])
def test_alt_and_other_escapes_play_no_move(chord):
    assert decode(chord, b"s") in (["s"], [UNKNOWN, "s"])


def test_ctrl_c_always_gets_through():
    assert decode(b"\x1b[200~text", b"\x03") == decode(b"\x1bP", b"\x03") == ["Ctrl-C"]


def test_cr_lf_is_one_enter():
    assert decode(b"\r\n\r", b"\n", b"\r\0", b"\n") == ["Enter"] * 4


@given(st.lists(st.sampled_from([*KEYS, *NOISE])), st.data())
def test_any_mix_in_any_pieces(sequences, data):
    stream = b"".join(sequences)
    cuts = sorted(data.draw(st.sets(st.integers(1, max(1, len(stream) - 1)))))
    pieces = [stream[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    assert decode(*pieces) == [KEYS[sequence] for sequence in sequences if sequence in KEYS]


@given(st.lists(st.binary() | st.text("\x1b[O012~;PM]\\\x07").map(str.encode)))
def test_after_any_junk_and_a_pause_keys_work(junk):
    decoder = Decoder("xterm")
    for chunk in junk:
        assert all(key.isprintable() for key in decoder.feed(chunk, 0))
    assert decoder.feed(b"h", 10)[-1] == "h"


SCO = [b"\x1b[" + letter.encode() for letter in "MNOPQRSTUV"]


@pytest.mark.parametrize("term", ["putty-sco", "cons25", "xterm-sco"])
def test_term_settles_the_sco_keys(term):
    assert decode(*SCO, b"h", term=term) == [*(f"F{n}" for n in range(1, 11)), "h"]


@pytest.mark.parametrize("term", ["xterm-kitty", "foot"])
def test_term_settles_the_kitty_keys(term):
    assert decode(b"\x1b[P\x1b[Q\x1b[S", term=term) == ["F1", "F2", "F4"]


@pytest.mark.parametrize("gap", [0.05, 0.4, 2])
@pytest.mark.parametrize("key", SCO)
def test_otherwise_they_play_no_move_and_swallow_no_key(key, gap):
    assert decode(key, b"h", b"s", gap=gap) == [AMBIGUOUS, "h", "s"]


def test_the_keypad_in_application_mode():
    keypad = [b"\x1bO" + letter.encode() for letter in "pqrstuvwxynkmM"]
    assert decode(*keypad) == [*"0123456789.+-", "Enter"]


def test_a_click_in_the_old_encoding_is_read_in_every_cell():
    decoder = Decoder("xterm")
    decoder.mouse = True
    for x in range(223):
        for y in range(223):
            (click,) = decoder.feed(b"\x1b[M " + bytes([33 + x, 33 + y]), 0)
            assert click.cell == (x, y)


def test_alt_with_a_letter_of_several_bytes_is_one_key():
    assert decode("\x1béh".encode()) == [UNKNOWN, "h"]


def test_half_a_letter_is_reported_before_the_key_that_follows():
    assert decode(b"\xc3", b"\x1bOP", b"h") == [UNREADABLE, "F1", "h"]


def test_the_sco_keys_are_not_taken_for_focus_reports():
    decoder = Decoder("putty-sco")
    decoder.mouse = True
    assert decoder.feed(b"\x1b[O\x1b[I\x1b[<0;1;1M", 0) == ["F3", "PageUp", "Click"]
