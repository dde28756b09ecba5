"""The memory diagram of a block: its topology, its texts and its geometry."""
