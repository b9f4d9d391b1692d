"""A bundler such as PyInstaller finds modules by reading import statements."""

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
