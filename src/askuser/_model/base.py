"""The base of every public model."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict

_Class = TypeVar("_Class", bound=type)


class Frozen(BaseModel):
    # Building a schema costs more than drawing the panel. So it waits until a host validates or
    # dumps a model, and code that has already checked its values uses `model_construct`.
    model_config = ConfigDict(frozen=True, defer_build=True, populate_by_name=True)


def public(cls: _Class) -> _Class:
    """Have errors, reprs and pickles name the class by its public path."""
    cls.__module__ = "askuser"
    return cls
