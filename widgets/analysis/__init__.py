"""System View: the registered tables in a dock."""
