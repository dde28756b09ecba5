"""Chips, and rooflines as plain data."""
