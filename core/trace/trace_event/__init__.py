"""The reader of Trace Event JSON."""
