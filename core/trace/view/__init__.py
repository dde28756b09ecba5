"""Queries whose cost follows pixels, not events."""
