"""The tables and curves that a serving profile defines for itself."""
