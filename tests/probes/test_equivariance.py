import numpy as np
import pytest
import torch
import torch.nn.functional as F

from claimtest.probes import equivariance_error

IMAGES = torch.randn(2, 1, 16, 16, generator=torch.Generator().manual_seed(0))
KERNEL = torch.arange(9.0).reshape(1, 1, 3, 3) - 4


def shift(by):
    return lambda x: x.roll(by, dims=-1)


def test_a_padded_convolution_commutes_with_shifts_only_away_from_the_border():
    def convolve(x):
        return F.conv2d(x, KERNEL, padding=1)

    inside = (torch.arange(16) > 2) & (torch.arange(16) < 15)
    assert equivariance_error(convolve, IMAGES, shift(2)) > 0.1
    assert equivariance_error(convolve, IMAGES, shift(2), mask=inside) < 1e-6


def test_a_stride_of_two_follows_even_shifts_only():
    def subsample(x):
        return x[..., ::2]

    assert equivariance_error(subsample, IMAGES, shift(2), shift(1)) == 0
    assert equivariance_error(subsample, IMAGES, shift(1), shift(1)) == pytest.approx(2**0.5, abs=0.15)


def test_invariance_and_closed_forms_on_numpy_arrays():
    x = np.array([[1.0, 2.0], [3.0, 4.0]])
    assert equivariance_error(np.sum, x, np.rot90, lambda y: y) == 0
    assert equivariance_error(np.square, x, np.flip) == 0
    assert equivariance_error(np.abs, x, np.negative) == pytest.approx(2)
    assert equivariance_error(lambda x: 2 * x, x, lambda x: x + 3, relative=False) == pytest.approx(3)
    assert equivariance_error(np.zeros_like, x, np.flip) == 0


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda x: x[..., :4], {}, "shape"),
        (torch.log, {}, "NaN"),
        (torch.sin, {"mask": torch.zeros(16, dtype=torch.bool)}, "nothing to compare"),
    ],
)
def test_what_cannot_be_measured_is_refused(function, options, message):
    with pytest.raises(ValueError, match=message):
        equivariance_error(function, IMAGES, lambda x: x.transpose(-1, -2), **options)


def test_a_function_may_change_its_input():
    x = np.arange(9.0)
    assert equivariance_error(lambda x: np.multiply(x, 2, out=x), x, np.flip) == 0
    assert x.tolist() == list(range(9))


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_relative_error_is_the_same_at_any_scale(scale):
    assert equivariance_error(lambda x: scale * abs(x), np.arange(9.0), np.negative) == pytest.approx(2)
