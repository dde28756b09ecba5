"""Repeats each kind of file in a profile, for `benchmarks.profiles`."""
