"""The manual, the About box and the report of an unexpected error."""
