"""The daily's screens: its hands, and the review."""

from datetime import date, timedelta

from termjack.engine.rules import Rules
from termjack.game.scene import Header, Note
from termjack.modes.daily import dates
from termjack.modes.daily.report import Report
from termjack.modes.daily.session import Daily
from termjack.text import daily as words
from termjack.text.differences import old_what_differs
from termjack.text.rulebook import brief_rules
from termjack.text.twist import peek, unseen_briefly
from termjack.tui.draw.table.layout import layout_for
from termjack.tui.draw.table.unseen import shows_counts
from termjack.tui.draw.widgets.keys import Controls, Key
from termjack.tui.draw.widgets.notes import rows_needed
from termjack.tui.screens.old_screen import Screen, Stack
from termjack.tui.screens.pages import TextPage
from termjack.tui.screens.places import ToCalendar, ToDaily
from termjack.tui.screens.set_hands import SetHandsScreen
from termjack.tui.term.frame import Frame

_DAY_BEFORE = Key("Left", "Day before", optional=True)
_GO_ON = Key("Enter", "Go on")


class DailyScreen(SetHandsScreen):
    """The daily's hands, with its running net. The first has the introduction beside it."""

    _last_label = "Review"

    def __init__(self, stack: Stack, daily: Daily) -> None:
        super().__init__(stack, daily)
        self._daily = daily
        self.own_shoe = words.shoe(daily.challenge)
        self._is_arrival = True  # until the first key

    @property
    def _shows_unseen(self) -> bool:
        return self._daily.challenge.is_nearly_dealt and self.profile.settings.display == "cards"

    @property
    def _offers_day_before(self) -> bool:
        return self._is_arrival and not self._daily.challenge.is_twist

    @property
    def _tells_lost_streak(self) -> bool:
        """The twist says this first, since a small screen has no room for it beside the counts."""
        daily = self._daily
        return self._is_arrival and daily.challenge.is_twist and bool(daily.lost_streak)

    def press(self, key: str) -> bool:
        offered, self._is_arrival = self._offers_day_before, False
        if offered and key == "Left" and self._daily.day > date.min:
            self.replace_with(_day_before(self._daily))
        elif key == "Enter" and self._daily.deciding:  # it only puts the arrival's news away
            self.stack.latch()
        else:
            return super().press(key)
        return True

    def _controls(self) -> Controls:
        offered = super()._controls()
        if self._tells_lost_streak:
            return offered._replace(prompt=[_GO_ON])
        if self._offers_day_before:
            return offered._replace(prompt=[*offered.prompt, _DAY_BEFORE])
        return offered

    def _messages(self) -> list[Note]:
        daily, messages = self._daily, self._round.messages()
        if self.busy or self.stack.remark or self._round.has_hint:
            return messages
        messages.append(Note(self._on_arrival(), "accent"))
        if twist := daily.challenge.twist:
            return [*messages, *self._of_the_twist(twist.line)] if daily.deciding else messages
        if daily.is_untouched and not self._on_arrival():
            return self._with_introduction(messages)
        return messages

    def _on_arrival(self) -> str:
        """What the player must hear before anything else, if there is such a thing."""
        daily = self._daily
        if not self._is_arrival:
            return ""
        if daily.challenge.is_twist or daily.found_damage:
            return words.damage(daily)
        is_overdue = daily.ranked and daily.day < dates.today()
        return words.introduction(daily)[-1] if is_overdue else daily.lost_streak

    def _with_introduction(self, messages: list[Note]) -> list[Note]:
        """And as many of the table's odd rules as there is room for."""
        area = layout_for(self.stack.size).messages
        messages = [*messages, Note(" ".join(words.introduction(self._daily)), "accent")]
        rows = max(area.height - rows_needed(self.style, area, messages), 1)
        room = rows * (min(area.width, 76) - 6) + 6
        return [*messages, Note(old_what_differs(self._daily.rules, room=room))]

    def _of_the_twist(self, line: str) -> list[Note]:
        daily, messages = self._daily, [Note(line, "marked")]
        if self._tells_lost_streak:
            return [*messages, Note(daily.lost_streak, "accent")]
        if daily.challenge.is_nearly_dealt:
            if not (self._shows_unseen and shows_counts(layout_for(self.stack.size))):
                messages += map(Note, unseen_briefly(self._view))
            if peeked := peek(self._view):
                messages[0] = messages[0]._replace(optional=True)  # the top bar names the twist
                messages.append(Note(peeked))
        if daily.is_untouched or self._is_arrival:
            score, terms = words.introduction(daily)
            bars = "The bars are the unseen cards." if self._shows_unseen else score
            first = f"{bars} {terms}" if daily.is_untouched else terms
            messages.append(Note(first, "accent", optional=True))
        return messages

    def poll(self) -> None:
        super().poll()
        _report(self, self._daily)  # so that the score is saved though nobody looks

    def finish(self) -> None:
        self.close()
        self.stack.open(DailyPage(self.stack, self._daily))

    def draw(self, frame: Frame) -> None:
        daily, keyframe = self._daily, self._round.keyframe
        nets = daily.nets()
        if not keyframe.told and not daily.view().deciding:
            nets.pop()
        notes = [f"{daily.rules.title}, {rules}" for rules in brief_rules(daily.rules)]
        twist = daily.challenge.twist
        top_bar = Header(
            title=daily.challenge.name.capitalize() if daily.ranked else f"Practice {daily.day}",
            notes=[f"Vegas Strip, but: {twist.name}", twist.name] if twist else notes,
            net=sum(nets),
            figure=f"{daily.number} of {daily.length}",
        )
        self.draw_round(frame, top_bar, self._messages(), nets)


