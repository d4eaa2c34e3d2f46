"""What a session has to show: a table, a choice or a page.

A scene says what things mean, and never where they go. The full screen draws it at any size, and
line mode reads it aloud.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from termjack.coach.chart import Chart, Row
from termjack.coach.indices import Indices
from termjack.engine.cards import Card
from termjack.engine.rules import ThemeName
from termjack.engine.seat import Hand
from termjack.engine.view import View
from termjack.game.chart_progress import ChartProgress
from termjack.game.offers import Offer

Tone = Literal["text", "quiet", "accent", "marked", "neutral", "won", "lost"]
Reading = Callable[[int], Iterable[str]]  # sentences for line mode, folded to a width
LEADS, AT_RISK = "▲", "▼"
TROPHY, MOON, SPADE, PEOPLE = "@", "(", "^", "&"  # among large letters


class Note(NamedTuple):
    """A sentence or two. As an update it is told once, and stays up until the next move."""

    text: str
    tone: Tone = "text"
    asides: Sequence[str] = ()  # shown after the text, quietly
    optional: bool = False  # left out where the rows are too few
    waits: bool = False  # past the next move, until it has had room
    grand: bool = False  # worth a banner
    shorter: Sequence[str] = ()  # other wordings, for less room
    typed: str | None = None  # line mode's wording, where that differs


def tone_of(net: int) -> Tone:
    if net == 0:
        return "neutral"
    return "won" if net > 0 else "lost"


class Header(NamedTuple):
    title: str
    tag: str = ""  # such as "Practice"
    notes: Sequence[str] = ("",)  # one wording in several lengths, from the longest
    net: int = 0
    figure: str = ""  # the one that matters most
    short_title: str = ""
    short_figure: str = ""
    tabs: Sequence[tuple[str, str]] = ()  # each with its key
    at: int = 0  # the tab that is open; tabs take the place of the title


# A table


class Place(NamedTuple):
    """One of several players."""

    name: str
    face: str
    is_you: bool
    has_turn: bool
    is_out: bool
    figure: Sequence[str]  # the stack, or the gain or loss, in several lengths from the longest
    share: float | None  # of the longest bar, if there is one
    bet: int  # the opening one
    net: int | None  # once the dealer's cards are falling
    hands: Sequence[Hand]
    active: int | None  # among split hands
    waiting: str  # in place of a bet
    sign: str  # LEADS, AT_RISK or nothing
    standing: Sequence[str]  # in several lengths
    state: Sequence[str] = ("",)  # likewise, in place of a bar


class LastRounds(NamedTuple):
    """The player's last rounds."""

    nets: Sequence[int] = ()
    label: str = ""
    length: int = 0  # with the rounds that are still to come
    breaks: Sequence[int] = ()  # the rounds after which something is decided


class Clock(NamedTuple):
    text: str = ""
    is_low: bool = False


class Tag(NamedTuple):
    """One of a row of things that act in turn."""

    name: str
    text: str  # what it does
    kind: Literal["adds", "multiplies", "links", "rule"] = "rule"
    version: int = 1
    rarity: str = ""  # for one that is not common
    figure: str = ""  # what it does now
    state: Literal["idle", "live", "lit", "off"] = "idle"


class TagRow(NamedTuple):
    """A pipe of tags."""

    tags: Sequence[Tag]
    places: int  # with the empty ones
    start: str = ""  # what goes in
    totals: Sequence[Sequence[str]] = ()  # for each thing that went through: after each tag
    result: str = ""  # of them all


class Column(NamedTuple):
    label: str
    number: int
    figures: Sequence[Sequence[str]] = ()  # each in several lengths, from the longest
    tone: Tone = "text"


class Gauge(NamedTuple):
    """Numbers side by side, with figures under them. The last figure is the one that matters."""

    headings: Sequence[str]  # for the labels, the counts and each figure
    columns: Sequence[Column]


class Portrait(NamedTuple):
    face: str  # a few characters, for where there are no pictures
    pixels: tuple[str, ...] = ()  # a letter for each, and a dot for none
    colours: tuple[tuple[str, int], ...] = ()


class Span(NamedTuple):
    start: int
    end: int
    kind: Literal["worked", "spent", "price"]  # the last is yet to be paid


class Timeline(NamedTuple):
    """From midnight to dawn."""

    length: int
    now: int
    spans: Sequence[Span]
    due: tuple[int, str] | None = None  # with its label
    graves: Sequence[tuple[int, str]] = ()
    goal: str = ""  # at the far end
    rivals: Sequence[tuple[int, str]] = ()  # where each of them stood


class Meter(NamedTuple):
    share: float
    wordings: Sequence[str]  # from the longest


WORDINGS = 4  # of an outlook, that need no heading


