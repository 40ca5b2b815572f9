import math

import numpy as np
import pytest
import torch
from scipy import ndimage, special, stats

from checks.common.pixels import lattice
from checks.equivariance.method.charts import INNER, Chart
from checks.equivariance.method.design import Design
from checks.equivariance.method.encoder import REACH, encoder
from checks.equivariance.method.network import Network
from checks.equivariance.method.pruning import choose, inherit
from checks.equivariance.method.rendering import render
from checks.equivariance.method.softargmax import sigmoid_gate, softargmax
from claimtest.probes import gradient_error


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize(("reduce", "weigh"), [(softargmax, np.exp), (sigmoid_gate, special.expit)])
def test_a_bottleneck_is_the_centre_of_mass_of_its_weights(reduce, weigh):
    logits = 2 * torch.randn(5, 7)
    assert reduce(logits).tolist() == pytest.approx(
        ndimage.center_of_mass(weigh(logits.numpy()))[::-1], abs=1e-5
    )
    assert gradient_error(reduce, logits) < 1e-6


def test_two_equal_peaks_give_their_midpoint_and_on_a_circle_the_nearer_one():
    logits = torch.zeros(3, 12)
    logits[1, [1, 9]] = 50
    assert softargmax(logits).tolist() == pytest.approx([5, 1])
    assert softargmax(logits, periodic=True).tolist() == pytest.approx([11, 1], abs=1e-5)


def test_rendering_is_a_gaussian_that_wraps_round_a_circle():
    point = torch.tensor([0.4, 2.5])
    density = stats.multivariate_normal(point.numpy(), 1.5**2).pdf(lattice((6, 12), point).numpy())
    assert render(point, (6, 12), sigma=1.5).numpy() == pytest.approx(density * math.tau * 1.5**2, abs=1e-5)
    moved = render(point + torch.tensor([6, 0]), (6, 12), sigma=1.5)
    assert torch.allclose(render(point, (6, 12), sigma=1.5, periodic=True), moved.roll(6, -1), atol=1e-3)


@pytest.mark.parametrize(
    ("warp", "middle"), [("polar", (INNER + 31.5) / 2), ("log-polar", (INNER * 31.5) ** 0.5)]
)
def test_a_chart_puts_cells_where_its_formula_says_and_samples_there(warp, middle):
    chart = Chart(warp, (64, 64), (2.0, 0.0))
    cell = torch.tensor([9, 7.5])
    assert chart.to_pixels(cell).tolist() == pytest.approx([33.5, 31.5 + middle], abs=1e-4)
    assert torch.allclose(chart.to_cells(chart.to_pixels(cell)), cell, atol=1e-4)
    image = torch.rand(1, 1, 64, 64)
    x, y = chart.to_pixels(lattice(chart.size, image)).unbind(-1)
    expected = ndimage.map_coordinates(image[0, 0], [y, x], order=1, mode="nearest")
    assert chart.apply(image)[0, 0].numpy() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("warp", ["polar", "log-polar"])
def test_undoing_a_warp_restores_a_smooth_image(warp):
    chart = Chart(warp, (64, 64))
    ramp = lattice((64, 64)).permute(2, 0, 1).unsqueeze(0)
    assert (chart.undo(chart.apply(ramp)) - ramp)[..., chart.covered(ramp)].abs().max() < 0.2


def test_the_encoder_sees_as_far_as_it_says():
    image = torch.randn(1, 3, 15, 15, requires_grad=True)
    encoder(1).eval()(image)[0, 0, 7, 7].backward()
    assert (image.grad.abs().sum((0, 1)).nonzero() - 7).abs().max() == REACH


def test_without_encodings_the_whole_model_commutes_with_turns():
    frames = torch.rand(2, 3, 8, 12)
    network = Network(Design(positional="none"), frames, periodic=True).eval()
    assert torch.allclose(network(frames.roll(5, -1)), network(frames).roll(5, -1), atol=1e-3)


def test_a_pruned_model_keeps_the_chosen_keypoints():
    frames = torch.rand(4, 3, 8, 8)
    wide, narrow = (Network(Design(keypoints=count), frames, False).eval() for count in (5, 2))
    with torch.no_grad():
        wide.decoder.encodings.normal_()
        wide.decoder.layers[0][0].weight[:, [0, 2, 4]] = 0
    inherit(narrow, wide, [3, 1], 5)
    assert torch.allclose(narrow.encode(frames), wide.encode(frames)[:, [3, 1]], atol=1e-4)
    assert torch.allclose(narrow(frames), wide(frames), atol=1e-4)


def test_pruning_passes_over_a_duplicate_and_an_idle_keypoint():
    first, second, idle = 12 * torch.rand(3, 16, 2)

    class Painter:
        def encode(self, frames):
            return torch.stack([first, first + 1, idle, second], dim=1)

        def logits(self, points, others):
            return torch.einsum(
                "nkhw,k->nhw", render(points, (12, 12), sigma=1), torch.tensor([3.0, 2, 0, 1])
            )

    frames = Painter().logits(Painter().encode(None), None).sigmoid()
    assert choose(Painter(), frames, 2) == [0, 3]
