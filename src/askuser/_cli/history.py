"""`askuser history`: find past asks, and print the summary that each left in the scrollback."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from rich.console import Console
from rich.segment import Segments

from askuser._cli.common import UsageError, layers_for
from askuser._model.record import Record
from askuser._model.revision import earlier_to_compare
from askuser._model.settings import Settings
from askuser._store.record_format import to_stored
from askuser._store.revisions import Revisions
from askuser._store.search import Query, all_texts
from askuser._store.settings import absolute
from askuser._store.transcript import history, revising_records
from askuser._view.history_matches import folded, with_matches
from askuser._view.rows import segments
from askuser._view.scrollback_record import ReadBack
from askuser._view.theme import STYLES
from askuser._view.words import WORDS

_MOST_REPORTS = 10


def run(args: argparse.Namespace) -> int:
    settings = layers_for(args).resolve()
    query = _query(args)
    if args.last is not None and args.last < 1:
        raise UsageError(f"--last takes a number from 1 up, not {args.last}")
    name = args.file or settings.transcript
    if not name:
        raise UsageError("name a transcript file, or start one with: askuser config transcript PATH")
    if not args.file and not Path(name).exists():
        _note(f"nothing has been recorded in {name} yet")
        return 0
    search = _Search(name, query)
    records = search.newest(args.last) if args.last else search.oldest_first()
    if args.json:
        for record in records:
            # `json.dumps` escapes all but ASCII, so each line is safe on a terminal and in any encoding.
            print(json.dumps(to_stored(record), separators=(",", ":")))
    else:
        _draw(records, search.revisions(), query, settings, full=args.full)
    search.report(_nothing_found(args))
    return 0


def _query(args: argparse.Namespace) -> Query:
    words = folded(args.search or "").split() or None
    chosen = None if args.chosen is None else folded(args.chosen or args.search or "").split()
    since = None if args.since is None else _date(args.since)
    return Query(words, chosen, since, Path.cwd() if args.here else None)


def _date(text: str) -> datetime:
    try:
        # Python 3.10 does not read Z as UTC.
        return datetime.fromisoformat(text.strip().replace("Z", "+00:00"))
    except ValueError:
        raise UsageError(
            f"--since takes a date like 2030-01-31 or '2030-01-31 14:30', not {text!r}"
        ) from None


def _nothing_found(args: argparse.Namespace) -> str:
    """The message for a search that kept no record. It names each condition."""
    chosen = args.chosen or args.search
    conditions = {
        f"mentions {args.search!r}": args.search and args.chosen != "",
        f"has {chosen!r} in an answer" if chosen else "was answered": args.chosen is not None,
        f"ended on or after {args.since}": args.since,
        "is recorded as made in this directory or under it": args.here,
    }
    return "no ask " + " and ".join(text for text, applies in conditions.items() if applies)


class _Search:
    """One pass over the transcript `name`, which counts what it reads, keeps and skips."""

    def __init__(self, name: str, query: Query) -> None:
        self._name = name
        self._query = query
        self._read = self._kept = self._skipped = 0
        self._revising: list[Record] | None = None

    def oldest_first(self) -> Iterator[Record]:
        return filter(self._keeps, self._records(newest_first=False))

    def newest(self, count: int) -> list[Record]:
        """The newest `count` records that the query keeps, oldest first. No earlier record is read."""
        kept, self._revising = [], []
        for record in self._records(newest_first=True):
            if record.replaces:
                self._revising.append(record)
            if self._keeps(record):
                kept.append(record)
                if len(kept) == count:
                    break
        return kept[::-1]

    def revisions(self) -> Revisions:
        """The records of changed answers: at least those that replace a record which the query keeps."""
        if self._revising is not None:
            # A revision comes after the record that it replaces, so reading from the end has met them all.
            return Revisions(reversed(self._revising))
        # Finding revisions takes a pass of its own, and a pipe cannot be read twice.
        path = absolute(self._name)
        return Revisions(revising_records(path) if self._name != "-" and path.is_file() else ())

    def report(self, nothing_found: str) -> None:
        if self._skipped > _MOST_REPORTS:
            _note(f"{self._name}: {self._skipped} lines are skipped in all")
        if self._skipped and not self._read:
            raise UsageError(
                f"{self._name} holds no record that can be read. A transcript has one on each line."
            )
        if not self._kept:
            _note(nothing_found if self._read else f"nothing has been recorded in {self._name} yet")

    def _records(self, *, newest_first: bool) -> Iterator[Record]:
        is_stdin = self._name == "-"
        with open(0 if is_stdin else absolute(self._name), "rb", closefd=not is_stdin) as file:
            yield from history(file, newest_first=newest_first, on_bad_line=self._skip)

    def _keeps(self, record: Record) -> bool:
        is_kept = self._query.keeps(record)
        self._read += 1
        self._kept += is_kept
        return is_kept

    def _skip(self, message: str) -> None:
        self._skipped += 1
        if self._skipped <= _MOST_REPORTS:
            _note(f"{self._name}, {message}")


def _draw(
    records: Iterable[Record], revisions: Revisions, query: Query, settings: Settings, *, full: bool
) -> None:
    console = Console()
    wanted = [*(query.words or ()), *(query.chosen or ())]
    for position, record in enumerate(records):
        if position:
            console.line()
        read_back = ReadBack(
            record.outcome,
            call=record.call,
            dated=True,
            markdown=settings.markdown,
            full=full,
            replaces=earlier_to_compare(record),
            replaced_at=revisions.changed_at(record),
        )
        rows = read_back.rows(console.width)
        if wanted:
            rows = with_matches(rows, all_texts(record), wanted, WORDS, console.width)
        console.print(Segments(segments(rows, console, STYLES, ascii=settings.ascii)))


def _note(message: str) -> None:
    print(f"askuser: {message}", file=sys.stderr)
