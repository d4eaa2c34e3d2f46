"""Blackjack in the terminal.

The public Python surface is `termjack.__version__` and `termjack.cli.main`. Everything else may
change: programs should use the commands, their JSON and `termjack bot`.
"""

__version__ = "1.4.0"
