"""Drivers and setups that the tests and the benchmark share."""
