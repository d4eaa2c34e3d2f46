"""The repository in words and as a scene, at each step of buying."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from termjack.engine.changes import Changes
from termjack.engine.measures import HAND_MINUTES
from termjack.engine.money import dollars
from termjack.engine.pipeline import WIN, Pipeline
from termjack.game.offers import Offer
from termjack.game.scene import Choice, Dashboard, Item, Note, TagRow
from termjack.game.updates import Update
from termjack.modes.shift import dashboard, words
from termjack.modes.shift.build import Build
from termjack.modes.shift.colleagues import Others
from termjack.modes.shift.commands import VALUE_NAMES, EditDeck, Install, MoveFilter, Step, Upgrade
from termjack.modes.shift.night import Night
from termjack.modes.shift.portraits import portrait_of
from termjack.modes.shift.repository import FREE_PICKS, Option, Ware
from termjack.modes.shift.run import Run
from termjack.modes.shift.session import header
from termjack.profile.shifts import HOURS, clock
from termjack.text.layout import listed, plural

if TYPE_CHECKING:
    from termjack.modes.shift.coach.buying import Buyer
    from termjack.modes.shift.coach.fit import Fit, Preview


class Browsing(NamedTuple):
    """The shelf."""


class Taking(NamedTuple):
    """A filter waits for its place, an edit for its cards, or an upgrade for its filter."""

    ware: Ware
    at: int  # among its ways
    is_chosen: bool = True  # a filter is never replaced unless the player has picked it

    @property
    def way(self) -> Option:
        return self.ware.ways[self.at]


class Moving(NamedTuple):
    at: int  # the place of the filter that is being moved


State = Browsing | Taking | Moving


class BuyingHint(NamedTuple):
    """The coach's."""

    best: Option
    saves: Mapping[str, float]  # minutes, by item, before its price; the best buy is first

    @classmethod
    def of(cls, buyer: "Buyer") -> "BuyingHint":
        return cls(buyer.best(), {way.item: gain + way.minutes for gain, way in buyer.gains})

    def lines(self) -> list[str]:
        best = self.best
        if best.item and best.minutes:
            saved, price = self.saves[best.item], words.minutes(best.minutes)
            why = f"It {words.should_or_might(saved)} save {words.saving(saved)}, for {price}."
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

    def on_the_card(self, item: str) -> Note:
        """Where a fall is likely every item might save the night, so its rank tells more."""
        if (saved := self.saves[item]) > words.MOST_SAVED:
            rank = list(self.saves).index(item) + 1
            return Note(f"best buy #{rank}", "accent", shorter=[f"best #{rank}"])
        text = f"saves {words.saving(saved)}".replace("minutes", "min")
        return Note(text, "accent", shorter=[text.replace("about ", "~").removesuffix(" min")])


def names_of_ways(ware: Ware) -> list[str]:
    """An edit's go by their cards, and the others' by the place in the pipeline."""
    return [
        VALUE_NAMES[way.command.value - 1]
        if isinstance(way.command, EditDeck)
        else str(_place_of(way) + 1)
        for way in ware.ways
    ]


def _place_of(way: Option) -> int:
    assert isinstance(way.command, Install | Upgrade)
    return way.build.names.index(way.command.name)


def never_fires(names: Sequence[str]) -> str:
    return f"{listed(names)} can never fire there." if names else ""


def _hands(count: int) -> str:
    return f"about {plural(count, 'hand')}" if count < 100 else "over 99 hands"


def _if_reordered(preview: "Preview") -> str:
    return f"; {preview.if_reordered} if reordered" if preview.if_reordered else ""


def _risk(preview: "Preview", hands_left: int) -> str:
    return words.percent(min(max(preview.pace.risk(hands_left), 0.001), 0.999))


def _from(new: object, old: object) -> str:
    return "as now" if new == old else f"from {old}"


def _change(old: object, new: object) -> str:
    return f"still {old}" if new == old else f"{old} to {new}"


def _should_take(now: "Preview", hands_left: int) -> str:
    risk = f"Risk of falling: {_risk(now, hands_left)}"
    return f"The quota takes {_hands(now.hands)}{_if_reordered(now)}. {risk}"


def _one_after(night: Night, now: "Preview", then: "Preview") -> list[str]:
    """What is to be weighed against that risk, from the longest wording."""
    if night.hour == HOURS - 1:
        return [""]
    daemon, quota = night.daemon_after, words.short(night.quota_after)
    change = f", from {now.hands_after}" * (then.hands_after != now.hands_after)
    hands = f"{_hands(then.hands_after)}{change}"
    if not daemon:
        return [f"After him, {quota} would take {hands}."]
    coming = f"Then {daemon.title}, for {quota}: {hands}."
    return [f"{coming} {daemon.text}.", coming, f"Then {daemon.name}: {hands}."]


