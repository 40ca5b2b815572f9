"""The checks, on made-up encoders for which the answer is known."""

import pytest
import torch
from torch.nn.functional import normalize

from checks.ensemble_infonce import anchors, ensemble, gains, maps, methods, transfer
from checks.ensemble_infonce.alignment import procrustes, random_orthogonal
from checks.ensemble_infonce.ensemble import PARTS, Sample, load_sample
from checks.ensemble_infonce.training import Recipe
from claimtest import Trial

LABELS = torch.arange(2000) % 10


@pytest.fixture
def made_up(monkeypatch):
    """Noisy turned copies of ten clusters. Under `rotation` alone, each member is turned another way."""

    def install(noise=(0.25,) * 5, test_noise=None, count=400):
        centres, turns = normalize(torch.randn(10, 8)), random_orthogonal(10, 8).view(2, 5, 8, 8)
        asked = []

        def embed(trial, recipe, sample):
            asked.append(sample)
            generator = torch.Generator().manual_seed(PARTS.index(sample.part))
            scale = torch.tensor(test_noise if test_noise and sample.part == "test" else noise)
            points = centres[LABELS[:count]] + scale[:, None, None] * torch.randn(
                5, count, 8, generator=generator
            )
            return normalize(points, dim=-1) @ turns[int(sample.shift == "rotation")], LABELS[:count]

        for module in (anchors, ensemble, gains, maps, methods, transfer):
            monkeypatch.setattr(module, "embed", embed)
        return asked

    return install


def test_a_refit_wins_when_the_true_maps_change(trial, made_up):
    asked = made_up()
    kept = transfer.retrieval(trial, shift="rotation", fit_on="clean")
    refitted = transfer.retrieval(trial, shift="rotation", fit_on="shifted")
    assert refitted["map_at_r"] > kept["map_at_r"] + 0.2
    assert kept["moved_degrees"] == 0
    assert refitted["moved_degrees"] > 60
    assert set(asked) == {Sample("train"), Sample("validation", "rotation"), Sample("test", "rotation")}


def test_a_refit_gains_nothing_when_they_do_not(trial, made_up):
    made_up()
    kept, refitted = (transfer.retrieval(trial, shift="crop", fit_on=on) for on in ("clean", "shifted"))
    assert refitted["map_at_r"] == pytest.approx(kept["map_at_r"], abs=0.02)


def test_a_refit_removes_the_rise_in_error_that_the_maps_cause(trial, made_up):
    made_up(noise=(0.05,) * 5)
    kept, refitted = (
        transfer.alignment_error(trial, shift="rotation", fit_on=on, aligner="procrustes")
        for on in ("clean", "shifted")
    )
    assert kept["shifted_degrees"] > 5 * kept["clean_degrees"]
    assert refitted["shifted_degrees"] == pytest.approx(refitted["clean_degrees"], abs=1)


@pytest.mark.parametrize("method", ["aligned", "concatenated", "reduced", "flexible"])
def test_combining_independent_errors_beats_one_member(trial, made_up, method):
    made_up()
    single, combined = (gains.retrieval(trial, method=name, shift="clean") for name in ("single", method))
    assert combined["map_at_r"] > single["map_at_r"] + 0.2
    assert combined["dimension"] == (40 if method == "concatenated" else 8)


def test_the_best_member_is_picked_without_the_test_images(trial, made_up):
    made_up(noise=(1, 1, 0.01, 1, 1), test_noise=(0.01, 0.01, 5, 0.01, 0.01))
    assert gains.retrieval(trial, method="best", shift="clean")["recall_at_1"] < 0.2


def test_the_worst_anchor_is_the_spoilt_one(trial, made_up, monkeypatch):
    made_up()
    monkeypatch.setattr(ensemble, "learn_maps", lambda sources, target, **_: procrustes(sources, target))
    best, worst = (anchors.retrieval(trial, pick=pick, shift="clean", negated=2) for pick in anchors.PICKS)
    assert best["map_at_r"] > 0.9 > 0.5 > worst["map_at_r"]


def test_planted_noise_leaves_the_expected_angle(trial):
    # The mean of a chi variable with 7 degrees of freedom is 2.553.
    found = maps.quality(trial, aligner="procrustes", encoders="reflection", noise=0.01)
    assert found == pytest.approx({"error_degrees": 0.01 * 2.553 * 57.296, "stretch": 0}, abs=0.03)


def test_unknown_names_are_refused(trial, made_up):
    made_up()
    with pytest.raises(ValueError, match="unknown shift `color`; the shifts are clean, colour"):
        load_sample(trial, Recipe(), Sample("test", "color"))
    with pytest.raises(ValueError, match="unknown method `mean`"):
        gains.retrieval(trial, method="mean", shift="clean")
    with pytest.raises(ValueError, match="not `test`"):
        transfer.retrieval(trial, shift="clean", fit_on="test")


def test_the_main_check_draws_its_figures(trial, made_up):
    made_up(count=2000)
    drawing = Trial.standalone(1000, workspace=trial.root)
    transfer.retrieval(drawing, shift="colour", fit_on="clean")
    assert set(drawing.figures) == {"embeddings", "retrieval"}


def test_every_method_has_a_label():
    assert gains.LABELS.keys() == methods.METHODS.keys()


def test_procrustes_can_replace_the_descent(trial, made_up, monkeypatch):
    made_up()
    monkeypatch.setattr(ensemble, "learn_maps", lambda sources, target, **_: torch.eye(8))
    stalled, solved = (
        gains.retrieval(trial, method="aligned", shift="clean", aligner=name)
        for name in ("learned", "procrustes")
    )
    assert solved["map_at_r"] > stalled["map_at_r"] + 0.2