class DailyPage(TextPage):
    """The review, after the day's hands."""

    is_away = True

    def __init__(self, stack: Stack, daily: Daily) -> None:
        super().__init__(stack)
        self._daily, self.tabs = daily, [daily.day.isoformat()]
        self.title = f"The {daily.challenge.name}"
        self.own_shoe = words.shoe(daily.challenge)
        self._report: Report | None = None
        self._offers_twist = self._twist_waits

    @property
    def rules(self) -> Rules:
        return self._daily.rules

    def poll(self) -> None:
        if not self._report and (report := _report(self, self._daily)):
            self._report = report
            self.lay_out()
        if self._offers_twist and not self._twist_waits:  # it has been played since
            self._offers_twist = False
            self.lay_out()

    def lines(self, width: int) -> list[str]:
        if self._report:
            onward = "Press w." if self._offers_twist else ""
            return words.review(self._report, self.profile.name, width, onward)
        return ["Working out your score..."]

    @property
    def _today_waits(self) -> bool:
        return bool(self._report and self._report.today and self._report.today.daily_waits)

    @property
    def _twist_waits(self) -> bool:
        return not self.profile.results(twist=True).is_done(self._daily.day)

    def own_keys(self) -> list[Key]:
        today = [Key("Enter", "Today's")] if self._today_waits else []
        twist = [] if self._daily.challenge.is_twist else [Key("w", "Twist")]
        return [*today, *twist, Key("c", "Calendar"), _DAY_BEFORE]

    def press(self, key: str) -> bool:
        daily = self._daily
        if key == "Left" and daily.day > date.min:
            self.replace_with(_day_before(daily))
        elif key == "Enter" and self._today_waits:
            self.replace_with(ToDaily(twist=daily.challenge.is_twist))
            self.stack.latch()
        elif key == "w" and not daily.challenge.is_twist:
            self.stack.go(ToDaily(daily.day if daily.day < dates.today() else None, twist=True))
        elif key == "c":
            self.stack.go(ToCalendar(daily.challenge.is_twist))
        else:
            return super().press(key)
        return True


def open_daily(stack: Stack, day: date | None, twist: bool) -> Screen:
    daily = stack.game.daily(day, twist)
    return (DailyPage if daily.played_out else DailyScreen)(stack, daily)


def _day_before(daily: Daily) -> ToDaily:
    return ToDaily(daily.day - timedelta(days=1), daily.challenge.is_twist)


def _report(screen: Screen, daily: Daily) -> Report | None:
    if (report := daily.report()) and report.ranked:
        screen.game.last_words[daily.challenge.name] = words.share_line(report)
    return report
