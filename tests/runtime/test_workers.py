import subprocess
import sys

SCRIPT = """
import os, time
from solvers.runtime.workers import process_pool
pool = process_pool(1)
pool.submit(os.getpid).result()
pool.submit(lambda: (print("busy", flush=True), time.sleep(60))).result()
"""


def test_a_busy_worker_ends_with_its_killed_parent():
    with subprocess.Popen([sys.executable, "-c", SCRIPT], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"busy\n"
        parent.kill()
        parent.communicate(timeout=30)  # the output stays open for as long as the worker lives
