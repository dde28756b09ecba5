"""Models, readers and queries. Nothing here imports Qt."""
