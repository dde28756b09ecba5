"""The timeline's commands, as records for the action table."""
