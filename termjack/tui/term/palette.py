"""How each role looks with 256 colours, with 8, and with none.

A role sets both of its colours or neither, apart from mid-tones, so all of it reads on dark and
light backgrounds alike. Words and signs always carry the meaning too.
"""

from typing import NamedTuple


class Look(NamedTuple):
    ink: int | None
    paper: int | None
    effect: str  # "bold", "reverse" or ""


_ROLES = {
    "plain": ("", "", ""),
    "strong": ("bold", "bold", "bold"),
    "faint": ("244", "", ""),
    "heading": ("29 bold", "bold", "bold"),
    "chosen": ("0 on 220", "reverse", "reverse"),
    "rail": ("223 on 52", "0 on 2", ""),
    "rail-strong": ("15 on 52 bold", "0 on 2", "bold"),
    "live": ("0 on 220", "0 on 6", "reverse"),
    "felt": ("15 on 22", "", ""),
    "felt-strong": ("15 on 22 bold", "bold", "bold"),
    "felt-print": ("150 on 22", "", ""),
    "gold": ("220 on 22 bold", "bold", "bold"),
    "won": ("120 on 22 bold", "0 on 2", "bold"),
    "lost": ("217 on 22 bold", "1", "bold"),
    "black": ("0 on 231", "0 on 7", ""),
    "red": ("160 on 231", "1 on 7", ""),
    "black-idle": ("0 on 249", "0 on 7", ""),
    "red-idle": ("124 on 249", "1 on 7", ""),
    "black-lucky": ("0 on 228", "0 on 7", "bold"),
    "red-lucky": ("160 on 228", "1 on 7", "bold"),
    "back": ("68 on 17", "6 on 4", ""),
    "back-mark": ("15 on 17", "7 on 4", ""),
    "chip0": ("0 on 254", "0 on 7", "reverse"),
    "chip1": ("15 on 160", "7 on 1", "reverse"),
    "chip2": ("15 on 26", "7 on 4", "reverse"),
    "chip3": ("15 on 233", "0 on 2", "reverse"),
    "chip4": ("15 on 91", "7 on 5", "reverse"),
    "chip5": ("0 on 214", "0 on 3", "reverse"),
    "hit": ("0 on 254", "0 on 7", ""),
    "stand": ("0 on 222", "0 on 3", "bold"),
    "double": ("0 on 114", "0 on 2", "bold"),
    "split": ("0 on 117", "0 on 6", "bold"),
    "surrender": ("0 on 217", "7 on 1", "bold"),
    "here": ("15 on 16 bold", "7 on 4 bold", "reverse"),
}


def palette(colours: int) -> dict[str, Look]:
    depth = 0 if colours >= 256 else 1 if colours >= 8 else 2
    looks = {}
    for role, specs in _ROLES.items():
        words = specs[depth].split()
        ink, paper = [*(int(word) for word in words if word.isdigit()), None, None][:2]
        looks[role] = Look(ink, paper, words[-1] if words and words[-1].isalpha() else "")
    return looks
