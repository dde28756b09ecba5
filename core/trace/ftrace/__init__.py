"""Linux scheduler tracing: its raw text, its lanes and its clock."""
