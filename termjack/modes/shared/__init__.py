"""A home's shared table. It has no server: the players' own games take turns to change one file.

`room` is what happens there, `stored_room` and `storage` are its file, `settlement` pays results
into a save, and `session` is one player's game at it. `calls` tells of the matches that are called
there, wherever the player is.
"""
