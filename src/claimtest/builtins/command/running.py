"""Running a program, with no shell in between, and reading its metrics."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from claimtest.errors import CheckError
from claimtest.plugins import Output

if TYPE_CHECKING:
    from claimtest import Trial

Words = list[list[str]]

KEPT_OUTPUT = 20_000
_KEPT_FOR_METRICS = 16 << 20
_SCRIPTS = {".py", ".r", ".jl", ".m", ".sh", ".js", ".mjs", ".pl", ".rb", ".lua", ".jar"}
_OBJECT = re.compile(r'\{\s*["}]')


class _Object(dict[str, Any]):
    """A JSON object that also keeps its pairs as printed, since a key may be repeated."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def is_script(path: Path) -> bool:
    """Whether a file that a command names is surely code, and never its output."""
    return path.suffix.lower() in _SCRIPTS


def filled(words: Words, trial: "Trial") -> list[str]:
    """The words, with what only the runner knows filled in at their odd places."""
    known = {"python": sys.executable, "device": trial.device}
    # The seed is read only where it is used, since reading it marks the trial as random.
    return [
        "".join(known.get(part) or str(trial.seed) if index % 2 else part for index, part in enumerate(word))
        for word in words
    ]


def run_command(trial: "Trial", run: Words, inputs: Words, cwd: Words, env: Words) -> Output:
    """Give the metrics, and what was printed. All output is also passed on, for the runner to limit and keep."""
    words = filled(run, trial)
    for declared in filled(inputs, trial):
        trial.file(declared)
    # The worker restores both after the trial.
    os.chdir(trial.root.joinpath(*filled(cwd, trial)))
    os.environ.update(variable.partition("=")[::2] for variable in filled(env, trial))
    if (program := shutil.which(words[0])) is None:
        local = os.path.isfile(words[0])
        hint = "; put its interpreter first, or make it executable and write `./` before it" if local else ""
        raise CheckError(f"cannot run `{words[0]}`: there is no such program{hint}")
    trial.file(Path(program).absolute())
    named = {
        path: _stamp(path)
        for word in words[1:]
        if os.path.isfile(path := Path(word.rpartition("=")[2]).absolute())
    }
    for script in filter(is_script, named):
        trial.file(script)
    status, printed, errors = _execute(words)
    if status:
        ending = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        last = [line.strip() for line in errors.splitlines() if line.strip()][-1:]
        raise CheckError(": ".join([f"the command {ending}", *last]))
    # A file that the command names is an input, unless the command wrote to it.
    for path, stamp in named.items():
        if _stamp(path) == stamp:
            trial.file(path)
    output = "\n".join(clipped(text, KEPT_OUTPUT).rstrip() for text in (errors, printed) if text.strip())
    found: dict[str, list[tuple[str, Any]]] = {}
    for keys, value in _numbers(last_object(printed)):
        found.setdefault("_".join(keys), []).append((".".join(keys), value))
    ambiguous = {
        name: " and ".join(f"`{key}` is {str(value)[:40]}" for key, value in values)
        for name, values in found.items()
        if any(value != values[0][1] for _, value in values[1:])
    }
    metrics = {name: values[0][1] for name, values in found.items() if name not in ambiguous}
    return Output(metrics, output, ambiguous=ambiguous)


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit // 4]}\n[…]\n{text[-3 * limit // 4 :]}"


def _stamp(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


def _execute(words: list[str]) -> tuple[int, str, str]:
    def relay(stream: IO[bytes], kept: bytearray) -> None:
        while chunk := os.read(stream.fileno(), 1 << 16):
            kept += chunk
            del kept[:-_KEPT_FOR_METRICS]
            os.write(2, chunk)

    try:
        process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    except OSError as error:
        raise CheckError(f"cannot run `{words[0]}`: {error.strerror}") from None
    kept = bytearray(), bytearray()
    relays = [
        threading.Thread(target=relay, args=pair, daemon=True)
        for pair in zip((process.stdout, process.stderr), kept, strict=True)
    ]
    for thread in relays:
        thread.start()
    status = process.wait()
    for thread in relays:
        # A process that the command left behind may hold its output open for ever.
        thread.join(5)
    return status, kept[0].decode(errors="replace"), kept[1].decode(errors="replace")


def last_object(printed: str) -> _Object:
    """The last outermost JSON object. A broken one after it is an error: the earlier one would be stale."""
    decoder, found, start, broken = json.JSONDecoder(object_pairs_hook=_Object), None, 0, False
    while match := _OBJECT.search(printed, start):
        # Decoding line by line first keeps a log full of near-misses linear.
        line_end = printed.find("\n", match.start()) + 1 or len(printed)
        start, broken = match.end(), True
        for end in (line_end, line_end + (1 << 20)):
            try:
                found, length = decoder.raw_decode(printed[match.start() : end])
                start, broken = match.start() + length, False
            except json.JSONDecodeError as error:
                start = max(start, line_end, match.start() + error.pos)
                if match.start() + error.pos >= end - 1:
                    continue
            except (ValueError, RecursionError):
                start = line_end
            break
    if broken or re.search(r"\{\s*'[^'\n]*'\s*:", printed[start:]):
        raise CheckError(
            "the last object that the command printed is not valid JSON; in Python, use `json.dumps`"
        )
    if found is None:
        raise CheckError(
            'the command printed no JSON object on standard output; end with a line such as {"accuracy": 0.93}'
        )
    return found


def _numbers(printed: _Object, *outer: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each metric with its nested keys. Text is a label, not a metric. `null` stays: many languages print NaN so."""
    for name, value in printed.pairs:
        items = value if isinstance(value, list) else [value]
        if isinstance(value, _Object):
            yield from _numbers(value, *outer, name)
        elif items and not any(isinstance(item, str | dict | list) for item in items):
            yield (*outer, name), value
