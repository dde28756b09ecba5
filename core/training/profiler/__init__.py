"""The folders that MindSpore's profiler writes: steps, operators, data preparation and advice."""
