"""A device's kernels in one shape, from CSV files, a database or the slices themselves."""
