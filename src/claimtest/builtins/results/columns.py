"""A column of a result file, held as arrays. Work on texts is done once for each text, and not for each row."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[Any]
Mask = NDArray[np.bool_]

# How a text is written: otherwise; like `12` or `1e-3`; like `76.3`; or like `1.234`, whose point may group digits.
OTHER, WHOLE, POINT, DOUBTFUL = range(4)


class CodedColumn(NamedTuple):
    """Each row has the code of a tidied text, which is `utf8[offsets[code]:offsets[code + 1]]`.

    By code, `forms` says how the text is written, and `plain` has its value unless the form is `OTHER`.
    Two codes may have the same text only if there is a code for each row.
    """

    codes: Indices
    utf8: NDArray[np.uint8]
    offsets: Indices
    forms: NDArray[np.int8]
    plain: NDArray[np.float64]

    def cell(self, row: int) -> str:
        return self.text(int(self.codes[row]))

    def text(self, code: int) -> str:
        return self.utf8[self.offsets[code] : self.offsets[code + 1]].tobytes().decode()

    def texts(self) -> list[str]:
        # A tidied text has no line break.
        return (
            np.insert(self.utf8, self.offsets[1:].astype(int), ord("\n")).tobytes().decode().split("\n")[:-1]
        )

    def is_filled(self, rows: Indices) -> Mask:
        return (np.diff(self.offsets) > 0)[self.codes[rows]]


class Labels(NamedTuple):
    """Each row's code, and the name of each code. `heading` names the column or columns in messages."""

    heading: str
    codes: Indices
    names: list[str]

    def of(self, rows: Indices) -> list[str]:
        return list(map(self.names.__getitem__, self.codes[rows].tolist()))

    def at(self, row: int) -> str:
        return self.names[self.codes[row]]

    def marks(self, wanted: Callable[[str], object]) -> Mask:
        """For each row, whether its name is wanted."""
        return np.array([bool(wanted(name)) for name in self.names], bool)[self.codes]

    def renamed(self, names: list[str]) -> Self:
        """With a new name for each code. Codes that get the same name become one."""
        if len(set(names)) == len(names):
            return self._replace(names=names)
        numbers: dict[str, int] = {}
        codes = [numbers.setdefault(name, len(numbers)) for name in names]
        return self._replace(codes=np.array(codes, np.int32)[self.codes], names=list(numbers))

    def joined(self, other: Self) -> Self:
        """A label for each pair, such as `dog-stand/3`."""
        pairs, codes = np.unique(
            self.codes.astype(np.int64) * len(other.names) + other.codes, return_inverse=True
        )
        own, others = (part.tolist() for part in np.divmod(pairs, len(other.names)))
        names = [f"{self.names[a]}/{other.names[b]}" for a, b in zip(own, others, strict=True)]
        return type(self)(f"{self.heading}/{other.heading}", codes, names)


def first_of_each(codes: Indices, rows: Indices) -> Indices:
    """Of the ascending `rows`, which have these `codes`, the first with each code."""
    firsts = np.full(int(codes.max(initial=0)) + 1, len(rows))
    np.minimum.at(firsts, codes, np.arange(len(rows)))
    return rows[np.sort(firsts[firsts < len(rows)])]
