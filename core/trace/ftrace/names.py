"""What the vendor's converter calls processes and slices. Raw text gets the same names."""

CPUS, TASKS = "CPU Scheduling", "Process Scheduling"
SWITCH, HARD_IRQ, SOFT_IRQ = "sched_switch", "irq", "softirq"
RUNNABLE, RUNNING, SLEEPING = "Runnable", "Running", "Sleeping"
