"""The calls on a Windows console that neither Python nor readchar has. Each raises `OSError` if it fails."""

import ctypes
import msvcrt
import os
import struct
import sys
from ctypes import wintypes
from typing import NamedTuple

assert sys.platform == "win32"

# `ctypes.windll` is shared, and another library may have set argument types on it, so we load our own.
_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel32.CreateEventW.restype = wintypes.HANDLE
# One Win32 event serves all panels, since only one is open at a time. It is never closed, so `wake` is safe.
_woken = wintypes.HANDLE(_kernel32.CreateEventW(None, False, False, None))

_INPUT_RECORD = struct.Struct("<H2xiHHHHI")
_WINDOW_OF_BUFFER_INFO = struct.Struct("<10x4h4x")
_KEY_EVENT, _FOR_EVER = 1, 0xFFFFFFFF


class Record(NamedTuple):
    """An entry in the console's input. Every field is zero or empty unless it is a key event."""

    is_press: bool = False
    virtual_key: int = 0
    scan_code: int = 0
    # One UTF-16 unit, or nothing.
    character: str = ""
    state: int = 0


def is_wine() -> bool:
    return hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def open_input() -> int:
    """Open the console's input, even if standard input is redirected."""
    return os.open("CONIN$", os.O_RDWR)


def mode_of(descriptor: int) -> int:
    mode = wintypes.DWORD()
    _check(_kernel32.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)))
    return mode.value


def set_mode(descriptor: int, mode: int) -> None:
    _check(_kernel32.SetConsoleMode(_handle(descriptor), wintypes.DWORD(mode)))


def window_size(descriptor: int) -> tuple[int, int]:
    """Columns and rows. On Windows, `os.get_terminal_size` takes only the three standard descriptors."""
    info = ctypes.create_string_buffer(_WINDOW_OF_BUFFER_INFO.size)
    _check(_kernel32.GetConsoleScreenBufferInfo(_handle(descriptor), info))
    left, top, right, bottom = _WINDOW_OF_BUFFER_INFO.unpack(info.raw)
    return right - left + 1, bottom - top + 1


def peek(descriptor: int) -> Record | None:
    record, count = ctypes.create_string_buffer(_INPUT_RECORD.size), wintypes.DWORD()
    _check(_kernel32.PeekConsoleInputW(_handle(descriptor), record, 1, ctypes.byref(count)))
    if not count.value:
        return None
    kind, is_press, _, virtual_key, scan_code, unit, state = _INPUT_RECORD.unpack(record.raw)
    if kind != _KEY_EVENT:
        return Record()
    return Record(bool(is_press), virtual_key, scan_code, chr(unit) if unit else "", state)


def discard(descriptor: int) -> None:
    """Remove the record that `peek` gave."""
    record, count = ctypes.create_string_buffer(_INPUT_RECORD.size), wintypes.DWORD()
    _check(_kernel32.ReadConsoleInputW(_handle(descriptor), record, 1, ctypes.byref(count)))


def wait(descriptor: int, timeout: float | None) -> None:
    """Block until a record is waiting, `timeout` has passed, or `wake` is called."""
    handles = (wintypes.HANDLE * 2)(_handle(descriptor), _woken)
    milliseconds = wintypes.DWORD(_FOR_EVER if timeout is None else int(timeout * 1000 + 0.999))
    _check(_kernel32.WaitForMultipleObjects(2, handles, False, milliseconds) >= 0)


def wake() -> None:
    _kernel32.SetEvent(_woken)


def _handle(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
