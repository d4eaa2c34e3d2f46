"""Line mode's loop: a prompt, a typed line, and the updates that follow from it."""

import re
from collections.abc import Callable

from termjack.coach.judgement import Hinted, Mistake
from termjack.engine.money import dollars
from termjack.engine.moves import MOVE_WORDS, Move, parse_move
from termjack.engine.rules import OWN, SHARED
from termjack.engine.steps import Moved
from termjack.errors import Refusal, quote
from termjack.game.commands import Command, Count
from termjack.game.company import REMARKS
from termjack.game.old_session import Session
from termjack.game.old_updates import Elsewhere, OwnUpdate, TableStatus, Update
from termjack.game.scene import Note
from termjack.game.table import Ask, Say
from termjack.game.updates import Seated, Signal
from termjack.keys import Action
from termjack.line.console import Quit
from termjack.line.menu import Menu
from termjack.line.old_console import HINT_SECONDS, Console, meaning
from termjack.modes.match.progress import tour_offer
from termjack.modes.shared.players import who
from termjack.modes.solo.table_list import on_offer
from termjack.text import advice, narration, news, rulebook, shared, spoken
from termjack.text.help import LESSON_OFFER

_REMARK_SECONDS = 5  # that a prompt will wait for the coach


class LineTable:
    """The conversation at one table."""

    def __init__(self, console: Console, session: Session) -> None:
        self._console, self._say = console, console.say
        self._game, self._session = console.game, session
        self._count_asked = False
        self._menu = Menu(console, session)
        # Each takes the rest of the line.
        self._words: dict[str, Callable[[str], None]] = {
            **self._menu.words,
            "join": lambda _: self._game.join(),
            "shared": lambda _: self._words["join"](""),
            "who": self._who,
            "": self._skip_count,
            Action.DEAL: lambda amount: self._do(parse_move(f"bet {amount}")),
            Action.AGAIN: lambda _: self._do(Ask.AGAIN),
            Action.ALL_IN: lambda _: self._do(Ask.ALL_IN),
            Action.HINT: lambda _: self._do(Ask.HINT, patience=HINT_SECONDS),
            Action.OOPS: self._oops,
            Action.TABLES: self._tables,
            "table": self._tables,
        }

    def _goes_on(self) -> bool:
        """Not once the player has gone to another table."""
        return self._session is self._game.table

    def converse(self, **more_words: Callable[[str], None]) -> None:
        self._words = more_words | self._words
        while self._goes_on():
            self._tell_news()
            if not self._goes_on():
                return
            try:
                line = self._console.ask_among_news(
                    self._prompt(), lambda: self._tell_news() or True, self._patience
                )
                if line is not None:
                    self._obey(line)
            except Refusal as refusal:
                self._say(narration.sentence(refusal))

    def _patience(self) -> float | None:
        return self._session.timeout()

    def _tell_news(self) -> None:
        self._show(self._session.news())

    @property
    def _count_waits(self) -> bool:
        return self._count_asked and self._game.profile.settings.count_check

    def _skip_count(self, _: str) -> None:
        self._count_asked = False

    def _prompt(self) -> str:
        view, last = self._session.view(), self._session.offers()[Ask.AGAIN].cents
        if self._count_waits:
            return f"{narration.COUNT_ASKED} Type it, or nothing to skip."
        if view.broke:
            return f"{narration.BROKE}: type rebuy."
        if view.under_minimum:
            return narration.under_minimum(view, "Type tables")
        count = f"{narration.count_line(view)}. " if self._game.profile.settings.count else ""
        if view.deciding:
            return count + narration.typed_question(view)
        again = f", or again for {dollars(last)}" if last else ""
        bet = rulebook.place_your_bet(view.rules, "Type")
        return f"{count}Bankroll {dollars(view.bankroll)}. {bet}{again}."

    def _obey(self, line: str) -> None:
        if self._count_waits and re.match(r"[-−+.\d]", line):
            self._do(Count(line.replace("−", "-")))
            return
        rules = self._session.view().rules
        word, _, rest = line.partition(" ")
        if meaning(line, rules) != line:  # a phrase, such as "all in"
            word, rest = line, ""
        usual = meaning(word, rules)
        if word in ("y", "yes") and self._session.view().phase == "surrender":
            usual = Move.SURRENDER
        if usual in MOVE_WORDS:
            self._do(parse_move(f"{usual} {rest}"))
        elif re.match(r"[-+$.\d]", line):
            self._do(parse_move(f"bet {line}"))
        elif usual in self._words:
            self._words[usual](rest)
        else:
            raise Refusal(f"{quote(word)} is not a word here; type help for the list")

    def _do(self, command: Command, patience: float = _REMARK_SECONDS) -> None:
        updates = self._session.do(command)
        self._count_asked = False  # playing on passes the question by
        self._show(updates)
        self._session.await_coach(patience)

    def _show(self, updates: list[Update]) -> None:
        self._console.confirm_saved()
        for update in updates:
            self._show_one(update)

    def _show_one(self, update: Update) -> None:
        match update:
            case Seated():
                self._welcome(update)
            case Moved():
                self._say(*spoken.move(update))
            case Hinted():
                self._say(*advice.hint(update))
            case Mistake():
                self._say(*advice.remark(update))
            case Signal.COUNT_ASKED:
                self._count_asked = True
            case Note(typed=str(typed)):
                self._say(*filter(None, [typed]))
            case Signal.FIRST_START:
                self._say(f"{LESSON_OFFER} Type lesson to learn it in two minutes.")
            case Signal.TOUR_OFFERED:
                self._say(tour_offer(self._game.profile.player.tour).typed)
            case Signal.LEAVING:
                raise Quit
            case Elsewhere(names) if names:
                self._say(shared.invitation(names, how="type join"))
            case Signal.THINKING | TableStatus() | Elsewhere() | OwnUpdate():
                pass
            case _:
                self._say(news.note(update))

    def _welcome(self, seated: Seated) -> None:
        rules = seated.view.rules
        mark = " Practice game: nothing is saved." if self._game.profile.practice else ""
        self._say(f"{rules.title}. {rulebook.main_rules(rules)[0]}.{mark} Type help for the words.")
        if seated.resumed:
            self._say("Welcome back.", *spoken.table(seated.view))

    def _remark(self, choice: str) -> None:
        numbered = {str(number): remark for number, remark in enumerate(REMARKS, 1)}
        remarks = numbered | {remark.lower(): remark for remark in REMARKS}
        if choice not in remarks:
            offer = ", ".join(f"{number} {remark}" for number, remark in numbered.items())
            raise Refusal(f"Type say and one of these: {offer}")
        self._do(Say(remarks[choice]))
        self._say(f'You say "{remarks[choice]}".')

    def _who(self, _: str = "") -> None:
        from termjack.modes.friends.callboard import in_the_match  # only this pays for the import

        self._say(*shared.roll(who(), in_the_match()))

    def _oops(self, _: str) -> None:
        self._say("There is no stake to take back: a typed bet deals at once.")

    def _tables(self, choice: str) -> None:
        offered, faults = on_offer(self._game.profile.save)
        tables = {rules.name.lower(): rules for rules in offered}
        by_title = {rules.title.lower(): rules for rules in reversed(offered)}
        if not choice:
            for name, rules in tables.items():
                self._say(f"{name}: {rules.title}. {rulebook.about(rules)}".rstrip())
            self._say(*map(narration.bad_table, faults.values()))
            self._say("Type table and a name to sit at one, or join for the shared table.")
        elif choice == SHARED:
            self._words["join"]("")
        elif chosen := tables.get(choice) or tables.get(OWN + choice) or by_title.get(choice):
            self._game.sit_alone(chosen)
            self._count_asked = False
        elif fault := {name.lower(): fault for name, fault in faults.items()}.get(f"{choice}.toml"):
            self._say(narration.bad_table(fault))
        else:
            raise Refusal(f"There is no table {quote(choice)}; choose {', '.join(tables)}")
