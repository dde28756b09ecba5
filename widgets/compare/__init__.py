"""Two runs in the window."""
