"""Analyses: functions from one rank and a scope to a table."""
