"""Runs the command in this process, and presses keys on its Windows console. Prints what came of it.

The arguments are the steps as JSON, then the command's own. A step is text that arrives at once, a key's
name in a list, or a console event's number.
"""

import ctypes
import json
import msvcrt
import os
import struct
import sys
import threading
import time

from askuser._cli import main
from askuser._terminal.keyboard import win32_api
from tests.platforms.scripted_console import pressed, typed

kernel32 = ctypes.WinDLL("kernel32")
keys, screen = win32_api.open_input(), os.open("CONOUT$", os.O_RDWR)


def handle(descriptor):
    return ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))


def modes():
    return [win32_api.mode_of(keys), win32_api.mode_of(screen)]


def shown():
    columns, rows = win32_api.window_size(screen)
    cells = ctypes.create_unicode_buffer(columns * rows + 1)
    kernel32.ReadConsoleOutputCharacterW(
        handle(screen), cells, columns * rows, 0, ctypes.byref(ctypes.c_ulong())
    )
    return cells.value


def press(steps):
    while "Which" not in shown():
        time.sleep(0.05)
    for step in steps:
        time.sleep(0.3)
        if isinstance(step, int):
            kernel32.GenerateConsoleCtrlEvent(step, 0)
            continue
        records = typed(step) if isinstance(step, str) else pressed(*step)
        packed = b"".join(
            struct.pack("<H2xiHHHHI", 1, down, 1, key, scan, ord(character or "\0"), state)
            for down, key, scan, character, state in records
        )
        kernel32.WriteConsoleInputW(handle(keys), packed, len(records), ctypes.byref(ctypes.c_ulong()))
        while win32_api.peek(keys):
            time.sleep(0.05)


# A test runner may hand ctrl+c down ignored.
kernel32.SetConsoleCtrlHandler(None, False)
before = modes()
threading.Thread(target=press, args=[json.loads(sys.argv[1])], daemon=True).start()
status = main(sys.argv[2:])
print(json.dumps({"status": status, "modes": [before, modes()], "shown": shown()}))