class Dashboard(NamedTuple):
    """What stays in view beside the cards, or under a choice."""

    portrait: Portrait  # the dealer's
    name: str
    timeline: Timeline
    tags: TagRow
    gauge: Gauge
    meter: Meter = Meter(0, [""])
    captions: Sequence[Note] = ()  # under the portrait, beside a choice
    outlooks: Mapping[str, Sequence[str]] = {}  # by key: what it would lead to, from the longest
    measure: Sequence[str] = ()  # a heading for outlooks whose last wording is a bare figure
    figure: Sequence[str] = ()  # of a great moment, for large digits, from the longest wording


class TableScene(NamedTuple):
    view: View
    header: Header
    question: str  # what line mode asks
    headline: Note = Note("")
    comment: str = ""  # on the cards
    notes: Sequence[Note] = ()
    places: Sequence[Place] = ()  # none for a player who is alone
    results: LastRounds = LastRounds()
    shows_shoe: bool = False  # how much of it is left
    shows_count: bool = False
    shows_unseen: bool = False  # how many cards of each value
    banner: str = ""  # until the deal
    aside: str = ""  # likewise, and less important
    feed: Sequence[str] = ()  # oldest first
    clock: Clock = Clock()
    confetti: bool = False
    dashboard: Dashboard | None = None
    spoken: Reading | None = None  # where the player's own cards are not all that there is to hear


# A choice


class Tile(NamedTuple):
    """A picture for an item: large letters, or some cards."""

    theme: ThemeName
    letters: str = ""
    cards: Sequence[Card] = ()
    is_dim: bool = False


class Item(NamedTuple):
    offer: Offer
    value: str = ""  # a setting's, or else a state
    values: Sequence[str] = ()  # all that a setting can be
    shows_in_sample: bool = False
    tile: Tile | None = None
    waits: bool = False  # its key only marks it, and Enter then takes it
    tag: Tag | None = None  # for a card that would join a pipe
    detail: Note = Note("")  # for a card, under what it does


class Choice(NamedTuple):
    header: Header
    items: Sequence[Item]
    at: int  # the marked item; among cards, -1 is none
    notes: Sequence[Note] = ()  # about that item
    brief_notes: Sequence[Note] = ()  # for a small window
    is_of_tables: bool = False  # so that the marked one's cards are shown
    sample: Sequence[Card] = ()  # that show what the items do
    portraits: Sequence[Portrait] = ()  # over the items, as many as fit
    dashboard: Dashboard | None = None  # with one, the items are cards, each with its `about`
    comment: Note = Note("")  # under those
    question: str = ""
    spoken: Reading | None = None


# A page


class Text(NamedTuple):
    lines: Callable[[int], list[str]]  # for a width
    version: object = None  # changes whenever the lines would


class Splash(NamedTuple):
    """A name in large letters over a hand of cards."""

    name: str
    cards: Sequence[Card]
    credits: Sequence[Note]  # from the most important
    notes: Sequence[Note]


class Flashcards(NamedTuple):
    """A few notes, or cards, or both. An empty card is a gap."""

    notes: Sequence[Note] = ()
    cards: Sequence[Card] = ()
    captions: Sequence[str] = ()


class Graph(NamedTuple):
    """Each player's stack, hand by hand, under what came of it all."""

    names: Sequence[str]
    stacks: Sequence[Sequence[int]]
    you: int
    above: Sequence[Note]
    below: Sequence[Note] = ()
    banner: str = ""  # it comes with confetti
    is_grand: bool = False


class Poster(NamedTuple):
    """How something ended: a large figure in a landscape, over a few notes and any table."""

    sky: Literal["sunrise", "grave"]
    caption: str
    figure: str
    portrait: Portrait  # of whoever stands by a grave
    timeline: Timeline
    notes: Sequence[Note]
    brief_notes: Sequence[Note]  # for where those do not fit
    line: Sequence[str]  # that is never folded, so that it can be copied; from the longest
    table: Callable[[int], list[str]]  # for a width


class Day(NamedTuple):
    mark: str = " "
    text: str = ""  # in nine columns at most
    tone: Tone = "quiet"


class Calendar(NamedTuple):
    """The month of the chosen day. A day's key is its date."""

    chosen: date
    today: date
    days: Mapping[date, Day]
    above: str
    below: str
    legend: str  # of the marks


class MarkedChart(NamedTuple):
    """A page's body: the chart for hands of one size, with the hand in play."""

    chart: Chart
    size: int
    marks: ChartProgress | None
    row: Row | None
    upcard: str
    indices: Indices | None = None
    index_progress: float | None = None  # while they are wanted


class Page(NamedTuple):
    header: Header | None
    body: Text | Splash | Flashcards | Graph | Poster | Calendar | MarkedChart
    tab: object = 0  # the page scrolls to its top when this changes
    question: str = ""  # with none, line mode reads the page and goes back
    spoken: Reading | None = None  # where it is best heard in another shape


Scene = TableScene | Choice | Page
