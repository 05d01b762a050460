"""What the peers that time themselves share. Import it before numpy."""
import csv
import json
import os
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads would count against the peer's CPU time


class Stopwatch:
    def __init__(self):
        self.cpu, self.wall = time.process_time(), time.perf_counter()

    def finish(self, header, rows):
        """Stops, then prints CSV whose last row is the CPU and wall time."""
        times = f"{time.process_time() - self.cpu:f}s", f"{time.perf_counter() - self.wall:f}s"
        out = csv.writer(sys.stdout)
        out.writerow(header)
        out.writerows(rows)
        out.writerow(times)


def read_items(path):
    with open(path, encoding="utf-8") as lines:
        return [{"title": "", "text": "", "attrs": {}, **json.loads(line)} for line in lines]
