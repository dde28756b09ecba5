"""Memory use and copies in one shape, from CSV files, a database or the timeline."""
