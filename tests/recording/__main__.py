"""Records `askuser demo` as the README's moving picture: `python -m tests.recording [FILE]`."""

import sys
from pathlib import Path

from tests.recording.drawing import save_gif
from tests.recording.take import record
from tests.rig import ROOT

MOST_BYTES = 600_000

path = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "pictures" / "demo.gif"
frames = record()
save_gif(frames, path)
size = path.stat().st_size
print(f"{path}: {len(frames)} frames, {sum(frame.seconds for frame in frames):.1f} s, {size:,} bytes")
assert size < MOST_BYTES, "the picture is too large for the top of a README"
