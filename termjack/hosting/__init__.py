"""Players who are known by an SSH key: their names, their other keys, and the host's say."""
