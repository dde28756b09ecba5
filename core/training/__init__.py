"""Training logs: runs, what they logged, their lineage and their step profiles."""
