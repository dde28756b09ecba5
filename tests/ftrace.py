"""Random scheduler events, their spellings, and a plain reading of what they mean."""

import random
from collections import defaultdict

CPUS, TASKS = "CPU Scheduling", "Process Scheduling"
NAMES = [
    *("python", "Web Content", "pool-1-thread-2", "a:b:12", "GC thread ", 'q"uo\\te', "线程"),
    *("x-1 [2]", "kworker/0:1", "migration/3", "irq/9-acpi", "[ET_NET 0]"),
]
STATES = ["R", "R+", "S", "S", "D", "D|K", "I", "X", "Z", "x"]
# The header of a line, the decimals of its time, and whether tasks are spelled as by trace-cmd.
STYLES = {
    "linux 3": ("{comm:>16}-{pid:<5} [{cpu:03}] {time:>12}: {event}: ", 6, False),
    "linux 4": ("{comm:>16}-{pid:<5} [{cpu:03}] d.h3 {time:>12}: {event}: ", 6, False),
    "linux 6": ("{comm:>16}-{pid:<7} [{cpu:03}] dN.2. {time:>12}: {event}: ", 6, False),
    "tgid": ("{comm:>16}-{pid:<7} ({tgid:>7}) [{cpu:03}] ..... {time:>12}: {event}: ", 6, False),
    "trace-cmd": ("{comm:>16}-{pid:<5} [{cpu:03}] {time:>12}: {event}:         ", 9, True),
    "trace-cmd 3": ("{comm:>16}-{pid:<5} [{cpu:03}] d..2. {time}: {event}:   ", 6, True),
}


def random_events(seed, count=300):
    """Mostly what a kernel would write, with some events that contradict the others."""
    rng = random.Random(seed)
    names = {pid: rng.choice(NAMES) for pid in range(100, 112)} | {0: "swapper/0"}
    time, current, events = rng.choice([1, 98765]) * 10**9, defaultdict(int), []
    for _ in range(count):
        time += rng.choice([0, 1000, 7000, 1_234_000])
        cpu, other = rng.choice([0, 1, 1200]), rng.choice(list(names))
        pid = current[cpu] if rng.random() < 0.9 else rng.choice(list(names))
        if pid and rng.random() < 0.03:
            names[pid] = rng.choice(NAMES)
        comm = rng.choice([names[pid], names[pid], "<...>"]) if pid else "<idle>"
        event = {"time": time, "cpu": cpu, "comm": comm, "pid": pid}
        kind = rng.choices(
            ["switch", "wakeup", "runtime", "irq", "soft", "other", "lost"],
            [30, 15, 8, 20, 20, 5, 1],
        )[0]
        about = {"comm": names[other], "pid": str(other)}
        if kind == "switch":
            current[cpu], name = other, "sched_switch"
            fields = {"prev_comm": names[pid], "prev_pid": str(pid), "prev_prio": "120"}
            fields |= {"prev_state": rng.choice(STATES), "next_comm": names[other]}
            fields |= {"next_pid": str(other), "next_prio": rng.choice(["120", "-1"])}
        elif kind == "wakeup":
            name, fields = rng.choice(["sched_wakeup", "sched_wakeup_new"]), about
        elif kind == "runtime":
            name, vruntime = "sched_stat_runtime", rng.choice([0, 77, 2**64 - 5])
            fields = about | {"runtime": rng.randrange(10**7), "vruntime": vruntime}
        elif kind == "irq":
            name = rng.choice(["irq_handler_entry", "irq_handler_exit"])
            fields = {"irq": rng.choice(["9", "131"]), "name": "PCIe PME, eth0", "ret": "handled"}
        elif kind == "soft":
            name = rng.choice(["softirq_entry", "softirq_exit"])
            fields = {"vec": rng.choice(["1", "9"]), "action": "NET_RX"}
        else:
            name, fields = {"other": "sched_waking", "lost": "lost"}[kind], about
        events.append(event | {"event": name, "fields": fields})
    return events


