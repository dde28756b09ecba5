"""The pages that compare ranks."""
