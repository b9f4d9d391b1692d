import subprocess
import sys
from pathlib import Path

import pytest

import askuser
import askuser.testing
from tests.public import check_pinned


def test_names_and_signatures_are_as_pinned_and_have_docstrings():
    check_pinned("public.txt", askuser, askuser.testing)


def test_all_else_is_private():
    entries = Path(askuser.__file__).parent.iterdir()
    assert {each.name for each in entries if each.name[0] != "_"} == {
        "integrations",
        "py.typed",
        "testing.py",
    }
    with pytest.raises(AttributeError, match="Tol"):
        askuser.Tol  # noqa: B018


def loaded_by(source):
    command = [sys.executable, "-c", f"{source}\nimport sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_importing_the_package_loads_nothing_else():
    assert loaded_by("import askuser") - loaded_by("") == {"askuser"}


def test_an_ask_loads_nothing_heavy_of_its_own():
    needed = loaded_by(
        "import rich.live, pydantic\n"
        "class Model(pydantic.BaseModel, defer_build=True):\n    at: pydantic.AwareDatetime"
    )
    loaded = loaded_by("import askuser; askuser.Tool().handle({'question': 'Hm?', 'options': ['a']})")
    heavy = {"asyncio", "logging", "importlib.metadata", "readchar", "subprocess", "tomlkit", "wcwidth"}
    assert heavy & (loaded - needed) == set()
