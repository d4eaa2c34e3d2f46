"""The daily: the same twenty hands for everyone."""
