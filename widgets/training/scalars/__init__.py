"""Scalars as curves."""
