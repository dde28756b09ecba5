"""Slices merged by their path of names, and the frames of a flame graph of them."""
