"""The synthetic demo: a simulated training job, written as the Ascend PyTorch profiler would.

`model` describes one step in the terms of `program`, and `scenario` says what goes wrong.
`simulation` runs it on every `rank`, giving `records`; `writer` puts those into files.
"""
