"""Core Occupancy: how evenly the cores share the work."""
