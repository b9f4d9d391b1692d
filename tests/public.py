"""What is public must keep working: a listing in `fixtures/` may gain names, and can never lose one."""

import ast
import inspect
import os
import re

from pydantic import BaseModel

import askuser
from tests.person import FIXTURES


def signature(function, inherited=()):
    """Names, kinds and defaults. How an annotation prints differs between Pythons."""
    given = inspect.signature(function)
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


def promises(line):
    """All that a program may rely on in one line of a listing; and the arguments that it must give."""
    name, _, rest = line.partition(" ")
    if not rest.endswith(")"):
        return {name, *(f"{name}: {field}" for field in rest.split()[1:])}, set()
    taken = ast.parse(f"def f{re.sub('^async |<|>', '', rest)}: ...").body[0].args
    by_place = [*taken.posonlyargs, *taken.args]
    defaults = [None] * (len(by_place) - len(taken.defaults)) + taken.defaults + taken.kw_defaults
    arguments = list(zip([*by_place, *taken.kwonlyargs], defaults, strict=True))
    facts = {
        "is async" if rest.startswith("async") else "is not async",
        *(f"{each.arg} at {at}" for at, each in enumerate(by_place)),
        *(f"{each.arg} by name" for each in [*taken.args, *taken.kwonlyargs]),
        *(f"{each.arg}={ast.unparse(default)}" for each, default in arguments if default),
        *(stars for stars, each in (("*", taken.vararg), ("**", taken.kwarg)) if each),
    }
    required = {f"{name}: {each.arg}" for each, default in arguments if not default}
    return {name, *(f"{name}: {fact}" for fact in facts)}, required


def losses(pinned, present):
    now = {line.split()[0]: promises(line) for line in present}
    lost = []
    for line in pinned:
        (promised, required), (kept, now_required) = promises(line), now.get(line.split()[0], (set(), set()))
        lost += [*sorted(promised - kept), *(f"{each} is now required" for each in now_required - required)]
    return lost


def check_pinned(listing, *modules):
    public = dict(
        member
        for module in modules
        for name in module.__all__
        for member in members(f"{module.__name__}.{name}", getattr(module, name))
    )
    # Before any rewriting, so that no variable can make a loss pass.
    assert losses((FIXTURES / listing).read_text().splitlines(), public) == []
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (FIXTURES / listing).write_text("\n".join(public) + "\n")
    assert list(public) == (FIXTURES / listing).read_text().splitlines()
    assert [line for line, docstring in public.items() if not docstring] == []
