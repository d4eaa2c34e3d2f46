"""A table's rules in words, made from the rules themselves."""

from dataclasses import replace

from termjack.engine.money import dollars
from termjack.engine.rules import INSURANCE_PAYS, OWN, SHARED, Rules, ratio, span
from termjack.store.tables.loading import BUILT_IN, load_table
from termjack.text.layout import NUMBERS, labelled, plural


def main_rules(rules: Rules) -> list[str]:
    """The headline, in three lengths from the longest."""
    pays, hits = ratio(rules.blackjack_pays), rules.dealer_hits_soft_17
    dealer, decks = "hits soft 17" if hits else "stands on 17", plural(rules.decks, "deck")
    ties = rules.ties == "dealer"
    in_full = f"{dealer} and wins ties" if ties else dealer
    return [
        f"Blackjack pays {pays}, dealer {in_full}, {decks}",
        f"Blackjack {pays}, dealer {'wins ties' if ties else dealer}, {decks}",
        f"BJ {pays}, {'ties lose' if ties else 'H17' if hits else 'S17'}, {decks}",
    ]


def brief_rules(rules: Rules) -> list[str]:
    """Likewise, without the odds that are printed on the felt."""
    decks, hits = plural(rules.decks, "deck"), rules.dealer_hits_soft_17
    if stakes := limits(rules):
        unlimited = replace(rules, min_bet=None, max_bet=None)
        return [*(f"{stakes}, {text}" for text in brief_rules(unlimited)), stakes]
    if rules.ties == "dealer":
        return [f"{decks}, dealer wins ties", f"{decks}, ties lose", decks]
    dealer = "dealer hits soft 17" if hits else "dealer stands on 17"
    return [f"{decks}, {dealer}", f"{decks}, {'H17' if hits else 'S17'}", decks]


def limits(rules: Rules) -> str:
    if rules.max_bet:
        return f"{dollars(rules.least_stake)} to {dollars(rules.most_stake)}"
    return f"from {dollars(rules.least_stake)}" if rules.min_bet else ""


def about(rules: Rules) -> str:
    """For a person. The table's own text is in its JSON and in saves, so it is mended here."""
    text = rules.about
    if rules.true_blackjack_pays:
        usual, true = ratio(rules.blackjack_pays), ratio(rules.true_blackjack_pays)
        plain = f"Blackjack pays {usual}, or {true} for A♠ with a black jack."
        text = text.replace(f"A true blackjack pays {true}.", plain)
    return f"{text} Stakes are {limits(rules)}.".lstrip() if limits(rules) else text


def place_your_bet(rules: Rules, verb: str = "Place") -> str:
    return f"{verb} your bet, {limits(rules)}" if limits(rules) else f"{verb} your bet"


def lettering(rules: Rules) -> list[str]:
    """What is printed on the felt."""
    odds = [
        ("blackjack", rules.blackjack_pays),
        ("true blackjack", rules.true_blackjack_pays),
        (f"{NUMBERS[rules.charlie_cards]}-card Charlie", rules.charlie_pays),
    ]
    lines = [f"{name} pays {ratio(pays)}" for name, pays in odds if pays]
    if stakes := limits(rules):
        lines.insert(0, f"stakes {stakes}")
    if rules.offers_insurance("AS", None):
        lines.append(f"insurance pays {INSURANCE_PAYS}:1")
    return [line.upper().replace(":", " TO ") for line in lines]


def futility(rules: Rules) -> str:
    """A warning for a card counter, where the table calls for one."""
    warning = "Counting is futile here: with a shuffle after every round, it gains next to nothing."
    return warning if rules.cut <= 4 else ""  # no round takes fewer cards


def edge_sentence(edge: float) -> str:
    favour = ", so this table favours the player" if edge < 0 else ""
    return f"House edge {edge:.3f}% with best play{favour}."


