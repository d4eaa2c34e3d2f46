"""The coach for a night: at a hand, in the repository, and afterwards."""
