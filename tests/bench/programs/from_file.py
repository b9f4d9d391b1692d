"""Asks the call in a file. It is handed over as a dict, which may hold more lines than its JSON could."""

import json
import sys
from pathlib import Path

from with_askuser import prepare

prepare(json.loads(Path(sys.argv[1]).read_bytes()))()
