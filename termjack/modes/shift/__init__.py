"""The night shift: eight hours against daemons, with a deck and a pipeline of one's own.

`content` reads the data, `plan` draws a night from it, and `night` plays that plan by typed lines,
with no files or screen. `build` is what its offers change, and `run` saves it. The rest is advice,
sessions and sentences.
"""
