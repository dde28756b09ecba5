"""What a chart of scalars computes."""
