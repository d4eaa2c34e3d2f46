"""The only disk access: table files, saves, history and the coach's cache."""
