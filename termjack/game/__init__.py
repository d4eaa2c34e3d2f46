"""The ways to play. `session` is what they have in common, `game` opens and closes them, and each
has a folder. A move is played, saved, and only then handed on to be shown.
"""
