"""Run a command. Print its seconds, its peak megabytes, and its own and its children's CPU seconds.

A child's peak starts from its parent's, so the parent has to be a process as small as this one.
"""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path

started = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
children_s = 0.0
if sys.platform == "linux":  # It keeps a process's accounts apart until that is waited for.
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    children_s = (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
status = process.wait()
seconds = time.perf_counter() - started
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(seconds, megabytes, usage.ru_utime + usage.ru_stime - children_s, children_s)
sys.exit(status)
