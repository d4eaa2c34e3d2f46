"""Each screen's state and keys."""
