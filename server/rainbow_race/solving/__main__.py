"""A search process: a job on each line in, its result on a line out.

It ends when its input does, so it cannot outlive its parent by more than one job.
"""

import json
import os
import sys

from .jobs import JOBS

os.nice(int(sys.argv[1]))
for line in sys.stdin:
    name, *arguments = json.loads(line)
    try:
        reply = {"result": JOBS[name](*arguments)}
    except Exception as fault:
        # Only the kind: the text could hold a live seed.
        reply = {"fault": type(fault).__name__}
    try:
        print(json.dumps(reply), flush=True)
    except BrokenPipeError:
        os._exit(0)
