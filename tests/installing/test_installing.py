import json
import subprocess
import sys

import pytest

from tests.person import DATABASE
from tests.rig import ROOT, Terminal


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_into_an_empty_environment_and_answers_a_call(tmp_path, source):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "-q", source(tmp_path)], check=True, cwd=tmp_path)
    assert list(venv.glob("lib/*/site-packages/askuser/py.typed"))
    (tmp_path / "call.json").write_text(json.dumps(DATABASE))
    with Terminal([venv / "bin/askuser", "ask", "call.json"], cwd=tmp_path, stdout=subprocess.PIPE) as term:
        term.wait_for("Which database?")
        term.press("2", "enter")
        assert term.finish() == 0
        assert '["SQLite"]' in term.output
