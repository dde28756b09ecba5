"""The registered tables that span all ranks."""
