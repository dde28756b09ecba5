"""Turns the records of any reader into the columns of an index."""
