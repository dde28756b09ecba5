"""Finds the same group, and the same collective, on different ranks."""
