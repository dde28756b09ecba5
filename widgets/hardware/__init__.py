"""The hardware monitor."""
