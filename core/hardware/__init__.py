"""This machine now: its CPU and memory, and its Ascend chips."""
