"""`askuser config`: show the settings and where each came from, or store one."""

import argparse
from pathlib import Path

from askuser._cli.common import layers_for, note
from askuser._model.settings import Layer, SettingsError
from askuser._presets import get_preset
from askuser._store.settings import default_settings_file
from askuser._store.settings_edit import store_setting, unset_setting
from askuser._store.values import checked_key, find_key


def run(args: argparse.Namespace) -> int:
    path = default_settings_file()
    if path is None:
        raise SettingsError("there is no folder for the settings: set HOME or XDG_CONFIG_HOME")
    if args.value is not None:
        return _store(path, args)
    key = None if args.key is None else checked_key(args.key, "config")
    settings = layers_for(args).explain()
    _show({key: settings[key]} if key else settings)
    if key is None:
        print(f"\nSettings are stored in {path}")
    return 0


def _store(path: Path, args: argparse.Namespace) -> int:
    preset = get_preset(args.preset).settings
    if args.value == "unset":
        unset_setting(path, args.key)
    else:
        store_setting(path, args.key, args.value, preset=preset)
    try:
        settings = layers_for(args).explain()
    except SettingsError as error:
        note(f"the change is stored, but something else is wrong: {error}")
        return 0
    if key := find_key(args.key):
        _show({key: settings[key]})
        origin = settings[key].origin
        if args.value != "unset" and not origin.startswith(str(path)):
            note(f"the change is stored in {path}, but {origin} wins over it.")
    return 0


def _show(settings: Layer) -> None:
    rows = [(key, _worded(given.value), given.origin) for key, given in settings.items()]
    key_width = max(len(key) for key, _, _ in rows)
    # Long values do not widen the column, or one path would push every row's origin off the screen.
    value_width = max((len(value) for _, value, _ in rows if len(value) < 20), default=0)
    for key, value, origin in rows:
        print(f"{key:{key_width}}  {value:{value_width}}  {origin}")


def _worded(value: object) -> str:
    if isinstance(value, str):
        return value if value.isprintable() else repr(value)
    return str(value).lower()
