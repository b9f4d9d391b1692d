"""Taking typed fields from one object of a call, under any of their spellings."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any

from askuser._wire.lenient_json import Numeral, Unreadable, decode, utf8_size
from askuser._wire.quoting import as_json, excerpt, member_path

Spellings = Mapping[str, tuple[str, ...]]
Mend = Callable[[str], str]

# Only a host's own form may use these in full.
FORM_SPELLINGS: Spellings = {
    "default": ("default", "defaultValue", "defaultOption", "defaultAnswer"),
    "checks": ("checks",),
}
QUESTION_SPELLINGS: Spellings = {
    "id": ("id",),
    "header": ("header", "heading"),
    "question": ("question",),
    "context": ("context",),
    "type": ("type", "kind", "question_type", "input_type"),
    "multi_select": (
        "multiSelect",
        "multi_select",
        "several",
        "allowMultiple",
        "multiple",
        "multi",
        "isMultiSelect",
    ),
    "other": ("other", "allowFreeform", "allow_other", "isOther", "custom"),
    "hide_other": ("hide_other",),
    "secret": ("secret", "isSecret", "password", "isPassword", "sensitive", "masked"),
    "placeholder": ("placeholder",),
    "options": ("options", "answers", "choices", "follow_up"),
    **FORM_SPELLINGS,
}
OPTION_SPELLINGS: Spellings = {
    "label": ("label", "answer"),
    "description": ("description", "says"),
    "value": ("value",),
    "recommended": ("recommended", "isRecommended"),
    "is_default": ("default", "isDefault"),
    "preview": ("preview", "shows"),
    "action": ("action",),
    "prefill": ("prefill",),
}
# These keys mean different things to different programs. Each is read as the first field below that lists it
# and that the call lacks.
QUESTION_FALLBACKS: Spellings = {
    "question": ("prompt", "text", "title"),
    "header": ("title",),
    "context": ("description", "content", "prompt", "text", "title"),
}
# A question with no key for its text at all is asked by its header. An empty text is a fault, though.
HEADER_AS_QUESTION: Spellings = {"question": QUESTION_SPELLINGS["header"]}
OPTION_FALLBACKS: Spellings = {
    "label": ("title", "name", "text", "value"),
    "description": ("text", "title"),
    "value": ("id",),
    "preview": ("markdown",),
}

_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
# A shorter name is one slip away from too many other words, and no field has a longer one.
_SLIP_LENGTHS = range(5, 20)


def is_empty(value: object) -> bool:
    return value is None or value == "" or value == []


def scalar_text(value: object) -> str | None:
    """A string, number or boolean as it was written. `None` for anything else."""
    if isinstance(value, str):
        return value
    if isinstance(value, Numeral):
        return value.spelling
    return as_json(value) if isinstance(value, int | float) else None


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def unwrapped(value: object) -> object:
    """The list in `{"item": [...]}`, which is how a list comes out of XML. Anything else as it is."""
    if isinstance(value, dict) and len(value) == 1 and "item" in value:
        return [] if is_empty(value["item"]) else as_list(value["item"])
    return value


def holds_list(value: object) -> bool:
    """Whether `value` is a non-empty list, even one inside a JSON string or a wrapper object."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        try:
            value = decode(value)
        except Unreadable:
            return False
    value = unwrapped(value)
    if isinstance(value, dict):
        return any(isinstance(value.get(key), list) for key in QUESTION_SPELLINGS["options"])
    return isinstance(value, list) and bool(value)


def folded(name: str) -> str:
    """`multiSelect`, `multi_select` and `Multi-Select` as one name."""
    return name.lower().replace("_", "").replace("-", "").replace(" ", "")


@lru_cache(maxsize=256)
def _slips(name: str) -> frozenset[str]:
    """`name`, and `name` with each letter left out. Two names that are one slip apart share one of these."""
    name = folded(name)
    slips = (name[:at] + name[at + 1 :] for at in range(len(name) + 1) if len(name) < _SLIP_LENGTHS.stop)
    return frozenset(slip for slip in slips if len(slip) in _SLIP_LENGTHS)


def with_case_styles(sent: dict[str, Any], spellings: Spellings) -> Spellings:
    """`spellings`, extended with the keys of `sent` that differ from one only in case or separators."""
    unknown = {key: folded(key) for key in sorted(set(sent).difference(*spellings.values()))}
    if not unknown:
        return spellings
    widened = {}
    for field, keys in spellings.items():
        names = set(map(folded, keys))
        widened[field] = (*keys, *(key for key, name in unknown.items() if name in names))
    return widened


def with_fallbacks(sent: dict[str, Any], spellings: Spellings, fallbacks: Spellings) -> Spellings:
    """`spellings`, extended so that each field missing from `sent` is read from a fallback name."""
    spare = {
        folded(key): key for key, each in sent.items() if not isinstance(each, bool) and scalar_text(each)
    }
    for field, keys in fallbacks.items():
        found = next((key for key in keys if key in spare), None)
        if found and all(is_empty(sent.get(key)) for key in spellings[field]):
            spellings = {**spellings, field: (*spellings[field], spare.pop(found))}
    return spellings


