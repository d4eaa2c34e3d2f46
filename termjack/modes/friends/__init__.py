"""A match among those at the shared table. Like that table, it is a file that their games share.

`party` is what happens in it, `storage` is its file, `callboard` is how it looks from the table,
and `session` is one player's game in it.
"""
