"""The lesson for a newcomer."""
