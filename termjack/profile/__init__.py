"""What is kept about a player: the save, the ledger, the career and the settings."""
