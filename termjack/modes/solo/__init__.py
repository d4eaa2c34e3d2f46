"""Playing alone, for the bankroll."""
