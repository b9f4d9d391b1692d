"""A small process that writes to the terminal if this process is killed.

A shell restores the terminal's mode after a killed job, but it leaves mouse reports and the alternate
screen on. Nothing inside a process can act on SIGKILL, so a `sh` waits on a pipe that closes with us.
"""

import os
import subprocess
from collections.abc import Sequence

from askuser._terminal.keyboard import parent_only

_SCRIPT = 'read -r line; printf %s "$1"'


class KillGuard:
    """A child process that writes `text` to the terminal if this process is killed.

    The `inherited` descriptors stay open in the child, so a lock on one lasts until it has written.
    """

    def __init__(self, text: str, terminal: int, inherited: Sequence[int]) -> None:
        read_end, write_end = os.pipe()
        self._write_end = parent_only.add(write_end)
        try:
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _SCRIPT, "askuser-guard", text],
                stdin=read_end,
                stdout=terminal,
                stderr=subprocess.DEVNULL,
                pass_fds=inherited,
                # In a session of its own, the guard survives a kill of our whole process group.
                start_new_session=True,
            )
        except OSError:
            parent_only.close(write_end)
            raise
        finally:
            os.close(read_end)

    def dismiss(self) -> None:
        """End the guard without letting it write."""
        self._process.kill()
        self._process.wait()
        parent_only.close(self._write_end)
