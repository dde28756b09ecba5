"""The registered tables of training runs."""
