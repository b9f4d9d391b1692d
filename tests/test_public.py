import inspect
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import askuser
import askuser.testing
from tests.public import check_pinned


def test_names_and_signatures_are_as_pinned_and_have_docstrings():
    check_pinned("public.txt", askuser, askuser.testing)


@pytest.mark.parametrize("name", askuser.__all__)
def test_type_hints_resolve_and_classes_show_their_public_path(name):
    thing = getattr(askuser, name)
    functions = [thing]
    if inspect.isclass(thing):
        assert thing.__module__ == "askuser"
        members = {key: each for key, each in vars(thing).items() if key[0] != "_" or key == "__init__"}
        # pydantic adds functions of its own to a model.
        functions = [
            each
            for each in members.values()
            if inspect.isfunction(each) and not each.__module__.startswith("pydantic.")
        ]
    assert all("return" in typing.get_type_hints(each) for each in functions)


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


def test_a_plain_question_loads_nothing_for_approvals_revisions_or_records():
    loaded = loaded_by(
        "import askuser.testing\n"
        "tool = askuser.Tool(frontend=askuser.testing.keys('enter'))\n"
        "tool.handle({'question': 'Hm?', 'options': ['a', 'b']})"
    )
    later = ["_model.decision", "_model.record", "_model.revision", "_view.approval", "_view.readback"]
    later += ["_wire.stream", "_asking.progress", "_terminal.output.notification"]
    assert loaded & {f"askuser.{name}" for name in later} == set()
