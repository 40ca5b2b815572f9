"""`count`: one paragraph splits a sample in two ways, and the groups' sizes add up to slightly different totals."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from claimtest.audit.equations import calculation
from claimtest.audit.findings import AuditFinding, Held, Observation, PaperNumbers
from claimtest.audit.quotations import NUMBER, numeral, plain
from claimtest.audit.rounding import SUM
from claimtest.readers.manuscripts.model import Numeral

_GROUP_SIZE = re.compile(rf"\b[Nn] ?= ?({NUMBER})")
# Totals that are further apart than this share are probably of different samples.
_NEAR = 0.02


def detect(paper: PaperNumbers) -> Iterator[Observation]:
    splits = defaultdict(list)
    for sentence in paper.sentences:
        sizes = (
            [numeral(text) for text in _GROUP_SIZE.findall(plain(sentence))] if "=" in sentence.text else []
        )
        if len(sizes) > 1 and all(size.step == 1 for size in sizes):
            splits[sentence.paragraph].append((sentence, sizes))
    for in_paragraph in splits.values():
        for (_, earlier), (sentence, sizes) in pairwise(in_paragraph):
            expected, total = (round(sum(size.value for size in split)) for split in (earlier, sizes))
            if total == expected:
                yield Held("count")
            elif abs(total - expected) <= _NEAR * expected:
                these, those = (SUM.filled_in(split) for split in (sizes, earlier))
                yield AuditFinding(
                    "query",
                    "count",
                    str(total),
                    f"These groups have {these} = {total} members, and those just before have {those} = {expected}.",
                    f"The groups of {these} and of {those} are one sample",
                    calculation(SUM, sizes, Numeral(str(expected), expected, 1))._replace(exact=("parts",)),
                    sentence=sentence,
                )
