"""The last run's results, which stand in for a new run only while all that they rest on is unchanged."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from claimtest.errors import InputError, Problem, StorageError
from claimtest.files import digest
from claimtest.observing import Observation, still_hold
from claimtest.results import Results, dump_results, parse_results
from claimtest.results.model import TrialCount
from claimtest.run.store import Store
from claimtest.sources.libraries import digest_sources, installed

# Taken on import, so that it names the code that is running even if the files change later.
_ENGINE = digest_sources(Path(__file__).parents[1])


class Findings(NamedTuple):
    """What a run has to tell. `order` has the ids of the selected claims, as their verdicts were given."""

    results: Results
    pictures: dict[str, bytes]
    warnings: list[Problem]
    order: list[str]


class Memory:
    """One entry of the cache for each profile. It answers only the request that it was written for."""

    def __init__(self, root: Path, patterns: Sequence[str], profile: str, seed_offset: int) -> None:
        self._store, self._key = Store(root), digest(profile)
        # A pattern may be a relative path, and the results hide the paths of the user and of Python.
        places = [
            str(root),
            os.getcwd() if patterns else "",
            os.path.expanduser("~"),
            sys.prefix,
            sys.base_prefix,
        ]
        self._request = digest([list(patterns), seed_offset, places, _ENGINE, sys.version, installed()])

    def recall(self) -> Findings | None:
        entry = self._store.read("results", self._key)
        if entry is None or entry[0]["request"] != self._request:
            return None
        head, body = entry
        ends = accumulate(head["sizes"], initial=0)
        observations, results, *pictures = (body[start:end] for start, end in pairwise(ends))
        if not still_hold(json.loads(observations, object_hook=lambda marked: Path(marked["path"]))):
            return None
        if any(self._store.checksum("trials", key) != known for key, known in head["trials"].items()):
            return None
        with suppress(InputError):
            return Findings(
                parse_results(results.decode()),
                dict(zip(head["pictures"], pictures, strict=True)),
                [Problem(*warning) for warning in head["warnings"]],
                head["order"],
            )
        return None

    def keep(
        self, findings: Findings, observations: Iterable[Observation], trials: dict[str, str], *, used: int
    ) -> None:
        """`trials` has the checksum of each entry that the run looked for; its verdicts rest on `used` of them."""
        results = findings.results
        # An error cuts a claim short wherever it stands, so a run from the cache might show something else.
        if results.interrupted or any(claim.verdict == "error" for claim in results.claims):
            return
        parts = [
            json.dumps(list(observations), default=lambda path: {"path": os.fspath(path)}).encode(),
            dump_results(replace(results, trials=TrialCount(cached=used))),
            *findings.pictures.values(),
        ]
        head = {
            "request": self._request,
            "trials": trials,
            "sizes": [len(part) for part in parts],
            "pictures": list(findings.pictures),
            "warnings": findings.warnings,
            "order": findings.order,
        }
        with suppress(StorageError):
            self._store.write("results", self._key, head, b"".join(parts))
