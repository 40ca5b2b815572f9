from dataclasses import replace

import pytest

from claimtest.report.outline import outline
from tests.report.samples import sample


@pytest.mark.parametrize(
    ("named", "shown"),
    [
        ([], [("nets/gain", "digits"), ("nets/shift[kind=crop]", "crop")]),
        (["shift", "gain:seconds"], [("nets/shift[kind=crop]", "crop"), ("nets/gain", "seconds")]),
        (["shift[kind=blur]", "large"], [("nets/shift[kind=blur]", "blur")]),
        (["shift:blur"], [("nets/shift[kind=blur]", "blur")]),
        (["large", "gain:absent"], [("nets/gain", "digits"), ("nets/shift[kind=crop]", "crop")]),
    ],
)
def test_key_pictures(named, shown):
    results = sample()
    results.papers[0].pictures = named
    figure = results.claims[0].figures[0]
    for claim in results.claims[3:6]:
        claim.figures = [replace(figure, name=claim.case.get("kind", figure.name))]
    assert [(found.claim.id, found.name) for found in outline(results)["nets"].pictures()] == shown
