"""The panel that describes the selection."""
