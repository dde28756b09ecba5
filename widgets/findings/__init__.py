"""The Findings dock, and the pictures of the report."""
