"""How many processes are worth starting."""

import math
import os
from contextlib import suppress
from pathlib import Path

# A container sees all of its host's cores, but may use only this many microseconds of each period.
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no such file, or a quota of "max"
        quota, period = map(int, CPU_QUOTA.read_bytes().split())
        return min(cores, math.ceil(quota / period))
    return cores
