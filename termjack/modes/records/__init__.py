"""A player's records: statistics, history, scores and feats."""