class Fields:
    """One object of a call. A field that is wrong adds to `faults`, and reads as if it were absent."""

    def __init__(
        self,
        sent: dict[str, Any],
        path: str,
        spellings: Spellings,
        faults: list[str],
        max_bytes: Mapping[str, int],
        mend: Mend,
    ) -> None:
        self._sent = sent
        self._path = path
        self._spellings = spellings
        self._faults = faults
        self._max_bytes = max_bytes
        self._mend = mend
        self._faulty: set[str] = set()

    def given(self, field: str) -> list[str]:
        """The spellings under which the field was sent with a value."""
        return [key for key in self._spellings.get(field, ()) if not is_empty(self._sent.get(key))]

    def path(self, field: str) -> str:
        """The field's path, in the spelling that was sent."""
        keys = self.given(field) or [key for key in self._spellings[field] if key in self._sent]
        return member_path(self._path, (keys or self._spellings[field])[0])

    def fault(self, field: str, complaint: str) -> None:
        """Record what is wrong with a field. Only a field's first fault is recorded."""
        if field not in self._faulty:
            self._faulty.add(field)
            self._faults.append(f"{self.path(field)} {complaint}")

    def refuse_unknown(self) -> None:
        allowed = f"is not a field; the fields are {', '.join(chain(*self._spellings.values()))}"
        self._faults += [f"{member_path(self._path, key)} {allowed}" for key in self._unknown()]

    def refuse_misspelt(self) -> None:
        """Refuse a name that is one slip away from a missing field's, since its value would be dropped."""
        unknown = [key for key in self._unknown() if not is_empty(self._sent[key])]
        if not unknown:
            return
        missing = (keys for field, keys in self._spellings.items() if not self.given(field))
        meant = {slip: keys[0] for keys in missing for key in keys for slip in _slips(key)}
        for key in unknown:
            if shared := meant.keys() & _slips(key):
                path = member_path(self._path, key)
                self._faults.append(f'{path} is not a field; did you mean "{meant[min(shared)]}"?')

    def refuse_unknown_lists(self, advice: str) -> None:
        """Refuse a list under an unknown name: it may be the options, which would be silently dropped."""
        self._faults += [
            f"{member_path(self._path, key)} holds a list, but is not a field here; {advice}"
            for key in self._unknown()
            if holds_list(self._sent[key])
        ]

    def raw(self, field: str) -> Any:
        keys = self.given(field)
        for key in keys[1:]:
            if self._sent[key] != self._sent[keys[0]]:
                self.fault(field, f"differs from {key}, which is the same field; give one of them")
        return unwrapped(self._sent[keys[0]]) if keys else None

    def verbatim(self, field: str) -> str | None:
        """An id or a value, which goes back to the model unchanged: it is neither mended nor stripped."""
        return self._checked_text(field, self.raw(field))

    def text(self, field: str, *, required: bool = False) -> str | None:
        """Text for the person to read."""
        text = self._checked_text(field, self._mended(self.raw(field)))
        if text and not text.isspace():
            return text
        if required:
            sent = [self._sent[key] for key in self._spellings[field] if key in self._sent]
            self.fault(field, f"is {excerpt(sent[0]) if sent else 'missing'}; it needs some text")
        return None

    def rows(self, field: str) -> str | None:
        """The field's text, which may have been sent as a list of lines."""
        value = self.raw(field)
        rows = [self._mended(row) for row in as_list(value)]
        if isinstance(value, str) and field in self._max_bytes:
            rows = rows[0].split("\n")
        return "\n".join(self._checked_text(field, row, at) or "" for at, row in enumerate(rows)) or None

    def flag(self, field: str, *, default: bool = False) -> bool:
        value = self.raw(field)
        if value is None or isinstance(value, bool):
            return default if value is None else value
        flag = _FLAGS.get((scalar_text(value) or "").strip().lower())
        if flag is None:
            self.fault(field, f"is {excerpt(value)}; it must be true or false")
        return bool(flag)

    def items(self, field: str) -> list[Any]:
        """The field as a list. It may have been sent as a JSON string of a list, or as a lone object."""
        value = self.raw(field)
        if isinstance(value, str):
            try:
                value = unwrapped(decode(value))
            except Unreadable as unreadable:
                self.fault(field, f"must be a list, but is a string that {unreadable}")
                return []
        if isinstance(value, list):
            return value
        if isinstance(value, dict):
            return [value] if value else []
        if value is not None:
            self.fault(field, f"is {excerpt(value)}; it must be a list")
        return []

    def _unknown(self) -> list[str]:
        known = set(chain(*self._spellings.values()))
        return [key for key in self._sent if key not in known]

    def _mended(self, value: Any) -> Any:
        return self._mend(value) if isinstance(value, str) else value

    def _checked_text(self, field: str, value: object, row: int | None = None) -> str | None:
        if value is None:
            return None
        text = scalar_text(value)
        limit = self._max_bytes.get(field)
        if text is None:
            complaint = f"is {excerpt(value)}; it must be a string"
        elif limit and utf8_size(text) > limit:
            complaint = f"is {utf8_size(text)} bytes; at most {limit}"
        else:
            return text
        if row is None:
            self.fault(field, complaint)
        else:
            self._faults.append(f"{self.path(field)}[{row}] {complaint}")
        return text
