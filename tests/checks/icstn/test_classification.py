import math

import pytest
import torch

from checks.icstn import classification
from checks.icstn.reference.digit_training import split_digits


@pytest.mark.parametrize(("family", "steps"), [("cnn", 0), ("stn", 4), ("c-stn", 4), ("ic-stn", 4)])
def test_every_family_learns_plain_digits(undrawn, monkeypatch, family, steps):
    monkeypatch.setattr(classification, "_PASSES", 1)

    result = classification.error_rate(
        undrawn, family=family, steps=steps, source="raster", iterations=40, sigma=0
    )

    assert result["error"] < 0.3


@pytest.mark.parametrize("score", [1, math.nan])
def test_a_constant_answer_is_right_on_its_class_unless_it_is_not_finite(undrawn, monkeypatch, score):
    class Zeros(torch.nn.Module):
        def forward(self, source, start):
            return score * torch.eye(10)[0].expand(len(source), -1)

    monkeypatch.setattr(classification, "trained_classifier", lambda trial, recipe: Zeros())
    others = float((split_digits(undrawn, held_out=True)[1] != 0).double().mean())

    result = classification.error_rate(undrawn, family="cnn", steps=0, source="clean", iterations=0)

    assert (result["error"], result["diverged"]) == pytest.approx((others, 0) if score == 1 else (1, 1))
