import gc
import os
import subprocess
from unittest.mock import patch

import pytest

from askuser._cli import main


@pytest.fixture
def run_command(tmp_path, capsys, monkeypatch):
    """Runs the command in this process, which is much quicker than starting one, with no stored settings."""
    for name in [name for name in os.environ if name.startswith("ASKUSER_")]:
        monkeypatch.delenv(name)
    for name, value in {"XDG_CONFIG_HOME": str(tmp_path), "PYTHONUTF8": "1", "COLUMNS": "100"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(gc, "freeze", lambda: None)

    def run(*arguments, **variables):
        with patch.dict(os.environ, variables):
            status = main(list(map(str, arguments)))
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run
