"""Reading the files that a claim names, each with its reader, into one table."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from claimtest.builtins.results.columns import CodedColumn
from claimtest.builtins.results.encoding import compact, encode
from claimtest.builtins.results.paths import find_files
from claimtest.builtins.results.table import RunTable
from claimtest.errors import InputError, Problem, file_error
from claimtest.plugins import Reader, ReadOptions, Sheet, registry
from claimtest.plugins.reader import require_within_limits
from claimtest.readers import arrow
from claimtest.readers.captures import AmbiguousMatchError, NamePattern
from claimtest.readers.names import quoted, rule_name, tidy
from claimtest.readers.opening import is_lfs_pointer

_MOST_FAULTY_FILES = 20
_MOST_NOTES = 8


def load_table(root: Path, arguments: Mapping[str, Any]) -> RunTable:
    """`arguments` has `file`, and may have `split_names` and the fields of `ReadOptions`."""
    # Arrow's own allocator holds on to freed memory, and is the slower one for a single pass.
    pa.set_memory_pool(pa.system_memory_pool())
    options = ReadOptions(**{key: arguments[key] for key in ReadOptions._fields if key in arguments})
    sheets, problems, rows = [], list[Problem](), 0
    for shown, captures in find_files(root, arguments["file"]).captures.items():
        in_file = [name for name in options.key_columns if name not in captures]
        try:
            sheet = _read(root / shown, shown, options._replace(key_columns=in_file))
            if captures and not len(sheet):
                # The path names a run, which left nothing. An empty row keeps it from being lost.
                sheet.columns, sheet.lines = [_repeated("", 1) for _ in sheet.headings], ()
            size = max(len(sheet), 1)
            _add_columns(sheet, {name: _repeated(text, size) for name, text in captures.items()})
            for heading, pattern in arguments.get("split_names", {}).items():
                _split(sheet, heading, NamePattern(pattern))
        except AmbiguousMatchError as error:
            problems.append(Problem(shown, None, None, str(error)))
        except InputError as error:
            problems += error.problems
        else:
            if not len(sheet):
                sheet.notes.append(f"`{shown}` has no rows, so no run or item is taken from it.")
            sheets.append(sheet)
            require_within_limits(arguments["file"], rows := rows + len(sheet), len(sheet.headings))
        if len(problems) >= _MOST_FAULTY_FILES:
            break
    if problems:
        raise InputError(*problems)
    return _joined(arguments["file"], sheets)


@cache
def _readers() -> dict[str, Reader]:
    return {name: registry.load("readers", name) for name in registry.installed("readers")}


def _read(path: Path, shown: str, options: ReadOptions) -> Sheet:
    if is_lfs_pointer(path):
        raise file_error(shown, "is only a pointer to a file in Git LFS; run `git lfs pull`")
    keys = [key for key in ("rows", "sheet", "metrics") if getattr(options, key)]
    able = {name: r for name, r in _readers().items() if {*keys} <= {*r.understands}}
    for priority in sorted({reader.priority for reader in able.values()}, reverse=True):
        willing = [
            name for name, reader in able.items() if reader.priority == priority and reader.accepts(path)
        ]
        if len(willing) > 1:
            raise file_error(
                shown, f"the readers `{willing[0]}` and `{willing[1]}` both accept it; uninstall one"
            )
        if willing:
            sheet = able[willing[0]].read(path, shown, options)
            sheet.headings = [tidy(heading) for heading in sheet.headings]
            sheet.columns = [arrow.as_texts(column, options.decimal) for column in sheet.columns]
            return sheet
    if path.is_dir():
        raise file_error(shown, f"is a folder, not a file; name the files in it, as in `{shown}/{{run}}.csv`")
    if keys:
        raise file_error(shown, f"this kind of file cannot be read with {quoted(keys)}")
    raise file_error(shown, f"a {path.suffix} file cannot be read; save the table as CSV")


def _repeated(text: str, count: int) -> pa.ChunkedArray:
    return pa.chunked_array([pa.repeat(arrow.from_texts([text])[0], count)])


def _add_columns(sheet: Sheet, columns: dict[str, pa.ChunkedArray]) -> None:
    """Add what a pattern captured. The file may have a column of that name only if it says the same."""
    for name, cells in columns.items():
        if name not in sheet.headings:
            sheet.headings.append(name)
            sheet.columns.append(cells)
        elif not sheet.columns[sheet.headings.index(name)].equals(cells):
            raise file_error(sheet.shown, f"has a column `{name}` of its own; give the capture another name")


def _split(sheet: Sheet, heading: str, pattern: NamePattern) -> None:
    """Add a column for each capture. They stay empty where a cell does not fit the pattern."""
    alike = [i for i, other in enumerate(sheet.headings) if rule_name(other) == rule_name(heading)]
    if len(alike) != 1:
        message = f"`split_names` needs one column `{heading}`; the columns are {quoted(sheet.headings, 20)}"
        raise file_error(sheet.shown, message)
    column = encode(sheet.columns[alike[0]])
    found = [pattern.match(text) or {} for text in column.texts()]
    parts = {name: arrow.from_texts([each.get(name, "") for each in found]) for name in pattern.names}
    _add_columns(
        sheet, {name: pa.chunked_array([arrow.take(texts, column.codes)]) for name, texts in parts.items()}
    )


def _joined(shown: str, sheets: list[Sheet]) -> RunTable:
    """Columns are matched by heading, and are empty in the rows of a file that lacks them."""
    sizes = [len(sheet) for sheet in sheets]
    by_heading: dict[tuple[str, int], dict[int, pa.ChunkedArray]] = defaultdict(dict)
    for index, sheet in enumerate(sheets):
        seen = Counter[str]()
        for heading, cells in zip(sheet.headings, sheet.columns, strict=True):
            seen[heading] += 1
            by_heading[heading, seen[heading]][index] = cells
        sheet.columns = []
    require_within_limits(shown, sum(sizes), len(by_heading))
    headings = [heading for heading, _ in by_heading]

    def encoded(key: tuple[str, int]) -> CodedColumn:
        # Each column's text is freed as soon as it is encoded.
        found = by_heading.pop(key)
        parts = (found[i] if i in found else _repeated("", size) for i, size in enumerate(sizes))
        return encode(pa.chunked_array([chunk for part in parts for chunk in part.chunks], arrow.TEXT))

    with ThreadPoolExecutor(2) as threads:
        columns = list(threads.map(encoded, list(by_heading)))
    lines = [
        np.asarray(s.lines, int) if len(s.lines) else np.zeros(n, int)
        for s, n in zip(sheets, sizes, strict=True)
    ]
    notes = list(dict.fromkeys(note for sheet in sheets for note in sheet.notes))
    if len(notes) > _MOST_NOTES + 1:
        notes[_MOST_NOTES:] = [f"There are {len(notes) - _MOST_NOTES:,} more such notes on `{shown}`."]
    return RunTable(
        shown=shown,
        files=[sheet.shown for sheet in sheets],
        headings=headings,
        header_line=sheets[0].header_line if sheets[0].shown == shown else None,
        # Of several, the one that leaves the decimal mark most in doubt.
        separator=max((sheet.separator for sheet in sheets), key=["", "|", ",", "\t", ";"].index),
        problems=[problem for sheet in sheets for problem in sheet.problems],
        notes=notes,
        cautions=list(dict.fromkeys(caution for sheet in sheets for caution in sheet.cautions)),
        columns=columns,
        origins=np.repeat(compact(np.arange(len(sheets))), sizes),
        lines=compact(np.concatenate(lines)),
    )
