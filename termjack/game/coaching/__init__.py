"""The coach in play: hints, verdicts, reviews and cached charts, which every way to play uses."""
