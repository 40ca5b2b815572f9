"""Notice a list in which some commas belong to the numbers, as in `[1,200, 1,400]` or `max(x, 0,5)`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from claimtest.printed import readings


def split_number(items: Sequence[str], tight: Sequence[bool], *, commas_seen: bool = False) -> str:
    """Return a message if a comma between two items may be part of a number, and otherwise nothing.

    `tight` says of each comma whether it was typed without a space. `[1,2,3]` is three numbers, unless
    `commas_seen` says that numbers nearby are written with commas.
    """
    suspect = commas_seen or not all(tight)
    for (before, after), no_space in zip(pairwise(items), tight, strict=True):
        head, tail = re.search(r"(?<![\w.])[0-9.]{1,60}$", before[-61:]), re.match(r"[0-9][0-9.]*", after)
        if not (no_space and head and tail and (suspect or re.match("0[0-9]", after))):
            continue
        if found := readings(text := f"{head[0]},{tail[0][:60]}"):
            as_one = " or ".join(f"`{number.plain}`" for number in found.values())
            return f"`{text}` may be one number or two; write {as_one} for one, or `{head[0]}, {tail[0][:60]}` for two"
    return ""
