"""`askuser history`: draw past read-backs again."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from rich.console import Console
from rich.segment import Segments

from askuser._cli.common import UsageError, layers_for
from askuser._model.record import Record
from askuser._model.settings import Settings
from askuser._store.lines import BadLine
from askuser._store.record_format import to_stored
from askuser._store.search import all_texts
from askuser._store.settings import absolute
from askuser._store.transcript import read_records
from askuser._view.history_matches import folded, with_matches
from askuser._view.rows import segments
from askuser._view.scrollback_record import ReadBack
from askuser._view.theme import STYLES
from askuser._view.words import WORDS

_MOST_REPORTS = 10


def run(args: argparse.Namespace) -> int:
    settings = layers_for(args).resolve()
    name = args.file or settings.transcript
    if not name:
        raise UsageError("name a transcript file, or start one with: askuser config transcript PATH")
    if not args.file and not Path(name).exists():
        _note(f"nothing has been recorded in {name} yet")
        return 0
    records = _records(name)
    if args.search:
        records = _matching(records, args.search)
    if args.json:
        for record in records:
            # As ASCII, a line is safe on a terminal and right in any encoding.
            print(json.dumps(to_stored(record), separators=(",", ":")))
    else:
        _draw(records, settings, args.search, full=args.full)
    return 0


def _records(name: str) -> Iterator[Record]:
    read = skipped = 0
    with open(sys.stdin.fileno() if name == "-" else absolute(name), "rb", closefd=name != "-") as file:
        for entry in read_records(file):
            if isinstance(entry, BadLine):
                skipped += 1
                if skipped <= _MOST_REPORTS:
                    _note(f"{name}, line {entry.number} is skipped: {entry.reason}")
            else:
                read += 1
                yield entry
    if skipped > _MOST_REPORTS:
        _note(f"{name}: {skipped} lines are skipped in all")
    if skipped and not read:
        raise UsageError(f"{name} holds no record that can be read. A transcript has one on each line.")
    if not read:
        _note(f"nothing has been recorded in {name} yet")


def _matching(records: Iterable[Record], search: str) -> Iterator[Record]:
    wanted = folded(search)
    found = False
    for record in records:
        # The zeros keep a match from running from one text into the next.
        if wanted in folded("\0".join(filter(None, all_texts(record)))):
            found = True
            yield record
    if not found:
        _note(f"no ask mentions {search!r}")


def _draw(records: Iterable[Record], settings: Settings, search: str | None, *, full: bool) -> None:
    console = Console()
    for position, record in enumerate(records):
        if position:
            console.line()
        read_back = ReadBack(
            record.outcome, call=record.call, dated=True, markdown=settings.markdown, full=full
        )
        rows = read_back.rows(console.width)
        if search:
            rows = with_matches(rows, filter(None, all_texts(record)), search, WORDS, console.width)
        console.print(Segments(segments(rows, console, STYLES, ascii=settings.ascii)))


def _note(message: str) -> None:
    print(f"askuser: {message}", file=sys.stderr)
