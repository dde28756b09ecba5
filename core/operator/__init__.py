"""One launch of one kernel, as `msprof op` measured it."""
