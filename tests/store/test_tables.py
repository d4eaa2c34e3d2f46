"""Table files, as people write them."""

import tomllib
from fractions import Fraction

import pytest
from hypothesis import given

from termjack.errors import Refusal
from termjack.store.tables.keys import KEYS, keys_of, rules_from
from termjack.store.tables.loading import BUILT_IN, load_table
from termjack.text.table_file import table_file
from tests.support.drivers import run
from tests.support.marks import first_quick
from tests.support.setups import any_rules


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_table(str(path))

    return load


@pytest.mark.parametrize(
    "content",
    [
        'decks = 8\nblackjack_pays = "6:5"\nsurrender = false\n',
        '\ufeffdecks = 8\r\nblackjack_pays = "6 to 5"\r\nsurrender = false',
        'BASE = "Vegas"\rDecks = 8\rBlackjack-Pays = "6/5"\rSURRENDER = False\r',
        "decks\xa0=\xa08\nblackjack_pays\t= 6:5\nsurrender = false\n",
        "decks=8 # many\nblackjack_pays = 6:5\nsurrender = no\n",
        "decks = '8'\nblackjack_pays = “6 TO 5”\nsurrender = false\n",
        'decks = 8\nblackjack_pays = "12:10"\nsurrender = false\n'.encode("utf-16"),
    ],
)
def test_table_files_as_people_save_them(load, content):
    rules = load(content)
    assert (rules.decks, rules.blackjack_pays, rules.surrender) == (8, Fraction(6, 5), False)
    assert (rules.name, rules.title, rules.split_hands) == ("file:mine", "mine", 4)


def test_a_base_supplies_the_rest(load):
    rules = load('base = "ti85"\ndecks = 2')
    assert (rules.ties, rules.word("double"), rules.about) == ("dealer", "D-Dwn", "")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("surender = true", "did you mean 'surrender'"),
        ('words = { stnad = "x" }', "did you mean 'stand'"),
        ("min_bet = 20\nmax_bet = 10", "no stake is possible"),
        ("max_bet = 0", "from \\$1"),
        ("min_bet = 2.5", "whole dollars"),
        ("side_bet = 5", "'side_bet'; man termjack-files lists"),
        ('words = { fold = "x" }', "choose from deal"),
        ('title = "\\u202e"', "plain text"),
        ('blackjack_pays = "7:3"', "whole cents"),
        ('blackjack_pays = "3:0"', "odds such as"),
        ('blackjack_pays = "2:3"', "from 1:1"),
        ("blackjack_pays = false", "odds such as"),
        ("decks = 9", "from 1 to 8"),
        ("decks = true", "whole number"),
        ("decks = 1.5", "whole number"),
        ("split_hands = 0", "from 1 to 4"),
        ('reshuffle = "0%"', "from 1 to 100"),
        ('peek = "always"', '"ace-and-ten" or "ten" or "never"'),
        *((f'double_on = "{totals}"', "lowest first") for totals in ("11-8", "21", "9-22", "soft")),
        ("charlie_cards = 6", "add charlie_pays"),
        ('charlie_cards = 8\ncharlie_pays = "1:1"', "from 5 to 7"),
        ("original_bets_only = true", 'always peeks; add peek = "never"'),
        ('base = "ti85"\noriginal_bets_only = true', "dealer_blackjack is false"),
        ('base = "ti85"\nsurrender = "early"', "write surrender = true"),
        ('surrender = "soon"', '"early" or "early-ten"'),
        ("chips = []", "one to six"),
        ('base = "reno"', "choose amiga"),
        ('title = "\\u001b[2J"', "plain text"),
        ("decks = 1\nDECKS = 2", "twice"),
        ("decks", "line 1|end of document"),
        ("chips = " + "[" * 5000, "key = value"),
        (b"title = '\xe9'", "UTF-8"),
        ("#" * 70_000, "64 KB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_table_files(load, content, reason):
    with pytest.raises(Refusal, match=f"mine.toml.*({reason})"):
        load(content)


@given(any_rules)
def test_rules_read_back(rules):
    assert rules_from(rules.name, keys_of(rules)) == rules
    assert tomllib.loads("\n".join(table_file(rules))) == keys_of(rules)


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
@pytest.mark.parametrize("name", first_quick("odd.toml", *BUILT_IN))
def test_a_table_printed_as_a_file_reads_back_the_same(home, load, monkeypatch, name, locale):
    monkeypatch.chdir(home)
    monkeypatch.setenv("LC_ALL", locale)
    odd = """title = '"♠" # \\ 👩\u200d💻'\nwords = { hit = "ヒット" }\nmax_bet = 50"""
    (home / "odd.toml").write_text(odd, encoding="utf-8")
    printed = run(f"tables {name} --toml").stdout
    assert keys_of(load(printed)) == keys_of(load_table(name))
    assert "# 1 to 8" in printed


@pytest.mark.parametrize("sloppy", ["", "blackjack_pays = 6:5"])
@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ('title = "BJ 3²"', "title", "BJ 3²"),
        ("title = 'ｗｉｄｅ\u3000“Ⅻ”\xa0#1'", "title", "ｗｉｄｅ\u3000“Ⅻ”\xa0#1"),
        ('title = "👩\u200d💻 e\u0301"', "title", "👩\u200d💻 e\u0301"),
        ("title = BJ 3²", "title", "BJ 3²"),
        ("title = 21", "title", "21"),
        ("max_bet = $1,000", "max_bet", 1000),
        ("double_on = 8 to 11", "double_on", range(8, 12)),
        ("double_on = “hard 8–11”", "double_on", range(8, 12)),
        ("double_on = 11", "double_on", range(11, 12)),
        ("surrender = Early Ten", "surrender", "early-ten"),
        ("surrender = late", "surrender", True),
        ("decks = +4", "decks", 4),
        ("decks = 2.0", "decks", 2),
        ("decks = 0b10", "decks", 2),
        ("ｄｅｃｋｓ＝４", "decks", 4),
        ("chips = [\n  1, # small\n  1_000,\n]", "chips", (1, 1000)),
        ("chips = [1,\xa05]", "chips", (1, 5)),
        ('chips = [5.0, "1"]', "chips", (1, 5)),
        ("[words]\nhit = 1", "words", (("hit", "1"),)),
    ],
)
def test_a_value_means_what_toml_says_even_beside_a_sloppy_line(load, sloppy, line, key, value):
    assert getattr(load(f"{sloppy}\n{line}"), key) == value


