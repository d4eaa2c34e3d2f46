"""The table in line mode."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from termjack.coach.chart import sizes
from termjack.engine.cards import HIDDEN
from termjack.engine.money import DOLLAR, dollars
from termjack.engine.round import MOVES, Event, View
from termjack.errors import Refusal, quote
from termjack.game.choices import DRILLS, PACE, PACES, Lesson
from termjack.game.drills import Marks
from termjack.game.game import Game
from termjack.line.console import WIDTH, Console, Quit, action_of, spoken
from termjack.line.drills import drill
from termjack.words import advice, narration, reports, rulebook
from termjack.words.boss import build_log
from termjack.words.charts import chart_lines
from termjack.words.keys import BINDINGS, label, on_offer
from termjack.words.text import fold
from termjack.words.typed import parse_move

WORDS = {
    "look": "say the table again",
    "rules": "this table's rules and house edge",
    "tables": "list the tables; table NAME sits at one",
    "chart": "what the chart says for this hand; chart all gives the whole of it",
    "coach": "turn remarks on poor moves on or off",
    "count": "turn the Hi-Lo count on or off",
    "stats": "statistics; stats NAME for one table",
    "history": "the last 10 rounds; history 30 for more",
    "scores": "the players' ranking",
    "drill": f"practise; add {', '.join(DRILLS[1:])}; count takes {', '.join(PACES)}",
}


def run(game: Game, lesson: Lesson | None, unicode: bool, idle: float | None) -> None:
    """Play, or drill, until the player quits or the input ends."""
    console = Console(game, unicode, idle)
    with suppress(Quit, KeyboardInterrupt):
        if lesson:
            console.confirm_saved()
            drill(console, lesson)
        else:
            LineTable(console).run()
    with suppress(KeyboardInterrupt):
        game.await_coach(30)


class LineTable:
    def __init__(self, console: Console) -> None:
        self._console, self._game, self._say = console, console.game, console.say

    def run(self) -> None:
        game = self._game
        if game.player.presence == "new":
            game.sit(game.rules)
        self._console.confirm_saved()
        self._say(*game.notices)
        self._welcome()
        if game.resumed:
            self._say("Welcome back.")
            self._look()
        while True:
            game.collect()
            self._say(*map(advice.remark, game.mistakes))
            game.mistakes.clear()
            self._console.confirm_saved()
            try:
                self._obey(self._console.ask(self._prompt()))
            except Refusal as refusal:
                self._say(narration.sentence(refusal))

    def _welcome(self) -> None:
        rules, mark = self._game.rules, " Practice game: nothing is saved." * self._game.practice
        self._say(f"{rules.title}. {rulebook.main_rules(rules)[0]}.{mark} Type help for the words.")

    def _prompt(self) -> str:
        game, view = self._game, self._game.view()
        count = f"{narration.count_line(view)}. " if game.settings.count else ""
        if view.phase != "bet":
            return count + narration.question(view) + " Type yes or no." * (view.phase != "play")
        if "rebuy" in view.legal:
            return f"{narration.BROKE}: type rebuy."
        last = game.player.last_stake_cents
        again = f", or again for {dollars(last)}" if last else ""
        return f"{count}Bankroll {dollars(view.bankroll)}. Type your bet{again}."

    def _obey(self, line: str) -> None:
        game = self._game
        phrase = action_of(line, game.rules) != line  # such as "all in"
        word, _, rest = (line, "", "") if phrase else line.partition(" ")
        action = action_of(word, game.rules)
        commands: dict[str, Callable[[], object]] = {
            "": lambda: None,
            "again": lambda: self._tell(game.again()),
            "deal": lambda: self._move(f"bet {rest}"),
            "all": lambda: self._move(f"bet {max(game.view().most_stake // DOLLAR, 1)}"),
            "oops": lambda: self._say("There is no stake to take back: a typed bet deals at once."),
            "hint": self._hint,
            "help": self._help,
            "menu": self._help,
            "boss": lambda: (self._say(*build_log(60)), self._console.ask("")),
            "view": self._look,
            "look": self._look,
            "rules": self._rules,
            "table": lambda: self._tables(rest),
            "tables": lambda: self._tables(rest),
            "chart": lambda: self._chart(rest),
            "coach": lambda: self._switch("coach", rest),
            "count": lambda: self._switch("count", rest),
            "stats": lambda: self._stats(rest),
            "history": lambda: self._history(rest),
            "scores": lambda: self._say(
                *reports.scoreboard(game.scores(), WIDTH, game.profile_name)
            ),
            "drill": lambda: self._drill(*rest.split()[:2]),
        }
        if action in MOVES:
            self._move(f"{action} {rest}")
        elif re.match(r"[-+$.\d]", line):
            self._move(f"bet {line}")
        elif action in commands:
            commands[action]()
        else:
            raise Refusal(f"{quote(word)} is not a word here; type help for the list")

    def _move(self, line: str) -> None:
        move, stake = parse_move(line)
        view = self._game.view()
        if (move, stake, view.phase) == ("bet", 0, "bet") and view.rules.zero_bet_leaves:
            raise Quit
        self._tell(self._game.play(move, stake))

    def _tell(self, events: list[Event]) -> None:
        self._console.confirm_saved()
        view = self._game.view()
        dealing = any(event.card == HIDDEN for event in events)
        drew = {event.hand for event in events if event.kind == "deal"}
        for event in events:
            if event.kind == "reveal":
                self._say(*(_hand(view, n) for n in range(len(view.hands)) if n in drew))
            if text := _sentence(view, event, dealing):
                self._say(text)
            dealing = dealing and event.card != HIDDEN
        if view.phase != "bet":
            self._say(*(_hand(view, n) for n in range(view.active) if n in drew))
            self._say(_hand(view, view.active))
        elif any(event.kind == "settle" for event in events) and (view.split or view.insurance):
            self._say(narration.round_result(view))
        if any(event.kind == "deal" for event in events) and (rule := narration.house_rule(view)):
            self._say(rule)
        self._game.await_coach(5, luck=False)

    def _look(self) -> None:
        view = self._game.view()
        if view.hands:
            shown = [card for card in view.dealer if card != HIDDEN]
            self._say(f"Dealer has {spoken(shown)}: {narration.dealer_total(view)}.")
        for index, hand in enumerate(view.hands):
            ending = narration.result(view, hand) if hand.outcome else ""
            self._say(f"{_hand(view, index)} Stake {dollars(hand.stake_cents)}. {ending}".rstrip())
        self._say(f"Bankroll {dollars(view.bankroll)}. The shoe is {view.shoe_used:.0%} dealt.")

    def _hint(self) -> None:
        view = self._game.view()
        if view.phase == "bet":
            raise Refusal("Place a bet first")
        odds, chart_move = self._game.adviser.hint(view)
        lines = advice.hint(view, odds.result(), chart_move.result())
        self._say(*(line.replace("\xa0", " ") for line in lines))

    def _help(self) -> None:
        rules = self._game.rules
        keys = [
            f"{twin}\xa0or\xa0{label(rules, action).lower()}"
            for action, _, twin, _, _ in BINDINGS
            if len(twin) == 1 and on_offer(rules, action) and action not in ("oops", "view")
        ]
        self._say("To bet, type an amount such as 25, or bet 25, or again.")
        self._say(*fold(f"Also: {', '.join(keys)}.", WIDTH))
        self._say(*(f"{word}: {meaning}." for word, meaning in WORDS.items()))

    def _rules(self) -> None:
        rules = self._game.rules
        self._say(*fold(rules.about, WIDTH), *rulebook.rulebook(rules, WIDTH))
        self._say(rulebook.edge_sentence(self._console.chart(rules).house_edge))

    def _tables(self, name: str) -> None:
        tables = {rules.name.lower(): rules for rules in self._game.tables()}
        if not name:
            for name, rules in tables.items():
                self._say(f"{name}: {rules.title}. {rules.about}".rstrip())
            self._say("Type table and a name to sit at one.")
        elif name in tables:
            self._game.sit(tables[name])
            self._console.confirm_saved()
            self._welcome()
        else:
            raise Refusal(f"There is no table {quote(name)}; choose {', '.join(tables)}")

    def _chart(self, whole: str) -> None:
        view = self._game.view()
        chart = self._console.chart(view.rules)
        if whole or view.phase != "play":
            marks = Marks(self._game, chart)
            for size in sizes(view.rules):
                self._say(*chart_lines(chart, size, WIDTH, marks))
        if view.phase == "play":
            move = chart.move(view.hand.cards, view.dealer[0], view.legal)
            self._say(f"The chart says {view.rules.word(move)} on {advice.spot(view)}.")

    def _switch(self, setting: str, wish: str) -> None:
        if wish not in ("", "on", "off"):
            raise Refusal(f"Type {setting} on, or {setting} off")
        on = wish == "on" if wish else not getattr(self._game.settings, setting)
        setattr(self._game.settings, setting, on)
        self._game.save()
        self._say(f"The {setting} is {'on' if on else 'off'}.")

    def _stats(self, name: str) -> None:
        tables = {table.lower(): table for table in self._game.player.career.tables}
        if name and name not in tables:
            raise Refusal(f"You have not played at {quote(name)}; type stats for all tables")
        self._game.await_coach(1)
        self._game.collect()
        self._say(*reports.statistics(reports.periods(self._game), tables.get(name), WIDTH))

    def _history(self, count: str) -> None:
        if not re.fullmatch("[0-9]{0,9}", count):
            raise Refusal("Type history and a number of rounds, such as history 30")
        entries = list(islice(self._game.recent(), int(count or 10)))
        lines = [line for entry in entries[::-1] for line in reports.entry_lines(entry, WIDTH)]
        self._say(*lines or [reports.NO_ROUNDS])

    def _drill(self, kind: str = DRILLS[0], pace: str = PACE) -> None:
        if kind not in DRILLS or pace not in PACES:
            raise Refusal(f"To {WORDS['drill']}")
        drill(self._console, Lesson(self._game.rules, kind, PACES[pace]))
        self._look()


def _hand(view: View, index: int) -> str:
    hand, who = view.hands[index], f"Hand {index + 1} has" if view.split else "You have"
    return f"{who} {spoken(hand.cards)}: {narration.hand_total(view, hand)}."


def _sentence(view: View, event: Event, dealing: bool) -> str:
    """An event in words. The player's opening cards are left for the summary of the hand."""
    kind, hand, card, cents, _ = event
    who = f"Hand {hand + 1}" if view.split and hand is not None else ""
    if kind == "deal" and card and card != HIDDEN:
        if hand is None:
            return f"Dealer {'shows' if dealing else 'draws'} {spoken([card])}."
        return "" if dealing else f"{who + ' draws' if who else 'You draw'} {spoken([card])}."
    if kind == "reveal" and card:
        return f"Dealer turns over {spoken([card])}."
    if kind == "settle" and hand is not None:
        return f"{who + ': ' if who else ''}{narration.result(view, view.hands[hand])}"
    amount = dollars(cents or 0)
    return {
        "peek": "Dealer peeks." + " No blackjack." * (narration.dealer_total(view) != "blackjack"),
        "shuffle": narration.SHUFFLED,
        "double": f"You double, for another {amount}.",
        "split": f"You split, for another {amount}.",
        "insure": f"You insure for {amount}.",
        "insurance": narration.insurance_result(cents or 0),
        "rebuy": narration.REBOUGHT,
    }.get(kind, "")
