"""Drawing a match, its result and the tour's map."""
