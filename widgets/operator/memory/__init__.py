"""Memory Workload: the diagram of a block, and its tables."""
