"""A bundler such as PyInstaller finds modules by reading import statements."""

import subprocess
import sys
from modulefinder import ModuleFinder
from pathlib import Path

import askuser
from askuser._wire.dialects import DIALECT_NAMES, get_dialect


def test_every_dialect_is_found_without_running_anything():
    finder = ModuleFinder(path=[str(Path(askuser.__file__).parents[1])], excludes=_other_packages())
    finder.import_hook("askuser._wire.dialects")
    assert {type(get_dialect(name)).__module__ for name in DIALECT_NAMES} <= set(finder.modules)


def _other_packages():
    return [name for name in sys.modules if not name.startswith("askuser")]


def test_a_plain_question_loads_no_other_dialect_and_nothing_that_mends_streams_or_draws_code():
    script = """
import sys, askuser.testing
tool = askuser.Tool(frontend=askuser.testing.keys("enter"))
tool.handle('{"question": "Which?", "options": ["A", "B"]}')
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    names = {name.rpartition(".")[2] for name in loaded.stdout.split() if name.startswith("askuser._wire")}
    later = {"providers", "reply_parser", "markup", "instructions", "escapes", "parameters", "form_fields"}
    assert names & {*later, *DIALECT_NAMES} == {"native"}
    views = {name.rpartition(".")[2] for name in loaded.stdout.split() if name.startswith("askuser._view")}
    assert "layout" in views
    assert not views & {"code", "links", "preview", "tabs", "key_list", "review", "drawn_cursor", "plain"}
