"""The terminal: its abilities, its keys and its cells. Nothing here knows of blackjack."""
