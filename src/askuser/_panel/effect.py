"""What a panel asks its driver to do, since the panel itself does no I/O."""

from typing import Literal, NamedTuple

from askuser._model.base import public


@public
class Effect(NamedTuple):
    """Something for a driver to do. The driver gives the result to `Panel.finish_effect`.

    `find_files`: `text` has just been pasted, and may be the paths of files to attach in its place.
    `read_clipboard`: paste the clipboard's image or text. `edit`: have the person edit `text` in their
    external editor. `suspend`: stop the job, as ctrl+z does.
    """

    kind: Literal["find_files", "read_clipboard", "edit", "suspend"]
    text: str = ""
