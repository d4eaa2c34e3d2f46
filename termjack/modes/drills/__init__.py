"""Practice at strategy and counting. Nothing here touches the bankroll or the shoe."""
