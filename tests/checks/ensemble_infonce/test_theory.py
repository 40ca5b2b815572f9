import numpy as np
import pytest
import torch
from scipy.special import iv
from scipy.stats import ttest_1samp, ttest_ind

from checks.ensemble_infonce import recovery
from checks.ensemble_infonce.alignment import random_orthogonal
from checks.ensemble_infonce.averaging import exact_alignment, noisy_members
from checks.ensemble_infonce.printed import gain_interval
from checks.ensemble_infonce.synthetic import draw_positives, mix, uniform_sphere


def test_positives_have_the_von_mises_fisher_mean():
    latent = uniform_sphere(4)
    draws = draw_positives(latent.expand(20_000, -1), 10.0, np.random.default_rng(0))
    assert torch.allclose(draws.mean(dim=0), latent * iv(2, 10) / iv(1, 10), atol=0.01)


def test_the_mixer_can_be_inverted():
    layers, latents = random_orthogonal(2, 4), uniform_sphere(50, 4)
    hidden = mix(latents, layers) @ layers[1]
    assert torch.allclose(torch.where(hidden < 0, 5 * hidden, hidden) @ layers[0], latents, atol=1e-4)


def test_training_recovers_the_latents(trial):
    assert recovery.residual(trial, steps=150)["latent_degrees"] < 15


def test_collapsed_encoders_agree_but_recover_nothing(trial, monkeypatch):
    collapsed = uniform_sphere(2, 1, 4).expand(-1, 400, -1)
    monkeypatch.setattr(recovery, "train_pair", lambda *_: (uniform_sphere(400, 4), collapsed))
    found = recovery.residual(trial, steps=1)
    assert found["between_degrees"] < 0.1
    assert found["latent_degrees"] > 80


def test_the_mean_leaves_the_anchor_only_with_noise(trial):
    assert exact_alignment(trial, members=3, dimension=4)["largest_degrees"] < 1e-9
    assert exact_alignment(trial, members=3, dimension=4, noise=0.1)["largest_degrees"] > 5


@pytest.mark.parametrize(("correlation", "share"), [(0, 0.25), (0.6, 0.7), (1, 1)])
def test_averaging_four_members_keeps_the_expected_share_of_the_error(trial, correlation, share):
    found = noisy_members(trial, members=4, correlation=correlation, noise=0.01)
    assert list(found.values()) == pytest.approx([share * 7e-4] * 2, rel=0.05)


def test_the_gain_intervals_match_scipy(trial):
    singles = np.array([0.893, 0.896, 0.900, 0.904, 0.907])
    printed = {"single": 0.9, "ensemble": 0.911, "deviations": 0.011 / singles.std(ddof=1), "members": 5}
    oracles = {0: ttest_1samp(0.911 - singles, 0), 1: ttest_ind([0.911], singles)}
    for spread, oracle in oracles.items():
        found = gain_interval(trial, **printed, ensemble_spread=spread)
        assert (found["low"], found["high"]) == pytest.approx(tuple(oracle.confidence_interval()))