def _better_order(now: "Preview") -> str:
    return f"Quicker: {' | '.join(now.best_order)}." if now.if_reordered else ""


def _if_behind(now: "Preview | None", hands_left: int) -> str:
    if not now or now.hands <= hands_left:
        return ""
    return f"You are behind: it should take more than your {hands_left} hands. Get stronger."


def preview_lines(now: "Preview", night: Night) -> list[str]:
    if night.repository.is_free:
        return [never_fires(now.never_firing)]
    should_take = f"{_should_take(now, night.hands_left)}."
    behind, ahead = _if_behind(now, night.hands_left), _one_after(night, now, now)[0]
    return [never_fires(now.never_firing), should_take, _better_order(now), behind, ahead]


def _time_left(night: Night) -> str:
    return f"{plural(night.hands_left, 'hand')} until {clock(night.due)}"


def after_a_change(night: Night) -> str:
    names = " | ".join(map(words.name_of, night.build.pipeline))
    return f"Your pipeline: {names}. It is {clock(night.minute)}, with {_time_left(night)}."


class ShelfView(NamedTuple):
    run: Run
    wares: Sequence[Ware]
    state: State
    build: Build  # as it would be, while something is being taken
    fits: Mapping[str, "Fit"]  # once they are known
    now: "Preview | None"  # likewise, of what is owned
    then: "Preview | None"  # of `build`
    verdict: BuyingHint | None
    others: Others

    @property
    def _night(self) -> Night:
        return self.run.night

    @property
    def _never_firing(self) -> Sequence[str]:
        return self.then.never_firing if self.then else ()

    @property
    def _hands_then(self) -> int:
        """That would be left."""
        price = self.state.way.minutes if isinstance(self.state, Taking) else 0
        return self._night.hands_left - price // HAND_MINUTES

    def _how_it_fits(self, ware: Ware) -> Note:
        night, fit = self._night, self.fits.get(ware.name)
        if (fit and fit.is_blocked) or (ware.kind == "upgrade" and night.house.first_versions):
            return Note(f"blocked by {night.daemon.name}", "lost", shorter=["blocked"])
        how_often = self._how_often(ware)
        if ware.stage and ware.stage.version > 1 and night.house.first_versions:
            text, *shorter = (
                "; ".join(filter(None, [as_v1, how_often]))
                for as_v1 in (f"v1 under {night.daemon.name}", "v1")
            )
            return Note(text, "quiet", shorter=[*shorter, "as v1"])
        return Note(how_often, "quiet")

    def _how_often(self, ware: Ware) -> str:
        fit = self.fits.get(ware.name)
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
        if self.verdict and ware.minutes and self.verdict.saves.get(ware.name, 0) >= 1:
            detail = self.verdict.on_the_card(ware.name)
        return Item(
            offer, self._price(ware), tag=ware.stage and dashboard.tag_of(ware.stage), detail=detail
        )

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
            return "No more time to spend"
        return f"{words.minutes(repository.may_spend)} to spend"

    def _worth(self) -> list[str]:
        """What the next quota should take, and what the marked choice would make of that."""
        now, then, left = self.now, self.then, self._night.hands_left
        if self._night.repository.is_free or not now:
            return [""]
        risk = _risk(now, left)
        if not (isinstance(self.state, Taking) and then):
            return [_should_take(now, left), f"Quota: {_hands(now.hands)}, {risk} risk"]
        after = _risk(then, self._hands_then)
        hands = f"{_hands(then.hands)}, {_from(then.hands, now.hands)}{_if_reordered(then)}"
        return [
            f"With this: {hands}. Risk of falling: {after}, {_from(after, risk)}",
            f"With this: {hands}. Risk {after}, {_from(after, risk)}",
            f"Hands {_change(now.hands, then.hands)}; risk {_change(risk, after)}",
        ]

    @property
    def _fallen(self) -> str:
        fallen = self.others.graves.get(self._night.hour, [])
        return f"RIP {listed(fallen[:3])}, who fell in this hour." if fallen else ""

    def _aside(self) -> Note:
        """What lies ahead, and who fell here."""
        night, ahead = self._night, [""]
        if not night.hour:
            ahead = ["Each win's $10 will flow through your filters."]
        elif self.now and self.then:
            ahead = _one_after(night, self.now, self.then)
        more = self._fallen or (words.last_daemon(night) if night.hour < HOURS - 2 else "")
        return Note(f"{ahead[0]} {more}".strip(), "quiet", optional=True, shorter=ahead)

    def scene(self, items: Sequence[Item], at: int) -> Choice:
        night, rule = self._night, words.rule_of(self._night.daemon)
        marked = [ware.minutes for ware in self.wares[at : at + 1] if not ware.refusal]
        price = sum(marked) if not isinstance(self.state, Moving) else 0
        (comment, question), worth = self._comment(), self._worth()
        wants = f"{words.short(night.need)} by {clock(night.due)}"
        coming = Note(f"{wants}: {rule}", shorter=[f"{words.short(night.need)}: {rule}", rule])
        aside = self._aside()
        if night.hour and (behind := _if_behind(self.then, self._hands_then)):
            aside, briefly = Note(behind, "lost", optional=True), [coming.text, *coming.shorter]
            coming = Note(f"Behind for {briefly[1]}", "lost", shorter=briefly)
        if night.repository.is_free:
            coming = Note(self._task())
        elif isinstance(self.state, Taking) and self.now and self.then:
            coming = Note(worth[0], shorter=worth[1:])
        board = Dashboard(
            portrait=portrait_of(night.daemon),
            name=night.daemon.title,
            timeline=dashboard.timeline(night, night.minute, self.others, price),
            tags=self._pipe(),
            gauge=dashboard.deck_gauge(self.build.deck, night.build.deck),
            captions=[
                Note(f"wants {words.short(night.need)}", "accent"),
                Note(night.daemon.text, "text"),
            ],
        )
        return Choice(
            header=header(self.run, "The repository", night.minute, "Repository"),
            items=items,
            at=-1 if isinstance(self.state, Moving) else at,
            notes=[
                Note(
                    ". ".join(filter(None, [self._task(), worth[0]])),
                    "accent",
                    shorter=worth,
                ),
                aside,
            ],
            brief_notes=[coming],
            dashboard=board,
            comment=comment,
            question=question,
        )

    def _pipe(self) -> TagRow:
        """With a place that the next daemon blocks for all his hands."""
        night, state, lit = self._night, self.state, -1
        if isinstance(state, Moving):
            lit = state.at
        elif isinstance(state, Taking) and state.ware.kind != "edit":
            lit = _place_of(state.way)
        blocks = "" if night.house.blocks == "in-turn" else night.house.blocks
        stages = Pipeline.of(self.build.pipeline, Changes(blocks=blocks), night.next_moment).stages
        tags = dashboard.tags(stages, lit=lit, never_firing=self._never_firing)
        return TagRow(tags, max(night.slots, len(tags)), dollars(WIN))

    def _comment(self) -> tuple[Note, str]:
        """For the screen, and line mode's question."""
        names, warning = self._night.build.names, never_fires(self._never_firing)
        if isinstance(self.state, Taking):
            note, question = self._of_taking(self.state)
            return Note(warning, "lost") if warning else note, question
        if isinstance(self.state, Moving):
            moved = self._night.build.pipeline[self.state.at]
            how = f"Moving {moved.filter.name}: {moved.text}. 1-{len(names)} picks another."
            note = Note(warning, "lost") if warning else Note(self._order or how, "accent")
            return note, f"{how} Type left, right, or done."
        on_sale = [ware.name for ware in self.wares if not ware.refusal]
        refresh = [] if self._night.repository.why_not_refresh() else [Step.REFRESH]
        question = f"Type {listed([*on_sale, *refresh, f'{Step.LEAVE} to go to work'], 'or')}."
        if self.verdict:
            (line,) = self.verdict.lines()
            return Note(
                line, "accent", shorter=[line.rpartition(" That")[0], line.partition(". ")[0]]
            ), question
        return Note(warning, "lost") if warning else Note(
            self._order, "accent", optional=True
        ), question

    @property
    def _order(self) -> str:
        return _better_order(self.now) if self.now and self._night.hour else ""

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
        if len(ware.ways) == 1:
            return Note(asked := f"Take {self._label(ware)}?", "accent"), asked
        if len(state.way.build.pipeline) == len(build.pipeline):
            old = build.pipeline[state.at]
            swap = f"{ware.name} replaces {words.name_of(old)}"
            note = Note(f"{swap}: {old.text}.", "accent", shorter=[f"{swap}."])
            if not state.is_chosen:
                which = f"Which does {ware.name} replace?"
                note = Note(f"{which} Try each, with 1 to {len(keys)}.", "accent", shorter=[which])
            return note, f"Which does {ware.name} replace? Type {held}; or back."
        how = f"Type 1 to {len(keys)}, done for {state.at + 1}, or back."
        question = f"Where does {ware.name} go? You have {' | '.join(build.names)}. {how}"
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
            lines += [self._fallen]
            lines += [words.last_daemon(night)] * (not night.hour)
            lines += [f"Your deck: {words.deck_text(night.build.deck)}."]
        lines += [f"Your pipeline: {' | '.join(held)}."] * (bool(held) and not shelf.refreshes)
        lines += preview_lines(self.now, night) if self.now else []
        lines += [f"{self._task()}:"]
        for at, ware in enumerate(self.wares, 1):
            price = self._price(ware).replace(" min", " minutes")
            fits = self._how_it_fits(ware).text
            lines.append(
                f"{at}. {self._label(ware)}, {price}: {ware.text}{f'; {fits}' * bool(fits)}."
            )
        return list(filter(None, lines))
