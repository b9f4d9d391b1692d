"""Forks N agents whose questions wait in the inbox. Each prints its answer and the time, and asks again."""

import os
import sys
import time

from askuser import Tool

for _ in range(int(sys.argv[1])):
    if not os.fork():
        tool = Tool(settings={"unattended": "inbox", "headless": True})
        while True:
            outcome = tool.handle({"question": "Which store?", "options": ["Redis", "Postgres"]}).outcome
            print("answered", *outcome.answers[0].selected, time.monotonic(), flush=True)
os.wait()
