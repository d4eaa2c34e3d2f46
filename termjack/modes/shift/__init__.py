"""The night shift: eight daemons against a clock, with a deck and a pipeline of one's own.

`content` reads the data, and `seeds` draws a night from it. `night` has the rules, with
`repository` for what is on sale; it takes `commands`, writes a `log`, and has no files or screen.
`stored` and `run` save it. `table`, `shopping` and `morning` are its sessions, `coach/` advises,
and the rest is sentences.
"""
