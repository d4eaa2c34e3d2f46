"""Playing cards, in each deck and size."""
