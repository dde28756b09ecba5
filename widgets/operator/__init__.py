"""The panels of an operator."""
