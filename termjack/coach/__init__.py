"""Exact odds, from the engine's own rules and only the cards that a player has seen."""
