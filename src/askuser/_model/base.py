"""The base of every public model."""

from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, model_serializer

_Class = TypeVar("_Class", bound=type)


class Frozen(BaseModel):
    # Building pydantic's schemas takes longer than drawing the panel. `defer_build` puts that off until a
    # model is validated or dumped, and code that has already checked its values uses `model_construct`.
    model_config = ConfigDict(frozen=True, defer_build=True, populate_by_name=True)


class Extended(Frozen):
    """A model that has gained fields. Its JSON leaves each out while it is unused, for older readers."""

    _later_fields: ClassVar[tuple[str, ...]]

    @model_serializer(mode="wrap")
    def _omit_what_is_unused(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # This has no return annotation, because pydantic would use one as the model's JSON schema.
        fields: dict[str, Any] = dump(self)
        for name in self._later_fields:
            if getattr(self, name) == self.__pydantic_fields__[name].default:
                fields.pop(name, None)
        return fields


def public(cls: _Class) -> _Class:
    """Have errors, reprs and pickles name the class by its public path."""
    cls.__module__ = "askuser"
    return cls


def not_blank(text: str | None) -> str | None:
    """A validator for a field that has to say something, if it is given."""
    if text is not None and not text.strip():
        raise ValueError("must not be blank")
    return text
