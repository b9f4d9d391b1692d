"""The public names and signatures are listed in `fixtures/`, so that a change to one shows in a diff."""

import inspect
import os
import re

from pydantic import BaseModel

import askuser
from tests.person import FIXTURES


def signature(function, inherited=()):
    """Names, kinds and defaults. How an annotation prints differs between Pythons."""
    given = inspect.signature(function)
    assert not re.search(r"askuser(\.\w+)*\._", str(given)), f"a private type shows in {function}{given}"
    bare = [
        each.replace(annotation=each.empty)
        for name, each in given.parameters.items()
        if name not in inherited
    ]
    return ("async " * inspect.iscoroutinefunction(function)) + str(inspect.Signature(bare))


def members(name, thing):
    """Each public thing: its line in the listing, and its docstring."""
    if not inspect.isclass(thing):
        yield f"{name} {signature(thing)}", thing.__doc__
        return
    if issubclass(thing, BaseModel):
        yield f"{name} fields: {' '.join(thing.model_fields)}", thing.__doc__
    elif "__init__" in vars(thing) and thing not in (
        askuser.StreamFilter,
        askuser.Panel,
    ):  # A Tool makes those.
        inherited = getattr(thing.__base__, "__dataclass_fields__", ())
        yield f"{name} {signature(thing.__init__, inherited)}", thing.__doc__
    else:
        yield name, thing.__doc__
    for attribute in sorted(vars(thing)):
        # What a framework's base class names is the framework's interface.
        if not attribute.startswith(("_", "model_")) and not any(
            hasattr(base, attribute) for base in thing.__bases__
        ):
            called = f" {signature(getattr(thing, attribute))}" if callable(getattr(thing, attribute)) else ""
            yield (
                f"{name}.{attribute}{called}",
                getattr(thing, attribute).__doc__ if getattr(thing, attribute) else thing.__doc__,
            )


def check_pinned(listing, *modules):
    public = dict(
        member
        for module in modules
        for name in module.__all__
        for member in members(f"{module.__name__}.{name}", getattr(module, name))
    )
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (FIXTURES / listing).write_text("\n".join(public) + "\n")
    assert list(public) == (FIXTURES / listing).read_text().splitlines()
    assert [line for line, docstring in public.items() if not docstring] == []
