"""Gives the tables that someone asks for by path and id: on the command line or in a notebook."""
