"""A `cluster_analysis_output` of any size, with one slow rank and one slow link."""

import json
import random

HEADER = (
    "Step,Type,Index,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage,"
    "Bubble,Communication(Not Overlapped and Exclude Receive)"
)


def write_output(folder, ranks, slow, steps=2, ops=2, seed=0):
    """One ring of all ranks. `slow` computes for longer, and sends at a quarter of the speed."""
    rng, rows, times, matrix = random.Random(seed), [HEADER], {}, {}
    for step in range(steps):
        for rank in range(ranks):
            computing = round((130_000 if rank == slow else 100_000) * rng.uniform(0.99, 1.01))
            exposed = 150_000 - computing
            figures = computing, exposed, 0, exposed, 5000, 155_000, 0, exposed
            rows.append(",".join(map(str, (step, "rank", rank, *figures))))
        times[f"step{step}"] = {
            f"hcom_allReduce__123_{step * ops + op}_1@9123": {
                rank: _entry(step * 155_000 + op * 10, 1 if rank == slow else 2 + op + rng.random())
                for rank in range(ranks)
            }
            for op in range(ops)
        }
        links = {
            f"{rank}-{(rank + 1) % ranks}": {
                "Transport Type": "HCCS",
                "Transit Size(MB)": 200,
                "Transit Time(ms)": (40 if rank == slow else 10) * rng.uniform(0.98, 1.02),
            }
            for rank in range(ranks)
        }
        matrix[f"step{step}"] = {"allreduce-total@9123": links}
    folder, group = folder / "cluster_analysis_output", f"{tuple(range(ranks))}"
    folder.mkdir(parents=True)
    (folder / "cluster_step_trace_time.csv").write_text("\n".join(rows))
    (folder / "cluster_communication.json").write_text(json.dumps({group: times}))
    (folder / "cluster_communication_matrix.json").write_text(json.dumps({group: matrix}))
    return folder


def _entry(start_us, elapsed_ms):
    times = {"Start Timestamp(us)": start_us, "Elapse Time(ms)": elapsed_ms, "Transit Time(ms)": 1}
    times |= {"Wait Time(ms)": elapsed_ms - 1, "Synchronization Time(ms)": 0, "Idle Time(ms)": 0}
    sent = {"Transit Size(MB)": 20, "Transit Time(ms)": 1, "Size Distribution": {"10": [2, 1]}}
    return {"Communication Time Info": times, "Communication Bandwidth Info": {"HCCS": sent}}
