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
from termjack.text.rulebook import brief_rules
from termjack.tui.draw.table.scene import Scene, draw_table
from termjack.tui.draw.widgets.keys import Key
from termjack.tui.draw.widgets.messages import Message
from termjack.tui.draw.widgets.page import BACK
from termjack.tui.draw.widgets.top_bar import TopBar
from termjack.tui.screens import controls, keymap, routes
from termjack.tui.screens.pages import TextPage
from termjack.tui.screens.round_state import DEALING_KEYS, RoundState
from termjack.tui.screens.screen import Screen, Stack
from termjack.tui.term.frame import Frame

_STRIP = 8


class Series(Screen):
    shows_remark = True
    _has_hints = False
    _last_words = "Done"  # for the key after the last hand

    def __init__(self, stack: Stack, session: Daily | Lesson, opening: list[Update]) -> None:
        super().__init__(stack)
        self._session, self._round = session, RoundState(stack, session.view())
        self._show(opening)

    @property
    def rules(self) -> Rules:
        return self._session.rules

    @property
    def busy(self) -> bool:
        return self._round.busy

    @property
    def deadline(self) -> float | None:
        return self._round.deadline

    def tick(self) -> None:
        self._round.tick()

    def skip(self) -> None:
        self._round.skip()

    def only_skips(self, key: str) -> bool:
        return self._round.only_skips(key)

    def press(self, key: str) -> bool:
        view = self._round.view
        action = keymap.action_for(key, "insurance" if view.phase == "insurance" else "play")
        if key in ("Tab", "Esc"):
            self.close()
        elif action is Action.VIEW:
            self._round.switch_display()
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
            self._round.update(update)

    def draw_round(
        self, frame: Frame, top_bar: TopBar, messages: Sequence[Message], results: Sequence[int]
    ) -> None:
        keyframe = self._round.keyframe
        label = self._last_words if self._session.played_out else "Next hand"
        offered = controls.playing(keyframe.view, hints=self._has_hints)
        if keyframe.told and not keyframe.view.deciding:
            offered = controls.onward(keyframe.view, label)
        scene = Scene(
            keyframe=keyframe,
            top_bar=top_bar,
            controls=offered._replace(extras=[BACK, *offered.extras[1:]]),
            messages=messages,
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
        round_state, lesson = self._round, self._lesson
        messages = round_state.messages()
        if not round_state.busy:
            messages.append(Message(lesson.teaching, optional=bool(self.stack.remark)))
        top_bar = TopBar(
            f"Lesson {lesson.number} of {len(PARTS)}",
            figure=dollars(round_state.keyframe.view.bankroll),
        )
        self.draw_round(frame, top_bar, messages, results=())


class DailyScreen(Series):
    _last_words = "Review"

    def __init__(self, stack: Stack, daily: Daily) -> None:
        resuming = daily.begun and daily.view().deciding
        super().__init__(stack, daily, [] if resuming else daily.do(Ask.NEXT))
        self._daily, self._has_hints = daily, not daily.ranked

    def press(self, key: str) -> bool:
        match keymap.action_for(key, "play"):
            case Action.HINT if self._round.view.deciding:
                self._show(self._daily.do(Ask.HINT))
            case Action.CHART:
                self._daily.check_help_allowed()
                routes.chart(self.stack, self._round.view)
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
