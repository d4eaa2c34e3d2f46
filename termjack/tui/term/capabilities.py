"""What TERM can do, from blessed, without sending the terminal any query."""

import os

import blessed


def capabilities() -> blessed.Terminal:
    kind = os.environ["TERM"]
    # NO_COLOR would switch off cursor movement too, and COLORTERM would claim colours that TERM
    # has no codes for. An unknown TERM is tried as its family, and then as a vt100.
    kept = {name: os.environ.pop(name, None) for name in ("TERM", "NO_COLOR", "COLORTERM")}
    os.environ["TERM"] = kind.replace(".", "-").split("-")[0] + "-256color" * ("256" in kind)
    try:
        # blessed queries only when it has a keyboard, and a stream of our own gives it none.
        stream = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        return blessed.Terminal(kind, stream, force_styling=True, kind_fallback="vt100")
    finally:
        os.environ.update({name: value for name, value in kept.items() if value is not None})
