"""The table in play: its layout, hands, chips and animation."""
