"""Traces: finding, indexing and querying them."""
