"""The command line. Each command imports only what it needs, so that all of them start quickly."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from termjack.cli import installed
from termjack.cli.options import COMMANDS, parse
from termjack.cli.output import last_words
from termjack.errors import Displaced, Failure, Hangup, Refusal, explain, printable

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, as `termjack` does, and return its exit status."""
    try:
        if os.name != "posix":
            raise Failure("Windows is not supported; play under WSL, or over SSH to a Unix host")
        if sys.stdout is None:
            raise Failure("standard output is closed; send it to /dev/null instead")
        options = parse(sys.argv[1:] if argv is None else argv)
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(errors="replace")
        with installed.watched():
            module = import_module(f"termjack.cli.{COMMANDS[options.command].module}")
            getattr(module, options.command)(options)
        sys.stdout.flush()
    except SystemExit as finished:  # --help or --version
        return int(finished.code or 0)
    except BrokenPipeError:  # the reader has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except Refusal as refusal:
        return _complain(str(refusal), 2)
    except Displaced as displaced:  # very often, its link is dead
        last_words(f"termjack: {displaced}", sys.stderr)
        return 1
    except Failure as failure:
        return _complain(str(failure), 1)
    except (KeyboardInterrupt, Hangup):
        return _complain("interrupted", 1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _complain(f"{where}{explain(error)}", 1)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _complain(f"a bug: {error!r}; your game is kept, and PYTHONDEVMODE=1 shows more", 1)
    return 0


def _complain(message: str, status: int) -> int:
    print(f"termjack: {printable(message)}", file=sys.stderr)
    return status
