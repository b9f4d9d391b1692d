"""The encoding in which an editor or a shell saved a text file."""

import codecs
import json


def encoding_of(start: bytes) -> str:
    """The codec with which to read a file that starts with these bytes, and to write more of it.

    The codec treats a byte-order mark as an ordinary character, U+FEFF. Python's "utf-16", "utf-32" and
    "utf-8-sig" would add a new one at each write, and would write in this machine's byte order.
    """
    name = json.detect_encoding(start).removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if start.startswith(codecs.BOM_LE) else "-be")
    return name
