"""What is public must keep working. `fixtures/public.txt` may gain lines, and must never lose one."""

import inspect
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import BaseModel

import askuser
import askuser.testing
from tests.person import FIXTURES


def signature(function):
    """Names, kinds and defaults. How an annotation prints differs between Pythons."""
    given = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in given.parameters.values()]
    return ("async " * inspect.iscoroutinefunction(function)) + str(inspect.Signature(bare))


def members(name, thing):
    """Each public thing: its line in the listing, and its docstring."""
    if not inspect.isclass(thing):
        yield f"{name} {signature(thing)}", thing.__doc__
        return
    if issubclass(thing, BaseModel):
        yield f"{name} fields: {' '.join(thing.model_fields)}", thing.__doc__
    else:
        yield (
            f"{name} {signature(thing.__init__) if '__init__' in vars(thing) else ''}".strip(),
            thing.__doc__,
        )
    for attribute, value in sorted(vars(thing).items()):
        if not attribute.startswith(("_", "model_")):
            called = "" if isinstance(value, property) else f" {signature(getattr(thing, attribute))}"
            yield f"{name}.{attribute}{called}", getattr(thing, attribute).__doc__


def public():
    return dict(
        member
        for module in (askuser, askuser.testing)
        for name in module.__all__
        for member in members(f"{module.__name__}.{name}", getattr(module, name))
    )


def test_names_and_signatures_are_as_pinned():
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (FIXTURES / "public.txt").write_text("\n".join(public()) + "\n")
    assert list(public()) == (FIXTURES / "public.txt").read_text().splitlines()


def test_each_has_a_docstring():
    assert [line for line, docstring in public().items() if not docstring] == []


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
