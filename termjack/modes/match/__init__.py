"""Matches against computer rivals, and the tour of five of them."""
