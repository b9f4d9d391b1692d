"""The floor of every measure: print the question, then write each key straight back."""

import os
import tty

from question import OPTIONS, QUESTION

tty.setcbreak(0)
print(QUESTION, *(f"{label} - {about}" for label, about in OPTIONS.items()), sep="\n", flush=True)
while key := os.read(0, 1024):
    os.write(1, key)