def test_nothing_inside_a_long_string_is_mended(load):
    assert load('about = """\nodds = long \\\n  shot"""').about == "odds = long shot"


HUGE = ["0x" + "f" * 4000, "0o" + "7" * 6000, "0b" + "1" * 20_000, "9" * 5000, "-" + "9" * 5000]


@pytest.mark.parametrize("sloppy", ["", "blackjack_pays = 6:5"])
@pytest.mark.parametrize("shape", ["{}", "[1, [{}]]", "{{ hit = {} }}"])
@pytest.mark.parametrize("number", HUGE, ids=lambda number: number[:2])
def test_a_huge_number_is_refused_wherever_it_is(load, sloppy, shape, number):
    for key in ("decks", "base", "title", "words", "chips", "max_bet", "unknown"):
        with pytest.raises(Refusal, match=r"number.* is far too long; shorten it$"):
            load(f"{sloppy}\n{key} = {shape.format(number)}")


@pytest.mark.parametrize(
    "value", ["9" * 300, f'"{"9" * 5000}"', "$" + "9" * 5000, "1e999"], ids=len
)
def test_no_key_takes_a_large_number_in_another_form(load, value):
    for key in KEYS.keys() - {"title", "about"}:
        with pytest.raises(Refusal, match=key):
            load(f"{key} = {value}")


@pytest.mark.parametrize("shape", ["{} = 1", "[{}]", "[[{}]]", "words = {{ {} = 1 }}", "x\r{} = 1"])
@pytest.mark.parametrize("part", ["a.", "1 .\t", '"\\"=#\u2028".', "'.'.", '"".', "ａ．"])
def test_a_key_of_very_many_parts_never_reaches_the_parser(load, monkeypatch, shape, part):
    def loads(text, real=tomllib.loads):
        assert text.count(".") < 100
        return real(text)

    monkeypatch.setattr(tomllib, "loads", loads)
    with pytest.raises(Refusal, match="too many dotted parts; write one key = value on a line"):
        load(shape.format(part * 3000 + "a"))


def test_dotted_keys_cannot_nest_a_value_without_end(load):
    with pytest.raises(Refusal, match="'decks' is nested too deeply; write one key = value"):
        load("decks = " + ("{" + "a." * 19 + "a = ") * 100 + "1" + "}" * 100)


def test_ordinary_dots_are_welcome(load):
    about = "B.L.A.C.K.J.A.C.K. Hit. Stand. Win" + "." * 300
    rules = load(f'# {"." * 999}\nabout = "{about}"\nwords.hit = "Card"')
    assert (rules.about, rules.word("hit")) == (about, "Card")


def test_the_lobby_survives_outsized_files(home, start):
    (home / "tables").mkdir()
    (home / "tables/hex.toml").write_text(f"decks = {HUGE[0]}")
    (home / "tables/dots.toml").write_text("a." * 30_000 + "a = 1")
    (home / "tables/good.toml").write_text('title = "Still here"')
    listed = run("tables")
    said = " ".join((listed.stdout + listed.stderr).split())
    assert "far too long" in said and "too many dotted parts" in said
    start().see("Enter Start").press("t").see("Still here")
