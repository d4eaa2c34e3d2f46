"""The screens that deal a set run of hands with no betting: the daily and the lesson."""

from collections.abc import Sequence
from datetime import date, timedelta

from termjack.engine.money import dollars
from termjack.engine.moves import Move
from termjack.engine.rules import Rules
from termjack.game.commands import Ask
from termjack.game.daily.hands import HANDS
from termjack.game.daily.session import Daily, Report
from termjack.game.lesson.session import PARTS, Lesson
from termjack.game.updates import Update
from termjack.keys import Action
from termjack.text import daily as words
from termjack.text.rulebook import rail_rules
from termjack.tui.draw.bar import Key
from termjack.tui.draw.felt import Scene, draw_table
from termjack.tui.draw.page import BACK
from termjack.tui.draw.rail import Rail
from termjack.tui.draw.talk import Said
from termjack.tui.screens import controls, keymap, routes
from termjack.tui.screens.pages import TextPage
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.screens.showing import DEALING_KEYS, Showing
from termjack.tui.term.frame import Frame

_STRIP = 8


class Series(Screen):
    shows_remark = True
    _has_hints = False
    _last_words = "Done"  # for the key after the last hand

    def __init__(self, stack: Stack, session: Daily | Lesson, opening: list[Update]) -> None:
        super().__init__(stack)
        self._session, self._showing = session, Showing(stack, session.view())
        self._show(opening)

    @property
    def rules(self) -> Rules:
        return self._session.rules

    @property
    def busy(self) -> bool:
        return self._showing.busy

    @property
    def deadline(self) -> float | None:
        return self._showing.deadline

    def tick(self) -> None:
        self._showing.tick()

    def skip(self) -> None:
        self._showing.skip()

    def only_skips(self, key: str) -> bool:
        return self._showing.only_skips(key)

    def press(self, key: str) -> bool:
        view = self._showing.view
        action = keymap.action_for(key, "insurance" if view.phase == "insurance" else "play")
        if key in ("Tab", "Esc"):
            self.close()
        elif action is Action.VIEW:
            self._showing.switch_display()
        elif view.deciding and isinstance(action, Move):
            self._show(self._session.do(action))
        elif view.deciding or key not in DEALING_KEYS:
            return False
        elif self._session.played_out:
            self.close()
            self.finish()
            self.stack.latch()
        else:
            self._show(self._session.do(Ask.NEXT))
            self.stack.latch()
        return True

    def finish(self) -> None:
        """The last result has been seen."""

    def _show(self, updates: list[Update]) -> None:
        for update in updates:
            self._showing.update(update)

    def draw_round(
        self, frame: Frame, rail: Rail, said: Sequence[Said], results: Sequence[int]
    ) -> None:
        still = self._showing.still
        label = self._last_words if self._session.played_out else "Next hand"
        offered = controls.playing(still.view, hints=self._has_hints)
        if still.told and not still.view.deciding:
            offered = controls.onward(still.view, label)
        scene = Scene(
            still=still,
            rail=rail,
            controls=offered._replace(extras=[BACK, *offered.extras[1:]]),
            said=said,
            as_text=self.sitting.settings.display == "text",
            has_shoe=False,
            results=results[-_STRIP:],
        )
        draw_table(frame, self.style, scene)


class LessonScreen(Series):
    def __init__(self, stack: Stack) -> None:
        self._lesson = Lesson()
        super().__init__(stack, self._lesson, self._lesson.do(Ask.NEXT))

    def draw(self, frame: Frame) -> None:
        showing, lesson = self._showing, self._lesson
        said = showing.said()
        if not showing.busy:
            said.append(Said(lesson.teaching, optional=bool(self.stack.remark)))
        rail = Rail(
            f"Lesson {lesson.number} of {len(PARTS)}", figure=dollars(showing.still.view.bankroll)
        )
        self.draw_round(frame, rail, said, results=())


class DailyScreen(Series):
    _last_words = "Review"

    def __init__(self, stack: Stack, daily: Daily) -> None:
        resuming = daily.begun and daily.view().deciding
        super().__init__(stack, daily, [] if resuming else daily.do(Ask.NEXT))
        self._daily, self._has_hints = daily, not daily.ranked

    def press(self, key: str) -> bool:
        match keymap.action_for(key, "play"):
            case Action.HINT if self._showing.view.deciding:
                self._show(self._daily.do(Ask.HINT))
            case Action.CHART:
                self._daily.check_help_allowed()
                routes.chart(self.stack, self._showing.view)
            case _:
                return super().press(key)
        return True

    def poll(self) -> None:
        self._show(self._daily.news())
        if report := self._daily.report():  # so that the score is saved though nobody looks
            self.sitting.leave_with(words.share_line(report))

    def finish(self) -> None:
        self.stack.open(DailyPage(self.stack, self._daily))

    def draw(self, frame: Frame) -> None:
        daily, still = self._daily, self._showing.still
        nets = daily.nets()
        if not still.told and not daily.view().deciding:
            nets.pop()
        rail = Rail(
            title="Daily" if daily.ranked else "Practice",
            notes=[f"{daily.rules.title}, {rules}" for rules in rail_rules(daily.rules)],
            net=sum(nets),
            figure=f"{daily.number} of {HANDS}",
        )
        self.draw_round(frame, rail, self._showing.said(), nets)


class DailyPage(TextPage):
    """The day's rules before its hands, and the review after them."""

    title = "The daily"

    def __init__(self, stack: Stack, daily: Daily) -> None:
        super().__init__(stack)
        self._daily, self.tabs = daily, [daily.day.isoformat()]
        self._report: Report | None = None

    @property
    def rules(self) -> Rules:
        return self._daily.rules

    def poll(self) -> None:
        if not self._report and (report := self._daily.report()):
            self._report = report
            self.sitting.leave_with(words.share_line(report))
            self.lay_out()

    def lines(self, width: int) -> list[str]:
        if self._report:
            return words.review(self._report, self.sitting.profile_name, width)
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
        return [Key("Enter", "Go on" if self._daily.begun else "Deal"), earlier]

    def press(self, key: str) -> bool:
        daily = self._daily
        if key == "p" and daily.day > date.min:
            self.close()
            self.stack.open(
                DailyPage(self.stack, Daily(self.sitting, daily.day - timedelta(days=1)))
            )
        elif key == "Enter" and self._today_waits:
            self.close()
            self.stack.open(DailyPage(self.stack, Daily(self.sitting)))
            self.stack.latch()
        elif key in ("Enter", "F5") and not daily.played_out:
            self.close()
            self.stack.open(DailyScreen(self.stack, daily))
            self.stack.latch()
        else:
            return super().press(key)
        return True
