"""Model and data lineage: parallel coordinates above a table of runs."""