def rulebook(rules: Rules, width: int, shoe: str = "") -> list[str]:
    """`shoe` is for hands that do not come from the table's own."""
    topics = [
        ("Shoe", shoe or _shoe(rules)),
        ("Dealer", _dealer(rules)),
        ("Blackjack", _blackjack(rules)),
        ("Hands", _hands(rules)),
        ("Double", _double(rules)),
        ("Split", _split(rules)),
        ("Insurance", _insurance(rules)),
    ]
    if stakes := limits(rules):
        topics.append(("Stakes", f"{stakes.capitalize()}. A double or a split may go past that."))
    return labelled(topics, width)


def _shoe(rules: Rules) -> str:
    if rules.reshuffle == "always":
        when = "after every round"
    elif rules.reshuffle == "ten-misses":
        when = f"at any draw once {rules.cut} cards are out, even in mid-hand"
    else:
        when = f"once {rules.cut} cards are dealt"
    asked = ", or when you ask" if rules.shuffle_on_request else ""
    return f"{plural(rules.decks, 'deck')}, shuffled {when}{asked}."


def _dealer(rules: Rules) -> str:
    text = "Hits soft 17" if rules.dealer_hits_soft_17 else "Stands on every 17"
    if not rules.dealer_blackjack:
        return f"{text}. Has no blackjack: it is a plain 21."
    if rules.peek == "ace-and-ten":
        return f"{text}. Peeks under an ace or a ten-value."
    peek = "Peeks under a ten-value only" if rules.peek == "ten" else "Never peeks"
    takes = "only the opening stake" if rules.original_bets_only else "doubled and split stakes too"
    return f"{text}. {peek}; a late blackjack takes {takes}."


def _blackjack(rules: Rules) -> str:
    ten = "a J, Q or K, but not a 10," if rules.blackjack_with == "face" else "a ten-value"
    text = f"An ace with {ten} pays {ratio(rules.blackjack_pays)}."
    if rules.true_blackjack_pays:
        odds = ratio(rules.true_blackjack_pays)
        text += f" A♠ with J♠ or J♣ is a true blackjack, and always pays {odds}."
    return text


def _hands(rules: Rules) -> str:
    tie = f"A tie is a {rules.word('push').lower()}."
    parts = ["Beat the dealer without passing 21 to win 1:1."]
    parts.append(tie if rules.ties == "push" else "The dealer wins ties.")
    if rules.low_aces:
        parts.append("Two or more of your aces each count 1.")
    if rules.charlie_pays:
        cards = NUMBERS[rules.charlie_cards].capitalize()
        parts.append(f"{cards} cards, not bust, pay {ratio(rules.charlie_pays)}.")
    if rules.surrender:
        when = "before any peek" if isinstance(rules.surrender, str) else "as a first move"
        never = "" if rules.offers_surrender("AS") else " It is not offered against an ace."
        parts.append(f"Surrender, {when}, costs half the stake.{never}")
    return " ".join(parts)


def _double(rules: Rules) -> str:
    hands = f"hard {span(rules.double_on)}" if rules.double_on else "any two cards"
    after = ", after a split too" if rules.double_after_split else ", but not after a split"
    return f"On {hands}{after if rules.split_hands > 1 else ''}."


def _split(rules: Rules) -> str:
    if rules.split_hands == 1:
        return "No."
    aces = "play on" if rules.hit_split_aces else "get one card each"
    if rules.split_hands > 2:
        aces += " and may split again" if rules.resplit_aces else " and split only once"
    made = "can be a blackjack" if rules.blackjack_after_split else "is never a blackjack"
    return f"Same {rules.split_on}, to {rules.split_hands} hands. Aces {aces}. A split hand {made}."


def _insurance(rules: Rules) -> str:
    if not rules.offers_insurance("AS", "blackjack"):
        return "No."
    which = "any hand" if rules.insurance == "any" else "a plain blackjack"
    return f"For {which}, against an ace: half the stake, paid {INSURANCE_PAYS}:1."


def title_of(name: str) -> str:
    """For a table that is known only by the name in the records."""
    if name in BUILT_IN:
        return load_table(name).title
    return "Shared table" if name == SHARED else f"{name.removeprefix(OWN)} (own)"
