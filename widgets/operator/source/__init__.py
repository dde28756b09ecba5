"""Source lines beside their instructions, with heat."""
