"""What a command costs: its time, and that of every process that it started."""

import json
import os
import statistics
import subprocess
import sys
from typing import NamedTuple

# A child's peak memory starts from its parent's, so a bare interpreter stands between us and the command.
_LAUNCHER = """
import json, os, sys, time
silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0)
wall = time.perf_counter() - start
print(json.dumps([os.waitstatus_to_exitcode(status), wall, used.ru_utime + used.ru_stime, used.ru_maxrss]))
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float
    megabytes: float  # the peak of the largest process


def cost_of(*command, codes=(0,)):
    launch = [sys.executable, "-I", "-S", "-c", _LAUNCHER, *map(os.fspath, command)]
    code, wall, cpu, peak = json.loads(subprocess.check_output(launch))
    if code not in codes:
        sys.exit(f"exit code {code} from: {' '.join(map(str, command))}")
    return Cost(wall, cpu, peak * _RSS_UNIT / 1e6)


def compare(rounds, *measures):
    """The median cost of each measure. They take turns, so that a change in the machine's load hits all."""
    costs = [[measure() for measure in measures] for _ in range(rounds)]
    return [Cost(*map(statistics.median, zip(*runs, strict=True))) for runs in zip(*costs, strict=True)]
