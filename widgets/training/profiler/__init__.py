"""The page of a run's profile."""
