"""The ways to play. Each is a session: `do` takes a command and gives updates, and `news` gives
those that came by themselves. A move is played, saved, and only then handed on to be shown.
"""
