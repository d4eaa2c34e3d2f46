"""What is said to a guest who adds a key."""

from termjack.hosting.pairing import MINUTES
from termjack.text.layout import Heading, fold


def how_to_pair(code: str, width: int) -> list[str]:
    how = (
        f"Connect from your other machine within {MINUTES} minutes, and type this code in place "
        "of a name. It works once. Whoever has it can play as you."
    )
    return [Heading(f"Your code is {code}."), "", *fold(how, width)]
