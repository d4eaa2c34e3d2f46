"""The full-screen front end: one loop, screens that draw frames, and a writer of differences."""
