"""Chances of winning a match, from what a player at the table can see.

Players who share a dealer mostly share a result, but once it is known how the dealer ends, their
results are nearly independent. So every chance here is a list, with a figure for each of his ENDS.
"""
