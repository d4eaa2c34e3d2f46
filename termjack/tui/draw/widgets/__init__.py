"""The parts that many screens share."""
