"""The checks on a trained aligner, with Lucas-Kanade's weights or zeros standing in for training."""

import math

import pytest
import torch

from checks.icstn import alignment, classical, degeneracy, descent, feedback, subjects
from checks.icstn.reference.lucas_kanade import LucasKanade
from checks.icstn.reference.planar import LinearAligner


@pytest.fixture(autouse=True)
def classical_weights(monkeypatch, scene):
    aligner = LinearAligner(scene, -LucasKanade(scene).pseudo_inverse, scene.image.new_zeros(6))
    for module in (subjects, classical):
        monkeypatch.setattr(module, "trained_aligner", lambda trial, training: aligner)


def test_errors_are_read_at_the_right_step(trial, undrawn):
    idle = alignment.at_trained_depth(undrawn, depth=1, gain=0)
    first = alignment.beyond_trained_depth(undrawn, multiple=1, depth=1, sigma=0.3)
    last = alignment.beyond_trained_depth(trial, multiple=8, depth=1, sigma=0.3)

    assert idle["error"] == pytest.approx(idle["start_error"])
    assert last["error"] < 0.001 < first["error"] < first["start_error"] / 2
    assert last["worsened"] == last["diverged"] == 0
    assert set(trial.figures) == {"errors", "views"}


def test_a_multiple_beyond_the_stored_run_is_refused(undrawn):
    with pytest.raises(ValueError, match="from 1 to 8, not 9"):
        alignment.beyond_trained_depth(undrawn, multiple=9)


def test_classical_weights_are_recognised(undrawn):
    assert max(classical.weights(undrawn, predictor="learned").values()) < 1e-9
    # Negating an update inverts it to first order only.
    assert 0 < classical.updates(undrawn, predictor="learned", sigma=0.5)["mismatch"] < 0.01


def test_an_idle_predictor_has_no_feedback_and_makes_no_degenerate_warp(undrawn):
    assert feedback.planar(undrawn, gain=0) == pytest.approx({"feedback": 0, "end_to_end": 1})
    assert degeneracy.planar(undrawn, gain=0, sigma=0) == {"stretch": 1, "least_stretch": 1}


def test_feedback_of_a_loop_that_halves_its_state(undrawn):
    loop = subjects.Loop(lambda state: state, lambda view: -view / 2, torch.zeros(3, 6), 4, "left")

    assert feedback.compare_routes(undrawn, loop) == pytest.approx({"feedback": 0.5, "end_to_end": 0.5**4})


def test_a_whirl_is_told_from_a_scaled_gradient():
    whirl = torch.tensor([[-1.0, -1], [1, -1]], dtype=torch.float64)
    scaled = torch.diag(whirl.new_tensor([1, 5])) @ whirl.new_tensor([[2, 1], [1, 2]])

    measured = descent.field_jacobians(lambda p: p @ whirl.T, whirl.new_ones(1, 2))

    assert torch.allclose(measured[0], whirl)
    assert descent.asymmetry(measured) == pytest.approx(math.sqrt(0.5))
    assert descent.rotation(measured) == pytest.approx(math.sqrt(0.5))
    assert descent.rotation(scaled) == 0 < descent.asymmetry(scaled)


def test_the_photometric_gradient_has_a_potential(undrawn):
    assert max(descent.potential(undrawn, field="photometric").values()) < 1e-6


def test_rises_are_found_only_where_they_happen(undrawn):
    halving, overreaching = (descent.monotony(undrawn, solver=name) for name in ("halving", "learned"))

    assert halving["corner_rise"] < 0 == halving["share"]
    assert overreaching["corner_rise"] > 1
