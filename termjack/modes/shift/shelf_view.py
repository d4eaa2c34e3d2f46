"""The repository in words and as a scene, at each step of buying."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from termjack.engine.changes import NO_CHANGES
from termjack.engine.filters import Filter
from termjack.engine.money import dollars
from termjack.engine.pipeline import Pipeline
from termjack.game.offers import Offer
from termjack.game.scene import Choice, Dashboard, Item, Note, TagRow, Tile
from termjack.game.updates import Update
from termjack.modes.shift import dashboard, words
from termjack.modes.shift.build import Build
from termjack.modes.shift.coach.buying import Buyer
from termjack.modes.shift.coach.fit import Fit
from termjack.modes.shift.commands import VALUE_NAMES, EditDeck, MoveFilter, Step, Upgrade
from termjack.modes.shift.night import Night
from termjack.modes.shift.repository import FREE_PICKS, Option
from termjack.modes.shift.repository import Item as Ware
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import header
from termjack.profile.shifts import HOURS, clock
from termjack.text.layout import listed, plural


class Browsing(NamedTuple):
    """The shelf."""


class Taking(NamedTuple):
    """A filter waits for its place, an edit for its cards, or an upgrade for its filter."""

    ware: Ware
    at: int  # among its ways

    @property
    def way(self) -> Option:
        return self.ware.ways[self.at]


class Moving(NamedTuple):
    at: int  # the place of the filter that is being moved


State = Browsing | Taking | Moving


class Verdict(NamedTuple):
    """The coach's."""

    best: Option
    saves: Mapping[str, float]  # minutes, by item, before its price

    @classmethod
    def of(cls, buyer: Buyer) -> "Verdict":
        return cls(buyer.best(), {way.item: gain + way.minutes for gain, way in buyer.gains})

    def lines(self) -> list[str]:
        best = self.best
        if best.item and best.minutes:
            saves = words.minutes(self.saves[best.item])
            why = f"It should save about {saves}, for its {best.minutes}."
        elif best.item:
            why = "It should make the night shortest."
        elif best.command is Step.REFRESH:
            why = "Nothing here should save its price, and three others well may."
        elif isinstance(best.command, MoveFilter):
            why = "Another order should pay more against this daemon."
        else:
            why = "Nothing here should save as much time as it takes."
        line = "go to work (skip)" if best.command is Step.LEAVE else best.command
        return [f"Best: {line}. {why} That is an estimate."]


def names_of_ways(ware: Ware) -> list[str]:
    """An edit's go by their cards, and the others' by the place in the pipeline."""
    names = []
    for at, way in enumerate(ware.ways):
        if isinstance(way.command, EditDeck):
            names.append(VALUE_NAMES[way.command.value - 1])
        else:
            names.append(str(_place_of(way, at) + 1))
    return names


def _place_of(way: Option, at: int) -> int:
    return way.build.names.index(way.command.name) if isinstance(way.command, Upgrade) else at


def never_fires(names: Sequence[str]) -> str:
    return f"{listed(names)} can never fire as things stand." if names else ""


def _time_left(night: Night) -> str:
    return f"{plural(night.hands_left, 'hand')} until {clock(night.due)}"


def after_a_change(night: Night) -> str:
    names = " | ".join(map(words.name_of, night.build.pipeline))
    return f"Your pipeline: {names}. It is {clock(night.minute)}, with {_time_left(night)}."


def _tile(ware: Ware) -> Tile:
    """Each kind has a felt of its own."""
    if not ware.stage:
        return Tile("night")
    own: Filter = ware.stage.filter
    if own.minds_its_place:
        return Tile("european")
    if own.rules != NO_CHANGES:
        return Tile("amiga")
    return Tile("vegas" if own.add else "downtown")


