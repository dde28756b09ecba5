"""The synthetic demo: a simulated training job, written as the Ascend PyTorch profiler would.

`model` describes one step in the terms of `program`, `parallel` divides it among the ranks, and
`scenario` says what goes wrong; `planting` picks that at random. `simulation` runs it on every
`rank` and the `network`, giving `records`; `writer` puts those into files.

Beside it is one operator before and after tuning, as `msprof op` would write it: `operator_run`
counts its work, and the other `operator_` modules derive every record from those counts.
`runs` adds the logs of several training runs.
"""
