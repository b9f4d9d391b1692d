"""The base of every public model."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict

_Class = TypeVar("_Class", bound=type)


class Frozen(BaseModel):
    # Building pydantic's schemas takes longer than drawing the panel. `defer_build` puts that off until a
    # model is validated or dumped, and code that has already checked its values uses `model_construct`.
    model_config = ConfigDict(frozen=True, defer_build=True, populate_by_name=True)

    def __setstate__(self, state: dict[Any, Any]) -> None:
        # A pickle from an earlier release lacks the fields that were added since.
        super().__setstate__({**state, "__dict__": dict(self.model_construct(**state["__dict__"]))})


def public(cls: _Class) -> _Class:
    """Have errors, reprs and pickles name the class by its public path."""
    cls.__module__ = "askuser"
    return cls
