"""The measured runs as the text whose digest a lock holds. Its form is fixed, since stored locks depend on it."""

import json

import numpy as np
from pydantic_core import to_json

from claimtest.builtins.results.measuring import Measured
from claimtest.judge.samples import Array

# Few enough that the memory for one batch serves the next.
_BATCH_RUNS = 10_000


def content_of(measured: Measured) -> bytes:
    """What `json.dumps` gives for {arm: {run: {metric: value}}}, without building a mapping for each run."""
    runs, parts = measured.runs, [b"{"]
    fields = ": {" + ", ".join(f"{json.dumps(name).replace('%', '%%')}: %s" for name in measured.values) + "}"
    values = np.column_stack(list(measured.values.values()))
    # By the runs' labels, which arms mostly share.
    templates: dict[bytes, bytes] = {}
    for arm, members in runs.by_arm.items():
        parts.append(b"%s: {" % json.dumps(arm).encode())
        for batch in np.split(members, range(_BATCH_RUNS, len(members), _BATCH_RUNS)):
            if (key := runs.ids.codes[runs.heads[batch]].tobytes()) not in templates:
                # JSON escapes a line break within a label, so one can mark where each label ends.
                labels = json.dumps(runs.ids.of(runs.heads[batch]), separators=("\n", ""))[1:-1]
                templates[key] = (labels.replace("%", "%%").replace("\n", f"{fields}, ") + fields).encode()
            parts += [templates[key] % _spelt(values[batch].ravel()), b", "]
        parts[-1:] = [b"}", b", "]
    return b"".join([*parts[:-1], b"}"])


def _spelt(values: Array) -> tuple[bytes, ...]:
    """Each value's `repr`. Pydantic finds the same digits several times faster, but spells exponents otherwise."""
    texts, sizes = to_json(values.tolist())[1:-1].split(b","), np.abs(values)
    has_no_exponent = (sizes == 0) | ((sizes >= 1e-4) & (sizes < 1e16))
    for index in np.flatnonzero(~has_no_exponent).tolist():
        texts[index] = b"%r" % float(values[index])
    return tuple(texts)
