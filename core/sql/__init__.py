"""Read-only SQL on DuckDB, over the traces and the registered tables."""
