import inspect
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import askuser
import askuser.testing
from tests.public import check_pinned, losses


def test_names_and_signatures_are_as_pinned_and_have_docstrings():
    check_pinned("public.txt", askuser, askuser.testing)


@pytest.mark.parametrize(
    ("present", "is_loss"),
    [
        (["f (a, b=1, *, c=2, d=3)", "M fields: x y z", "g ()"], False),
        (["f (a, b=1, *, c=2)"], True),
        (["f (a, b=1, *, c=2)", "M fields: x"], True),
        (["f (a, b=1)", "M fields: x y"], True),
        (["f (a, *, b=1, c=2)", "M fields: x y"], True),
        (["f (a, b=0, *, c=2)", "M fields: x y"], True),
        (["f (a, b=1, *, c=2, d)", "M fields: x y"], True),
        (["f async (a, b=1, *, c=2)", "M fields: x y"], True),
    ],
)
def test_a_pin_allows_only_additions(present, is_loss):
    assert bool(losses(["f (a, b=1, *, c=2)", "M fields: x y"], present)) == is_loss


def test_a_lost_name_fails_even_when_snapshots_are_updated(tmp_path, monkeypatch):
    (tmp_path / "public.txt").write_text("askuser.gone ()\n")
    monkeypatch.setattr("tests.public.FIXTURES", tmp_path)
    monkeypatch.setenv("UPDATE_SNAPSHOTS", "1")
    with pytest.raises(AssertionError):
        check_pinned("public.txt", askuser)
    assert (tmp_path / "public.txt").read_text() == "askuser.gone ()\n"


@pytest.mark.parametrize("name", askuser.__all__)
def test_type_hints_resolve_and_classes_show_their_public_path(name):
    thing = getattr(askuser, name)
    functions = [thing]
    if inspect.isclass(thing):
        assert thing.__module__ == "askuser"
        members = {key: each for key, each in vars(thing).items() if key[0] != "_" or key == "__init__"}
        functions = list(filter(inspect.isfunction, members.values()))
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
