"""Estimates the work of a profile's kernels, and places them under a chip's roofs."""
