"""Dropped paths. Only the files made here exist, as far as the parser can tell."""

import os
import tempfile
from pathlib import Path

from askuser._desktop.dropped_files import find_dropped

_kept = tempfile.TemporaryDirectory()
FOLDER = Path(_kept.name).resolve()
FILES = {"a.txt": b"text", "a b'c.md": b"text", "é.png": b"\x89PNG\r\n\x1a\n" + bytes(30), "no.jpg": b"text"}
for name, content in FILES.items():
    (FOLDER / name).write_bytes(content)
PATHS = {str(FOLDER / name) for name in FILES}

os.environ["HOME"] = str(FOLDER)
_is_file = Path.is_file


def is_own_file(path):
    is_inside = path.is_relative_to(FOLDER) and ".." not in path.parts
    return is_inside and _is_file(path)


Path.is_file = is_own_file

# "@" stands for the folder.
SEEDS = [
    each.encode()
    for each in (
        "@/a.txt",
        '"@/a b\'c.md" ~/é.png',
        "@/a\\ b\\'c.md\n@/no.jpg",
        "file://@/%C3%A9.png",
        "& '@/a.txt'",
    )
]
WORDS = ["@/", "~/", "file://", "localhost", "%00", "%ff", "\\ ", "''", "\r\n", "\0", *FILES]


def check(data):
    text = data.decode(errors="replace").replace("@", str(FOLDER))
    for attachment in find_dropped(text, 1000).attachments:
        assert attachment.path in PATHS
        assert (attachment.kind == "image") == attachment.path.endswith(".png")


def run(text):
    return bool(find_dropped(text, 1000).attachments)


def filled(unit):
    return lambda size: unit * (size // len(unit))


SIZE = 1600
SHAPES = {
    "prose": filled("some words "),
    "paths on one line": filled("~/a.txt "),
    "one long path": filled("/a"),
    "single quotes": filled("'"),
    "quotes that never close": filled("'a \""),
    "backslashes": filled("\\"),
    "percent signs": lambda size: "file:///" + "%41" * (size // 3),
}
PAST_LIMITS = {"a paste of 50 MiB": lambda: "~/a.txt " * (50 << 17), "65 files": lambda: "~/a.txt\n" * 65}
