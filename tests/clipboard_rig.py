"""A real X clipboard on a display of its own. Import `clipboard` into a test file to use the fixture."""

import os
import random
import shutil
import struct
import subprocess
import time
import zlib

import pytest


def png(side=8):
    """A valid PNG of seeded noise, of about `3 * side * side` bytes."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    noise = random.Random(side)
    rows = b"".join(b"\0" + noise.randbytes(3 * side) for _ in range(side))
    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


class Clipboard:
    """`env` holds the variables that point another process at this clipboard."""

    def __init__(self, display):
        self.env = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "WSL_DISTRO_NAME": ""}
        self._owner = None

    def put(self, content, media_type="image/png"):
        """Copy `content`, and return once it is on offer."""
        self.clear()
        # -quiet keeps xclip in the foreground, where it can be ended.
        self._owner = subprocess.Popen(
            ["xclip", "-selection", "clipboard", "-quiet", "-target", media_type],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | self.env,
        )
        with self._owner.stdin as pipe:
            pipe.write(content)
        deadline = time.monotonic() + 30
        while media_type not in self._offered():
            assert time.monotonic() < deadline, "xclip never took the clipboard"
            time.sleep(0.02)

    def clear(self):
        if self._owner:
            self._owner.kill()
            self._owner.wait()
            self._owner = None

    def _offered(self):
        command = ["xclip", "-selection", "clipboard", "-out", "-target", "TARGETS"]
        listed = subprocess.run(
            command, env=os.environ | self.env, capture_output=True, text=True, timeout=30
        )
        return listed.stdout.split()


@pytest.fixture
def clipboard(monkeypatch):
    """An empty `Clipboard`, at which this process's variables point."""
    if missing := [program for program in ("Xvfb", "xclip") if not shutil.which(program)]:
        pytest.skip(f"a real clipboard needs {' and '.join(missing)}")
    # With -displayfd, Xvfb picks a free display and prints its number when it is ready.
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "64x64x8"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        board = Clipboard(f":{server.stdout.readline().strip()}")
        try:
            assert board.env["DISPLAY"] != ":", "Xvfb did not start"
            for name, value in board.env.items():
                monkeypatch.setenv(name, value)
            yield board
        finally:
            board.clear()
            server.terminate()
