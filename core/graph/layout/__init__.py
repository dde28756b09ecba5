"""Layered layout of the open scopes of a graph."""
