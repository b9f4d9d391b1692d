"""Races a panel and two inboxes, each a process on a pty: `python -m tests.inbox.race ROUNDS FOLDER`.

Prints a line of JSON for each round. The processes are forked, since starting 600 would take minutes.
"""

import json
import os
import pty
import random
import select
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from rich.console import Console

import askuser
import askuser._cli.inbox
from askuser._cli import main
from askuser._inbox.visits import Visits
from askuser.testing import answers
from tests.pace import Pace
from tests.rig import PATIENCE

CALL = {"question": "Which store?", "options": ["Redis", "Postgres"]}
WORDS = {"panel": "apple", "one": "banana", "two": "cherry"}


class Process:
    def __init__(self, program):
        self.output = ""
        self.pid, self._master = pty.fork()
        if not self.pid:
            try:
                program()
            finally:
                # An agent that exits at once must still have told the inboxes.
                os._exit(0)

    def send(self, text):
        with suppress(OSError):
            os.write(self._master, text.encode())

    def read_until(self, *texts):
        """Read until one of `texts` has come, or the process has ended."""
        while not any(text in self.output for text in texts):
            assert select.select([self._master], [], [], PATIENCE)[0], f"no {texts} in {self.output!r}"
            try:
                data = os.read(self._master, 1 << 16)
            except OSError:
                data = b""
            if not data:
                return
            self.output += data.decode(errors="replace")

    def catch_up(self):
        Pace(self.pid, time.sleep, lambda: True, lambda: 0).catch_up()

    def end(self):
        os.kill(self.pid, signal.SIGKILL)
        os.close(self._master)
        os.waitpid(self.pid, 0)


def play(seed, folder):
    rng, transcript, told = random.Random(seed), folder / f"{seed}.jsonl", folder / f"{seed}.told"
    settings = {"inbox": True, "transcript": str(transcript)}

    def agent():
        result = askuser.Tool(console=Console(), settings=settings).handle(CALL)
        with told.open("a") as file:
            file.write(result.outcome.model_dump_json() + "\n")

    players = {"panel": Process(agent)}
    try:
        players["panel"].read_until("╰")
        players |= {name: Process(lambda: main(["inbox"])) for name in ("one", "two")}
        for name, player in players.items():
            player.read_until("╰")
            player.catch_up()
            player.send(f"\x1b[200~{WORDS[name]}\x1b[201~")
        for name, player in players.items():
            player.read_until(WORDS[name])
            player.catch_up()
        killed = rng.choice([None, "panel", "panel", "one", "two"])
        # An inbox's answer has further to go, so the panel's enter may come later.
        moments = [(rng.uniform(0, 0.03 if name == "panel" else 0.01), name) for name in players]
        start = time.monotonic()
        for moment, name in sorted([*moments, (rng.uniform(0, 0.025), "kill")]):
            time.sleep(max(0, start + moment - time.monotonic()))
            if name != "kill":
                players[name].send("\r")
            elif killed:
                os.kill(players[killed].pid, signal.SIGKILL)
        players["panel"].read_until()
        for name in ("one", "two"):
            players[name].read_until("ctrl+c to quit")
    finally:
        for player in players.values():
            player.end()
    visits = Visits()
    visits.look()
    visits.wait_for_replies()
    visits.update()
    return {
        "killed": killed,
        "recorded": [each.outcome.answers[0].text for each in askuser.history(transcript)]
        if transcript.exists()
        else [],
        "told": [json.loads(line) for line in told.read_text().splitlines()] if told.exists() else [],
        "printed": {name: players[name].output for name in ("one", "two")},
        "listed": len(visits.waiting),
        "pending": len(askuser.Tool(settings=settings).pending()),
    }


if __name__ == "__main__":
    # One ask here builds the schemas that each forked process would otherwise build for itself.
    warm = {"inbox": True, "transcript": f"{sys.argv[2]}/warm.jsonl"}
    askuser.ask(CALL, frontend=answers("Redis"), settings=warm)
    for seed in range(int(sys.argv[1])):
        print(json.dumps(play(seed, Path(sys.argv[2]))), flush=True)
