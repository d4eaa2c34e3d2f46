"""The whole table screen, from one value that says all that is on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termjack.game.updates import PlayerStatus
from termjack.text import narration
from termjack.text.rulebook import lettering
from termjack.tui.draw import fanfare
from termjack.tui.draw.bar import Key, Slot, draw_bar, draw_footer, draw_prompt, draw_quiet_keys
from termjack.tui.draw.betting import draw_betting, draw_lettering, draw_own_stake
from termjack.tui.draw.company import draw_company
from termjack.tui.draw.hands import draw_dealer, draw_round, labels_go_above
from termjack.tui.draw.layout import RIM_ROOM, Layout, Tier, layout_for
from termjack.tui.draw.listing import draw_listing
from termjack.tui.draw.motion import Still, fuss
from termjack.tui.draw.pixels import Canvas
from termjack.tui.draw.rail import Rail, draw_rail, draw_results, draw_shoe
from termjack.tui.draw.style import Style
from termjack.tui.draw.talk import Said, draw_talk, first_row, rows_needed
from termjack.tui.term.frame import Frame, Rect, Size, Sprite, fitting

_RIM, _FLOOR = 3, 233  # pixels thick; a colour


class Controls(NamedTuple):
    prompt: Sequence[Key]  # what can be done now
    extras: Sequence[Key]  # the ways to everything else
    slots: Sequence[Slot]


class Scene(NamedTuple):
    still: Still
    rail: Rail
    controls: Controls
    said: Sequence[Said]
    stake: int | None = None  # while betting
    as_text: bool = False
    has_shoe: bool = True
    has_rack: bool = True
    hi_lo: bool = False
    results: Sequence[int] = ()  # the last rounds' nets
    company: Sequence[PlayerStatus] | None = None  # the others, at the shared table
    clock: str = ""


def draw_table(frame: Frame, style: Style, scene: Scene) -> None:
    window, shared = Size(frame.width, frame.height), scene.company is not None
    layout, still = layout_for(window, shared), scene.still
    frame.paste(0, 0, _felt(style, window, shared))
    level = 0 if scene.as_text or scene.stake is not None else fuss(*still.view.hands)
    if level > 1 or (level and still.fanfare < 1):
        felt = layout.table._replace(height=layout.player.bottom - layout.table.y)
        fanfare.draw_sparkles(frame, style, felt, level, still.fanfare)
    draw_rail(frame, style, scene.rail)
    _draw_controls(frame, style, layout, scene.controls, betting=scene.stake is not None)
    _draw_status(frame, style, layout, scene)
    _draw_play(frame, style, layout, scene)
    if level and still.fanfare < 1 and fanfare.has_room(layout) and not shared:
        fanfare.draw_letters(frame, style, layout, still.view, still.fanfare)
    else:
        _draw_talk_and_company(frame, style, layout, scene)


def _draw_play(frame: Frame, style: Style, layout: Layout, scene: Scene) -> None:
    still, rules = scene.still, scene.still.view.rules
    if scene.stake is None:
        silent = not any(part.text for part in scene.said)
        if silent and layout.tier > Tier.SMALL:
            _draw_motto(frame, style, layout, scene)
        if scene.as_text or not draw_round(frame, style, layout, still):
            draw_listing(frame, style, layout, still.view)
    elif scene.company is None:
        draw_betting(frame, style, layout, rules, scene.stake)
    else:
        if scene.has_rack:
            draw_own_stake(frame, style, layout, rules, scene.stake)
        if scene.as_text and still.view.dealer:
            draw_listing(frame, style, layout, still.view._replace(hands=[]))
        elif still.view.dealer:
            draw_dealer(frame, style, layout, still)
        else:
            draw_lettering(frame, style, layout, rules, most=layout.dealer.height)


def _draw_talk_and_company(frame: Frame, style: Style, layout: Layout, scene: Scene) -> None:
    view, talk, said = scene.still.view, layout.talk, scene.said
    if view.split and scene.stake is None and labels_go_above(layout):
        talk = talk._replace(height=talk.height - 1)
    if scene.company and layout.tier is Tier.SMALL:
        # The others give way to whatever has more to say than a quiet word.
        above = talk._replace(height=layout.company.y - talk.y)
        loud = [part for part in said if not part.optional]
        if rows_needed(style, talk, loud) <= above.height and not any(p.asides for p in said):
            talk = above
            draw_company(frame, style, layout.company, view, scene.company)
    elif scene.company:
        draw_company(frame, style, layout.company, view, scene.company)
    if draw_talk(frame, style, talk, said) and layout.tier is Tier.SMALL:
        last_row = Rect(1, frame.height - 1, frame.width - 2, 1)  # is all that the keys have left
        draw_footer(frame, style, last_row, [*scene.controls.prompt, *scene.controls.extras])


def _draw_motto(frame: Frame, style: Style, layout: Layout, scene: Scene) -> None:
    y = first_row(layout.talk)
    if style.theme.two_tone:  # the line between the computer's half and the player's
        frame.put(layout.table.x, y, "─" * layout.table.width, style.lettering)
    elif style.deck != "ascii":  # that deck is for slow links too
        printed = lettering(scene.still.view.rules)
        lengths = ["  ·  ".join(printed[:count]) for count in range(len(printed), 0, -1)]
        frame.centre(y, fitting(layout.talk.width, *lengths), style.lettering)


def _draw_controls(
    frame: Frame, style: Style, layout: Layout, controls: Controls, betting: bool
) -> None:
    if layout.status.height:
        # In ASCII the first keys stay put, which saves bytes.
        under_cards = layout.tier >= Tier.FULL and not betting and style.deck == "ascii"
        draw_prompt(
            frame, style, layout.prompt, controls.prompt, x=layout.player.x if under_cards else None
        )
        draw_quiet_keys(frame, style, layout.status, controls.extras)
    elif layout.bar.height:
        draw_prompt(frame, style, layout.prompt, controls.prompt, controls.extras)
    else:
        draw_footer(frame, style, layout.prompt, controls.prompt, controls.extras)
    if layout.bar.height:
        draw_bar(frame, style, layout.bar, controls.slots)


def _draw_status(frame: Frame, style: Style, layout: Layout, scene: Scene) -> None:
    """The shoe, the count, the last results and any clock."""
    view, shoe, status = scene.still.view, layout.shoe, layout.status
    counts = narration.brief_counts(view) if scene.hi_lo else []
    clock = f" {scene.clock} " if scene.clock else ""
    if layout.dealer_tier is Tier.SMALL:
        lines = [f"{1 - view.shoe_used:.0%} left" if scene.has_shoe else "", *counts]
        for y, line in enumerate(lines, shoe.y):
            frame.put_before(shoe.right, y, line, style.quiet)
    else:
        if scene.has_shoe:
            draw_shoe(frame, style, shoe, 1 - view.shoe_used)
        for y, count in enumerate(counts, layout.dealer.bottom - len(counts)):
            frame.put(layout.table.x, y, count, style.quiet)
    if status.height and clock:
        frame.put(status.x, status.y, clock, style.lost)
    elif status.height:
        draw_results(frame, style, status.x, status.y, scene.results)
    elif clock:
        frame.put_before(frame.width, 0, clock, style.lost)
    elif not counts:
        draw_results(frame, style, shoe.right - len(scene.results), shoe.y + 1, scene.results)


@lru_cache(maxsize=2)
def _felt(style: Style, window: Size, shared: bool) -> Sprite:
    """With room to spare, it is a real table: straight on the dealer's side, with a round rim."""
    table = layout_for(window, shared).table
    roomy = layout_for(window, shared).has_rim
    if not roomy or not style.pictures or style.theme.two_tone or style.text.paper is None:
        return [[(" ", style.text)] * window.width] * window.height
    canvas = Canvas(window, style.text)
    canvas.fill(0, 0, canvas.width, canvas.height, _FLOOR)
    width = min(table.width + RIM_ROOM.width, window.width - 4)
    depth = 2 * (layout_for(window, shared).status.bottom + 1)
    for colour, inset in ((style.theme.rim, 0), (style.theme.felt, _RIM)):
        for y in range(depth + _RIM - inset):
            share = (1 - (y / (depth + _RIM - inset)) ** 7) ** (1 / 3)
            span = 2 * round((width / 2 - inset) * share)
            canvas.fill((window.width - span) // 2, y, span, 1, colour)
    return canvas.sprite()
