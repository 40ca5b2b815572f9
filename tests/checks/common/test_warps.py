import numpy as np
import pytest
import torch
from scipy import ndimage
from skimage.transform import ProjectiveTransform

from checks.common import warps


def displacements(count=5, sd=0.15):
    generator = torch.Generator().manual_seed(0)
    return warps.random_displacements(
        count, corner_sd=sd, shift_sd=sd, generator=generator, dtype=torch.float64
    )


def test_parameters_fill_the_matrix_row_by_row_around_the_identity():
    parameters = torch.arange(1.0, 9.0)
    assert warps.to_matrix(parameters).tolist() == [[2, 2, 3], [4, 6, 6], [7, 8, 1]]
    assert warps.to_matrix(parameters[:6]).tolist() == [[2, 2, 3], [4, 6, 6], [0, 0, 1]]


@pytest.mark.parametrize("count", [warps.AFFINE, warps.HOMOGRAPHY])
def test_parameters_are_recovered_from_any_multiple_of_the_matrix(count):
    parameters = torch.linspace(-1, 1, 6 * count).reshape(2, 3, count)
    torch.testing.assert_close(warps.to_parameters(-3 * warps.to_matrix(parameters), count), parameters)


def test_other_parameter_counts_are_refused():
    with pytest.raises(ValueError, match="not 7"):
        warps.to_matrix(torch.zeros(7))


def test_points_move_as_in_scikit_image():
    matrices = warps.fit_homography(displacements())
    points = np.random.default_rng(0).uniform(-1, 1, (7, 2))
    expected = [ProjectiveTransform(matrix.numpy())(points) for matrix in matrices]
    np.testing.assert_allclose(warps.transform_points(matrices, torch.from_numpy(points)), expected)


def test_a_point_on_the_horizon_lands_far_away_and_finite():
    matrix = warps.to_matrix(torch.tensor([0.0, 0, 0, 0, 0, 0, 1, 0]))
    moved = warps.transform_points(matrix, torch.tensor([[-1.0, 0.0]]))
    torch.testing.assert_close(moved, torch.tensor([[-1e8, 0.0]]))


def test_the_homography_reaches_each_corner():
    moves = displacements()
    corners = warps.frame_corners(moves)
    torch.testing.assert_close(warps.transform_points(warps.fit_homography(moves), corners), corners + moves)


def test_the_affine_fit_is_the_least_squares_one():
    moves = displacements(1)[0]
    corners = warps.frame_corners(moves).numpy()
    expected = np.linalg.lstsq(np.c_[corners, np.ones(4)], corners + moves.numpy(), rcond=None)[0].T
    np.testing.assert_allclose(warps.fit_affine(moves)[:2], expected, atol=1e-12)


def test_corners_share_the_shift_and_not_the_noise():
    generator = torch.Generator().manual_seed(0)
    moves = warps.random_displacements(40_000, corner_sd=0.3, shift_sd=0.4, generator=generator)
    expected = 0.09 * np.eye(8) + 0.16 * np.kron(np.ones((4, 4)), np.eye(2))
    np.testing.assert_allclose(np.cov(moves.flatten(1).T), expected, atol=0.006)


@pytest.mark.parametrize(
    ("padding", "mode"), [("zeros", "grid-constant"), ("border", "nearest"), ("reflection", "mirror")]
)
def test_sampling_agrees_with_scipy(padding, mode):
    image = np.random.default_rng(0).random((9, 13))
    matrices = warps.fit_homography(displacements())
    points = np.stack(np.meshgrid(np.linspace(-1, 1, 7), np.linspace(-1, 1, 5)), axis=-1).reshape(-1, 2)
    sampled = warps.sample(torch.from_numpy(image)[None, None], matrices, (5, 7), padding=padding)
    for matrix, result in zip(matrices, sampled, strict=True):
        x, y = ProjectiveTransform(matrix.numpy())(points).T
        expected = ndimage.map_coordinates(image, [(y + 1) * 4, (x + 1) * 6], order=1, mode=mode)
        np.testing.assert_allclose(result[0], expected.reshape(5, 7), atol=1e-12)


@pytest.mark.parametrize("align_corners", [True, False])
def test_the_identity_returns_the_image(align_corners):
    images = torch.rand(2, 3, 6, 11, generator=torch.Generator().manual_seed(0))
    identity = torch.eye(3).expand(2, 3, 3)
    torch.testing.assert_close(warps.sample(images, identity, align_corners=align_corners), images)


def test_sampling_twice_multiplies_the_matrices_in_the_stated_order():
    first = warps.to_matrix(torch.tensor([[-0.5, 0.1, 0.2, 0.0, -0.4, 0.1]]))
    second = warps.to_matrix(torch.tensor([[-0.3, 0.0, -0.2, 0.2, -0.5, 0.0]]))
    ramps = warps.pixel_grid((9, 9), first).permute(2, 0, 1)[None]
    twice = warps.sample(warps.sample(ramps, first), second)
    torch.testing.assert_close(twice, warps.sample(ramps, first @ second))


def test_the_derivative_at_a_whole_pixel_looks_towards_the_next_one():
    image = torch.tensor([0.0, 1.0, 4.0]).expand(1, 1, 3, 3)
    parameters = torch.zeros(1, 6, requires_grad=True)
    warps.sample(image, warps.to_matrix(parameters), (1, 1)).sum().backward()
    assert parameters.grad[0, 2] == pytest.approx(3.0)
