"""The graph viewer."""
