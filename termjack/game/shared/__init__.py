"""A home's shared table. It has no server: the players' own games take turns to change one file.

`room` is what happens there, `records` and `keeping` are its file, `money` brings results home to
a save, and `session` is one player's game at it.
"""