class ShelfView(NamedTuple):
    run: Run
    wares: Sequence[Ware]
    state: State
    build: Build  # as it would be, while something is being taken
    fits: Mapping[str, Fit]  # once they are known
    never_firing: Sequence[str]  # likewise
    verdict: Verdict | None
    graves: Sequence[str]

    @property
    def _night(self) -> Night:
        return self.run.night

    def _how_it_fits(self, ware: Ware) -> str:
        night, fit = self._night, self.fits.get(ware.name)
        is_upgrade = ware.kind == "upgrade" or (ware.stage and ware.stage.version > 1)
        if (fit and fit.is_blocked) or (is_upgrade and night.house.first_versions):
            return f"blocked by {night.daemon.name}"
        if not (fit and ware.stage and ware.stage.filter.has_effect):
            return ""
        if not fit.can_fire:
            return "cannot fire yet"
        tenths = round(10 * fit.share)
        return {
            0: "seldom fires",
            10: "in every win" if fit.share > 0.9999 else "in most wins",
        }.get(tenths, f"in {tenths} of 10 wins")

    def _price(self, ware: Ware) -> str:
        if ware.is_sold or self._night.repository.is_free:
            return "bought" if ware.is_sold else "free"
        return f"{ware.minutes} min"

    def _label(self, ware: Ware) -> str:
        return words.name_of(ware.stage) if ware.stage and not ware.is_sold else ware.name

    def item(self, at: int, take: Callable[[str], list[Update]]) -> Item:
        ware = self.wares[at]
        offer = Offer(
            ware.name, str(at + 1), self._label(ware), take, ware.refusal, about=ware.text
        )
        detail = self._how_it_fits(ware)
        if self.verdict and ware.minutes and (saves := self.verdict.saves.get(ware.name, 0)) >= 1:
            detail = f"saves about {round(saves)} min"
        return Item(offer, self._price(ware), tile=_tile(ware), detail=detail)

    def _coming(self) -> str:
        night, daemon = self._night, self._night.daemon
        rule = f" {daemon.text}." if daemon.text else ""
        return f"Next is {daemon.title}, for {dollars(night.need)} by {clock(night.due)}.{rule}"

    def _task(self) -> str:
        night, repository = self._night, self._night.repository
        if left := repository.shelf.picks_left:
            return f"Pick free filter {FREE_PICKS + 1 - left} of {FREE_PICKS}"
        if lost := night.minutes_lost_by_leaving:
            return f"Spend {words.minutes(lost)} more, or lose them"
        if repository.may_spend <= 0:
            return "You have no more time to spend"
        return f"Spend up to {words.minutes(repository.may_spend)}, or keep them for hands"

    def _aside(self) -> str:
        if self.graves:
            return f"RIP {listed(self.graves[:3])}, who fell to him."
        if not self._night.hour:
            return "Each win's $10 will flow through your filters."
        return words.last_daemon(self._night) if self._night.hour < HOURS - 1 else ""

    def scene(self, items: Sequence[Item], at: int) -> Choice:
        night, daemon, state = self._night, self._night.daemon, self.state
        lit, minute = -1, night.minute
        if isinstance(state, Taking):
            minute += state.ware.minutes
            lit = -1 if state.ware.kind == "edit" else _place_of(state.way, state.at)
        elif isinstance(state, Moving):
            lit = state.at
        house = replace(night.house, turns=False, first_versions=False)
        house = replace(house, blocks="") if house.blocks == "in-turn" else house
        stages = Pipeline.of(self.build.pipeline, house, night.next_moment).stages
        tags = dashboard.tags(stages, lit=lit, never_firing=self.never_firing)
        row, gauge = (
            TagRow(tags, max(night.slots, len(tags))),
            dashboard.deck_gauge(self.build.deck, night.build.deck),
        )
        comment, question = self._comment()
        return Choice(
            header=header(self.run, "The repository", minute),
            items=items,
            at=at,
            notes=[
                Note(self._task(), "marked"),
                Note(f"{daemon.face} {self._coming()}", "accent" if daemon.text else "text"),
                Note(self._aside(), "quiet", optional=True),
            ],
            brief_notes=[
                Note(
                    f"{words.short(night.need)}: {words.rule_of(daemon)}",
                    "accent",
                    shorter=[words.rule_of(daemon)],
                )
            ],
            dashboard=Dashboard(daemon.face, daemon.title, row, gauge),
            comment=comment,
            question=question,
        )

    def _comment(self) -> tuple[Note, str]:
        """For the screen, and line mode's question."""
        names, warning = self._night.build.names, never_fires(self.never_firing)
        if isinstance(self.state, Taking):
            note, question = self._of_taking(self.state)
            return Note(warning, "lost") if warning else note, question
        if isinstance(self.state, Moving):
            how = f"Moving {names[self.state.at]}; 1-{len(names)} picks another."
            return Note(warning, "lost") if warning else Note(
                how, "accent"
            ), f"{how} Type left, right, or done."
        on_sale = [ware.name for ware in self.wares if not ware.refusal]
        refresh = [] if self._night.repository.why_not_refresh() else [Step.REFRESH]
        question = f"Type {listed([*on_sale, *refresh, f'{Step.LEAVE} to go to work'], 'or')}."
        if self.verdict:
            (line,) = self.verdict.lines()
            return Note(
                line, "accent", shorter=[line.rpartition(" That")[0], line.partition(". ")[0]]
            ), question
        return Note(warning, "lost"), question

    def _of_taking(self, state: Taking) -> tuple[Note, str]:
        ware, keys, build = state.ware, names_of_ways(state.ware), self._night.build
        if ware.kind == "edit":
            values = [key.upper() for key in keys]
            marked = "  ".join(f"[{v}]" if at == state.at else v for at, v in enumerate(values))
            note = Note(f"Which cards for {ware.name}?  {marked}", "accent")
            return note, f"Which cards? Type {listed(values, 'or')}; or back."
        held = listed(
            [
                f"{key} for {build.names[int(key) - 1]}"
                for key in keys
                if int(key) <= len(build.names)
            ],
            "or",
        )
        if ware.kind == "upgrade":
            name = build.names[int(keys[state.at]) - 1]
            note = Note(
                f"Upgrade {name} to {state.way.about}.", "accent", shorter=[f"Upgrade {name}?"]
            )
            return note, f"Upgrade which? Type {held}; or back."
        if len(state.way.build.pipeline) == len(build.pipeline):
            old = build.pipeline[state.at]
            swap = f"{ware.name} replaces {words.name_of(old)}"
            note = Note(f"{swap}: {old.text}.", "accent", shorter=[f"{swap}."])
            return note, f"Which does {ware.name} replace? Type {held}; or back."
        how = f"Type 1 to {len(keys)}, done for {state.at + 1}, or back."
        question = f"Where does {ware.name} go in {' | '.join(build.names)}? {how}"
        return Note(f"Where does {ware.name} go? Order matters.", "accent"), question

    def lines(self) -> list[str]:
        night, shelf = self._night, self._night.repository.shelf
        is_arrival = not shelf.refreshes and shelf.picks_left in (None, FREE_PICKS)
        held = [
            f"{words.name_of(stage)} ({words.text_of(stage)})" for stage in night.build.pipeline
        ]
        lines = [words.BRIEFLY] * (shelf.picks_left == FREE_PICKS)
        if is_arrival:
            lines += [f"{clock(night.minute)}. The repository. {self._coming()}"]
            lines += [f"RIP {listed(self.graves[:3])}, who fell to him."] * bool(self.graves)
            lines += [words.last_daemon(night)] * (not night.hour)
            lines += [f"Your pipeline: {' | '.join(held)}."] * bool(held)
            lines += [f"Your deck: {words.deck_text(night.build.deck)}."]
        lines += [never_fires(self.never_firing), f"{self._task()}:"]
        for at, ware in enumerate(self.wares, 1):
            price = self._price(ware).replace(" min", " minutes")
            fits = self._how_it_fits(ware)
            lines.append(
                f"{at}. {self._label(ware)}, {price}: {ware.text}{f'; {fits}' * bool(fits)}."
            )
        return list(filter(None, lines))
