"""The base of every public model."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # Building a schema costs more than drawing the panel. So it waits until a host validates or
    # dumps a model, and code that has already checked its values uses `model_construct`.
    model_config = ConfigDict(frozen=True, defer_build=True, populate_by_name=True)
