"""Building blocks for the loops that numba compiles."""
