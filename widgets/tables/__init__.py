"""The one table view, and the panels that are made of it."""
