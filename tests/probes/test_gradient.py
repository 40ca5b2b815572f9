import pytest
import torch
import torch.nn.functional as F

from claimtest.probes import gradient_error


def randn(*shape, seed=0):
    return torch.randn(*shape, generator=torch.Generator().manual_seed(seed))


def sample(image, theta):
    return F.grid_sample(image, F.affine_grid(theta, image.shape, align_corners=True), align_corners=True)


@pytest.mark.parametrize("scale", [1e-9, 1.0, 1e9])
def test_a_right_gradient_passes_and_one_part_in_10000_shows_at_any_scale(scale):
    def cube(x):
        return (x**3).sum()

    x = scale * randn(5)
    assert gradient_error(cube, x) < 1e-8
    assert gradient_error(cube, x, gradient=lambda x: 3.0003 * x**2) == pytest.approx(1e-4, rel=0.01)


def test_missing_halved_and_negated_gradients_have_their_known_errors():
    x = randn(4)
    assert gradient_error(lambda x: x.detach().sin(), x) == pytest.approx(1, abs=1e-6)
    assert gradient_error(lambda x: x * x.detach(), x) == pytest.approx(0.5, abs=1e-6)
    assert gradient_error(lambda x: x.sin().sum(), x, gradient=lambda x: -x.cos()) == pytest.approx(2)


def test_one_wrong_entry_among_a_thousand_shows():
    wrong = torch.ones(1000)
    wrong[617] = 0
    assert gradient_error(torch.sum, randn(1000), gradient=lambda x: wrong) > 0.01


def test_each_input_is_judged_on_its_own_scale_and_labels_pass_through():
    labels = torch.tensor([0, 2])
    assert gradient_error(F.cross_entropy, randn(2, 3), labels) < 1e-8
    lopsided = gradient_error(lambda a, b: (1e4 * a + b.detach()).sum(), randn(3), randn(3, seed=1))
    assert lopsided == pytest.approx(1, abs=1e-3)


def test_kinks_raise_no_alarm_and_hide_no_error():
    x = torch.tensor([0.0, 3e-6, -1e-7, 1.0, -2.0, 0.5])
    assert gradient_error(torch.relu, x) < 1e-6
    assert gradient_error(lambda x: x.abs().sum(), x, gradient=lambda x: 2 * x.sign()) == pytest.approx(0.5)


def test_stationary_points_and_cancellation_raise_no_alarm():
    assert gradient_error(lambda x: (x**3).sum(), torch.zeros(3)) == 0
    assert gradient_error(lambda x: x.cos().sum(), torch.zeros(3)) == 0
    assert gradient_error(lambda x: (1e9 + x.sin()).sum(), randn(3)) < 1e-6
    assert gradient_error(lambda x: x.sin().sum(), 1e6 + randn(6).double()) < 1e-6
    assert gradient_error(lambda x: x.softmax(0).sum(), randn(5)) < 1e-6
    assert gradient_error(lambda x: x.log().sum(), torch.tensor([1e-5, 1.0, 2.0])) < 1e-6


def test_bilinear_sampling_passes_off_the_pixel_centres_and_is_refused_on_them():
    image, identity = randn(2, 1, 28, 28), torch.eye(2, 3).repeat(2, 1, 1)
    assert gradient_error(sample, image, identity + 0.1 * randn(2, 2, 3)) < 1e-6
    with pytest.raises(ValueError, match="input 1 sits on a kink"):
        gradient_error(sample, image, identity)


def test_a_float32_module_is_tested_in_float64_and_left_as_it_was():
    torch.manual_seed(0)
    net = torch.nn.Sequential(torch.nn.Conv2d(1, 4, 3), torch.nn.ReLU(), torch.nn.MaxPool2d(2))
    with torch.no_grad():
        assert gradient_error(net, randn(2, 1, 12, 12)) < 1e-6
    assert net[0].weight.dtype == torch.get_default_dtype() == torch.float32


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda x: x.float().sum(), {}, "float32"),
        (lambda x: (x, x), {}, "one tensor"),
        (lambda x: (x - 100).log(), {}, "not finite"),
        (lambda x: x + torch.rand(3), {}, "two calls"),
        (lambda x: torch.where(x > 100, (x - 100).sqrt(), x), {}, "NaN"),
        (lambda x: 1e12 + x.sum(), {}, "rounding hides"),
        (torch.sin, {"gradient": torch.cos}, "one number"),
        (torch.sum, {"gradient": torch.sum}, "shapes"),
        (torch.sum, {"directions": 0}, "one direction"),
    ],
)
def test_what_cannot_be_measured_is_refused(function, options, message):
    with pytest.raises(ValueError, match=message):
        gradient_error(function, randn(3), **options)
    assert torch.get_default_dtype() == torch.float32


def test_a_function_may_change_its_input_and_take_plain_arguments():
    x = randn(6)
    assert gradient_error(torch.nn.ReLU(inplace=True), x) < 1e-6
    assert gradient_error(lambda x, k: x.mul_(k).sum(), x.double(), 3) < 1e-6
    assert torch.equal(x, randn(6))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rounded", [lambda x: x.float().sin().double(), lambda x: 1e8 + x.sin() - 1e8])
def test_rounding_inside_the_function_raises_no_alarm_and_hides_no_large_error(rounded, seed):
    x = randn(6, seed=seed)
    assert gradient_error(rounded, x, seed=seed) < 1e-6
    wrong = gradient_error(lambda x: rounded(x).sum(), x, gradient=lambda x: 2 * x.cos(), seed=seed)
    assert 0.3 < wrong <= 0.5  # a half, less the uncertainty that the rounding brings
