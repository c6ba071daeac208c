"""Holds the benchtrail programs, for pip. There is no Python interface."""
