"""Table files: the built-in ones, and how any is read."""
