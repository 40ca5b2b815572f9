"""From a column of texts in Arrow to a `CodedColumn`."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from claimtest.builtins.results.columns import DOUBTFUL, OTHER, POINT, WHOLE, CodedColumn, Indices
from claimtest.readers import arrow
from claimtest.readers.names import tidy

# Any other way to write a number is left to `claimtest.printed`, which agrees on these.
_PLAIN = r"^-?\d{1,40}(\.\d{1,40})?([eE][-+]?\d{1,2})?$"
_DOUBTFUL = r"^-?[1-9]\d{0,2}\.\d{3}$"
_UNTIDY = r"[^ -~]|^ | $|  "
_PROBED_ROWS = 2_000


def encode(cells: pa.ChunkedArray) -> CodedColumn:
    probe = cells[:_PROBED_ROWS]
    # Measurements seldom repeat, so looking for equal texts among them would only cost time.
    if not len(cells) or (len(pc.unique(probe)) > _PROBED_ROWS / 2 and arrow.holds(probe, r"\.").all()):
        codes, texts = np.arange(len(cells)), cells.combine_chunks()
    else:
        coded = pc.dictionary_encode(cells).combine_chunks()
        codes, texts = arrow.to_numbers(coded.indices), coded.dictionary
    if not (is_plain := arrow.holds(texts, _PLAIN)).all():
        if (tidied := _tidied(texts)) is not texts:
            coded = pc.dictionary_encode(tidied)
            codes, texts = arrow.to_numbers(coded.indices)[codes], coded.dictionary
        is_plain = arrow.holds(texts, _PLAIN)
    _, offsets, utf8 = texts.buffers()
    ends, points = np.frombuffer(offsets, np.int64, len(texts) + 1), arrow.positions_of(texts, ".")
    forms = np.where(is_plain, np.where(points < 0, np.int8(WHOLE), np.int8(POINT)), np.int8(OTHER))
    three_decimals = np.flatnonzero((forms == POINT) & (np.diff(ends) - points == 4))
    forms[three_decimals[arrow.holds(arrow.take(texts, three_decimals), _DOUBTFUL)]] = DOUBTFUL
    plain, numbers = (
        np.full(len(texts), np.nan),
        texts if is_plain.all() else arrow.take(texts, np.flatnonzero(is_plain)),
    )
    plain[is_plain] = arrow.to_numbers(numbers.cast(pa.float64()))
    return CodedColumn(
        compact(codes), np.frombuffer(utf8 or b"", np.uint8, ends[-1]), compact(ends), forms, plain
    )


def compact(numbers: Indices) -> Indices:
    """Whole numbers from 0 up, in the smallest signed type that holds them."""
    return numbers.astype(np.min_scalar_type(-int(numbers.max(initial=0)) - 2))


def _tidied(texts: pa.Array) -> pa.Array:
    if not len(untidy := np.flatnonzero(arrow.holds(texts, _UNTIDY))):
        return texts
    tidied = arrow.from_texts(list(map(tidy, arrow.take(texts, untidy).to_pylist())))
    positions = np.arange(len(texts))
    positions[untidy] = len(texts) + np.arange(len(untidy))
    return arrow.take(pa.concat_arrays([texts, tidied]), positions)
