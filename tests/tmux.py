"""A real tmux, for what an emulator does not do: reflow on a resize, and job control in a shell."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.rig import PATIENCE, environment


class Tmux:
    def __init__(self, folder, cols, rows):
        if not shutil.which("tmux"):
            pytest.skip("needs tmux")
        # A socket's path must be short.
        self._home = tempfile.TemporaryDirectory(prefix="tmux")
        self._env = environment(self._home.name, PS1="$ ", HISTFILE="/dev/null")
        self._run("new", "-d", "-x", cols, "-y", rows, "-c", folder, "env PS1='$ ' bash --norc --noprofile")
        self.wait_for("$")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._run("kill-server")
        self._home.cleanup()

    @property
    def screen(self):
        return self._run("capture-pane", "-p")

    @property
    def styled_screen(self):
        return self._run("capture-pane", "-p", "-e")

    @property
    def scrollback(self):
        lines = [line.rstrip() for line in self._run("capture-pane", "-p", "-J", "-S", "-").split("\n")]
        return "\n".join(lines).rstrip().split("\n")

    def press(self, *keys):
        self._run("send-keys", *keys)

    def type(self, text):
        self._run("send-keys", "-l", text)

    def enter(self, line):
        self.type(line)
        self.press("Enter")

    def resize(self, cols, rows):
        self._run("resize-window", "-x", cols, "-y", rows)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.screen, repr(text))

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"never saw {what}:\n{self.screen}"
            time.sleep(0.03)

    def _run(self, *words):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", Path(self._home.name, "s"), *words]
        return subprocess.run(
            list(map(str, command)), env=self._env, check=True, capture_output=True, encoding="utf-8"
        ).stdout
