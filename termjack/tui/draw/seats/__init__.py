"""Several players round one dealer: a match, or the shared table."""
