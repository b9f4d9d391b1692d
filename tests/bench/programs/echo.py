"""The floor of every measure: print the question, then write each key straight back."""

import os
import tty

from question import OPTIONS, QUESTION


def ask():
    tty.setcbreak(0)
    lines = [QUESTION, *(f"{label} - {about}" for label, about in OPTIONS.items())]
    os.write(1, "\n".join(lines).encode() + b"\n")
    while key := os.read(0, 1024):
        os.write(1, key)


def prepare():
    return ask


if __name__ == "__main__":
    ask()
