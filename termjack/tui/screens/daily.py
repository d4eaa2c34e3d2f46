"""The daily's screens: its hands, and the page before and after them."""

from datetime import date, timedelta

from termjack.engine.rules import Rules
from termjack.game.daily.hands import HANDS
from termjack.game.daily.session import Daily, Report
from termjack.text import daily as words
from termjack.text.rulebook import brief_rules
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.top_bar import TopBar
from termjack.tui.screens.pages import TextPage
from termjack.tui.screens.places import ToDaily
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.screens.set_hands import SetHandsScreen
from termjack.tui.term.frame import Frame


class DailyScreen(SetHandsScreen):
    """The daily's hands, with its running net."""

    _last_label = "Review"

    def __init__(self, stack: Stack, daily: Daily) -> None:
        super().__init__(stack, daily)
        self._daily = daily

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
        top_bar = TopBar(
            title="Daily" if daily.ranked else "Practice",
            notes=[f"{daily.rules.title}, {rules}" for rules in brief_rules(daily.rules)],
            net=sum(nets),
            figure=f"{daily.number} of {HANDS}",
        )
        self.draw_round(frame, top_bar, self._round.messages(), nets)


class DailyPage(TextPage):
    """The day's rules before its hands, and the review after them."""

    title, is_away = "The daily", True

    def __init__(self, stack: Stack, daily: Daily) -> None:
        super().__init__(stack)
        self._daily, self.tabs = daily, [daily.day.isoformat()]
        self._report: Report | None = None

    @property
    def rules(self) -> Rules:
        return self._daily.rules

    def poll(self) -> None:
        if not self._report and (report := _report(self, self._daily)):
            self._report = report
            self.lay_out()

    def lines(self, width: int) -> list[str]:
        if self._report:
            return words.review(self._report, self.profile.name, width)
        if self._daily.played_out:
            return ["Working out your score..."]
        return words.introduction(self._daily, width)

    @property
    def _today_waits(self) -> bool:
        return bool(self._report and self._report.today and self._report.today.daily_waits)

    def own_keys(self) -> list[Key]:
        earlier = Key("p", "Day before")
        if self._daily.played_out:
            return [Key("Enter", "Today's"), earlier] if self._today_waits else [earlier]
        return [Key("Enter", "Go on" if self._daily.number else "Deal"), earlier]

    def press(self, key: str) -> bool:
        daily = self._daily
        if key == "p" and daily.day > date.min:
            self.replace_with(ToDaily(daily.day - timedelta(days=1)))
        elif key == "Enter" and self._today_waits:
            self.replace_with(ToDaily())
            self.stack.latch()
        elif key in ("Enter", "F5") and not daily.played_out:
            self.close()
            self.stack.open(DailyScreen(self.stack, daily))
            self.stack.latch()
        else:
            return super().press(key)
        return True


def open_daily(stack: Stack, day: date | None) -> Screen:
    return DailyPage(stack, stack.game.daily(day))


def _report(screen: Screen, daily: Daily) -> Report | None:
    if report := daily.report():
        screen.game.line_to_share = words.share_line(report) or screen.game.line_to_share
    return report
