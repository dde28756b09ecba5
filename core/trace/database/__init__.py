"""Timelines in SQLite: the Ascend profiler's export, and the slice database."""
