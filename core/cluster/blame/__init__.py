"""Who keeps the other ranks waiting, and why."""