def spelled(events, style="linux 6"):
    header, decimals, is_short = STYLES[style]
    bodies = {
        "sched_switch": "prev_comm={prev_comm} prev_pid={prev_pid} prev_prio={prev_prio} "
        "prev_state={prev_state} ==> next_comm={next_comm} next_pid={next_pid} "
        "next_prio={next_prio}",
        "sched_wak": "comm={comm} pid={pid} prio=120 target_cpu=001",
        "sched_stat": "comm={comm} pid={pid} runtime={runtime} [ns] vruntime={vruntime} [ns]",
        "irq_handler_entry": "irq={irq} name={name}",
        "irq_handler_exit": "irq={irq} ret={ret}",
        "softirq": "vec={vec} [action={action}]",
    }
    lines, lost = ["# tracer: nop", "#"], "CPU:{cpu} [LOST 12 EVENTS]"
    if is_short:
        lines, lost = ["CPU 2 is empty", "cpus=4"], "CPU:{cpu} [12 EVENTS DROPPED]"
        bodies["sched_wak"] = "{comm}:{pid} [120] CPU:001"
        bodies["sched_switch"] = (
            "{prev_comm}:{prev_pid} [{prev_prio}] {prev_state} ==> "
            "{next_comm}:{next_pid} [{next_prio}]"
        )
    for event in events:
        if event["event"] == "lost":
            lines.append(lost.format(**event))
            continue
        seconds, fraction = divmod(event["time"], 10**9)
        own = {"time": f"{seconds}.{f'{fraction:09}'[:decimals]}", "tgid": event["pid"] or "-" * 7}
        [body] = [text for start, text in bodies.items() if event["event"].startswith(start)]
        lines.append(header.format(**event | own) + body.format(**event["fields"]))
    return "\n".join([*lines, ""]).encode()


def plain_slices(events):
    """Tuples of pid, tid, name, start, duration and args."""
    found, tasks, current, stacks = [], defaultdict(dict), {}, defaultdict(list)

    def is_kept(comm):
        return not any(word in comm for word in ("swapper", "kworker", "migration"))

    def end(pid, time, process=TASKS, lane=None, **args):
        task = tasks[pid]
        name = f"{task['comm']}:{pid}"
        if time > task["since"] and is_kept(task["comm"]):
            place = (process, lane, name) if lane else (process, name, task["state"])
            found.append((*place, task["since"], time - task["since"], args))

    for event in events:
        name, time, cpu, fields = (event[key] for key in ("event", "time", "cpu", "fields"))
        lane = f"CPU {cpu:03}"
        if name == "sched_switch":
            pid, state, task = fields["prev_pid"], fields["prev_state"], tasks[fields["prev_pid"]]
            if is_kept(fields["prev_comm"]):
                found.append((CPUS, lane, name, time, 0, fields))
            if task.get("state") == "Running":
                end(pid, time, cpu=f"{task['cpu']:03}")
                if (current.get(cpu), task["cpu"]) == (pid, cpu):
                    args = {"host_pid": pid, "total_runtime": f"{task['runtime']} [ns]"}
                    args |= {"vruntime": task["vruntime"], "end_state": state, "prio": task["prio"]}
                    end(pid, time, CPUS, lane, **args)
            after = "Runnable" if state[0] == "R" else None if state in "XZx" else "Sleeping"
            tasks[pid] = {"state": after, "since": time, "comm": fields["prev_comm"]}
            pid = current[cpu] = fields["next_pid"]
            if tasks[pid].get("state") in ("Runnable", "Sleeping"):
                end(pid, time)
            tasks[pid] = {"state": "Running", "since": time, "comm": fields["next_comm"]}
            tasks[pid] |= {"cpu": cpu, "prio": fields["next_prio"], "runtime": 0, "vruntime": 0}
        elif name.startswith("sched_wakeup"):
            state = tasks[fields["pid"]].get("state")
            if state == "Sleeping":
                end(fields["pid"], time)
            if state in ("Sleeping", None):
                tasks[fields["pid"]] = {"state": "Runnable", "since": time, "comm": fields["comm"]}
        elif name == "sched_stat_runtime":
            task = tasks[fields["pid"]]
            task["runtime"] = task.get("runtime", 0) + fields["runtime"]
            task["vruntime"] = fields["vruntime"]
        elif name.endswith("_entry"):
            known = tasks[str(event["pid"])].get("comm", "<...>")
            comm = known if event["comm"] == "<...>" else event["comm"]
            stacks[cpu] = [*stacks[cpu], (time, fields | {"task": f"{comm}:{event['pid']}"})][-8:]
        elif name.endswith("_exit"):
            key, shown = ("irq", "irq") if "irq" in fields else ("vec", "softirq")
            for level, (start, args) in reversed(list(enumerate(stacks[cpu]))):
                if args.get(key) == fields[key]:
                    found += [(CPUS, lane, shown, start, time - start, args)] * (time > start)
                    del stacks[cpu][level:]
                    break
        elif name == "lost":
            task, stacks[cpu] = tasks[current.pop(cpu, None)], []
            if task.get("state") == "Running" and task["cpu"] == cpu:
                task["state"] = None
    return found


def converted(slices, shift_ns=0):
    """As the vendor's converter writes them."""

    def micro(time):
        return f"{time // 1000}.{time % 1000:03}"

    return [
        {"name": name, "ph": "X", "pid": pid, "tid": tid, "args": args}
        | {"ts": micro(start + shift_ns), "dur": micro(dur)}
        for pid, tid, name, start, dur, args in slices
    ]
