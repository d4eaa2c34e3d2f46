"""A player's game: each move is played, saved, and only then handed on to be shown."""
