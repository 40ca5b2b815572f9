import numpy as np
import pytest
import torch
from scipy import ndimage

from checks.common.pixels import gaussian, lattice, read

IMAGE = np.random.default_rng(0).random((30, 40))


def test_the_lattice_runs_across_and_then_down():
    assert lattice((2, 3)).tolist() == [[[0, 0], [1, 0], [2, 0]], [[0, 1], [1, 1], [2, 1]]]


def test_reading_matches_scipy_inside_and_outside_the_image():
    points = np.random.default_rng(1).uniform(-5, 45, (7, 9, 2))
    expected = ndimage.map_coordinates(IMAGE, [points[..., 1], points[..., 0]], order=1, mode="nearest")
    np.testing.assert_allclose(read(torch.tensor(IMAGE)[None, None], torch.tensor(points))[0, 0], expected)


@pytest.mark.parametrize("reach", [3, 4])
def test_the_blur_is_scipys_renormalised_at_the_border(reach):
    blurred, cover = (
        ndimage.gaussian_filter(pixels, 2, mode="constant", truncate=reach)
        for pixels in (IMAGE, 0 * IMAGE + 1)
    )
    np.testing.assert_allclose(gaussian(torch.tensor(IMAGE), 2, reach=reach), blurred / cover)
