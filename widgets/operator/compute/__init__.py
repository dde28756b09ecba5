"""Compute Workload: how busy the pipes of one block were."""
