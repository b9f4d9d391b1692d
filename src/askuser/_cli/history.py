"""`askuser history`: find past asks, and print the summary that each left in the scrollback."""

import argparse
import io
import json
import shlex
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import cached_property
from pathlib import Path

from rich.console import Console
from rich.segment import Segments

from askuser._cli.common import UsageError, layers_for, note
from askuser._cli.dates import period
from askuser._model.record import Record
from askuser._model.revision import earlier_to_compare
from askuser._model.settings import Settings, absolute
from askuser._store.lines import BadLine, Wanted
from askuser._store.record_format import to_stored
from askuser._store.revisions import Revisions
from askuser._store.search import Query, all_texts
from askuser._store.sieve import sieve
from askuser._store.transcript import may_revise, read_records, read_records_reversed, revising_records
from askuser._view.readback.history_matches import folded, with_matches
from askuser._view.readback.record import ReadBack
from askuser._view.rows import segments
from askuser._view.theme import STYLES
from askuser._view.words import WORDS

_MOST_REPORTS = 10
_Reader = Callable[[io.BufferedReader, Wanted], Iterator[Record | BadLine]]


def run(args: argparse.Namespace) -> int:
    settings = layers_for(args).resolve()
    query = _query(args)
    if args.last is not None and args.last < 1:
        raise UsageError(f"--last takes a number from 1 up, not {args.last}")
    name = " ".join(args.file) or settings.transcript
    if not name:
        raise UsageError("name a transcript file, or start one with: askuser config transcript PATH")
    if not args.file and not Path(name).exists():
        note(f"nothing has been recorded in {name} yet")
        return 0
    if args.file and name != "-" and (absolute(name).is_dir() or not absolute(name).exists()):
        raise UsageError(f"there is no file {name!r}. To search for words, use --search {shlex.quote(name)}")
    search = _Search(name, query)
    records = search.newest(args.last) if args.last else search.oldest_first()
    if args.json:
        for record in records:
            # `json.dumps` escapes all but ASCII, so each line is safe on a terminal and in any encoding.
            print(json.dumps(to_stored(record), separators=(",", ":")))
    else:
        _draw(records, search, query, settings, full=args.full)
    search.report(_nothing_found(args))
    return 0


def _query(args: argparse.Namespace) -> Query:
    words = folded(args.search or "").split() or None
    chosen = None if args.chosen is None else folded(args.chosen or args.search or "").split()
    since = None if args.since is None else _period("--since", args.since)[0]
    until = None if args.until is None else _period("--until", args.until)[1]
    return Query(words, chosen, since, until, Path.cwd() if args.here else None)


def _period(flag: str, text: str) -> tuple[datetime, datetime]:
    try:
        return period(text)
    except (ValueError, OverflowError):
        forms = "2030-01-31, '2030-01-31 14:30', yesterday or 7d"
        raise UsageError(f"{flag} takes a date like {forms}, not {text!r}") from None


def _nothing_found(args: argparse.Namespace) -> str:
    """The message for a search that kept no record. It names each condition."""
    chosen = args.chosen or args.search
    conditions = {
        f"mentions {args.search!r}": args.search and args.chosen != "",
        f"has {chosen!r} in an answer" if chosen else "was answered": args.chosen is not None,
        f"ended since {args.since}": args.since,
        f"ended by {args.until}": args.until,
        "is recorded as made in this directory or under it": args.here,
    }
    return "no ask " + " and ".join(text for text, applies in conditions.items() if applies)


class _Search:
    """One pass over the transcript `name`, which counts what it reads, keeps and skips."""

    def __init__(self, name: str, query: Query) -> None:
        self._name = name
        self._query = query
        self._sieve = sieve(query.all_words)
        self._read = self._kept = self._skipped = 0
        self._revising: list[Record] | None = None

    def oldest_first(self) -> Iterator[Record]:
        return filter(self._keeps, self._records(read_records, self._sieve))

    def newest(self, count: int) -> list[Record]:
        """The newest `count` records that the query keeps, oldest first. No earlier record is read."""
        kept, self._revising = [], []
        for record in self._records(
            read_records_reversed, lambda line: self._sieve(line) or may_revise(line)
        ):
            if record.replaces:
                self._revising.append(record)
            if self._keeps(record):
                kept.append(record)
                if len(kept) == count:
                    break
        return kept[::-1]

    @cached_property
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
            note(f"{self._name}: {self._skipped} lines are skipped in all")
        if self._skipped and not self._read:
            raise UsageError(
                f"{self._name} holds no record that can be read. A transcript has one on each line."
            )
        if not self._kept:
            note(nothing_found if self._read else f"nothing has been recorded in {self._name} yet")

    def _records(self, read: _Reader, wanted: Wanted) -> Iterator[Record]:
        is_stdin = self._name == "-"
        with open(0 if is_stdin else absolute(self._name), "rb", closefd=not is_stdin) as file:
            # Every line is parsed until one is a record, which shows that this is a transcript.
            for entry in read(file, lambda line: not self._read or wanted(line)):
                if isinstance(entry, Record):
                    yield entry
                    continue
                self._skipped += 1
                if self._skipped <= _MOST_REPORTS:
                    note(f"{self._name}, {entry.message}")

    def _keeps(self, record: Record) -> bool:
        is_kept = self._query.keeps(record)
        self._read += 1
        self._kept += is_kept
        return is_kept


def _draw(
    records: Iterable[Record], search: _Search, query: Query, settings: Settings, *, full: bool
) -> None:
    console = Console()
    wanted = query.all_words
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
            replaced_at=search.revisions.changed_at(record),
        )
        rows = read_back.rows(console.width)
        if wanted:
            rows = with_matches(rows, all_texts(record), wanted, WORDS, console.width)
        console.print(Segments(segments(rows, console, STYLES, ascii=settings.ascii)))
