"""The rules of play. No files, clock, terminal or global randomness; money is integer cents."""
