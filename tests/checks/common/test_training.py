import pytest
import torch
from torch import nn

from checks.common.training import Adam, weights_of


def scalar():
    return nn.ParameterList([torch.zeros(())])


def test_a_steady_gradient_moves_each_module_by_its_share_of_its_rate():
    slow, fast = scalar(), scalar()
    adam = Adam({slow: 0.1, fast: 1.0})
    for share in (1, 0.5, 0.25):
        adam.step(7 * slow[0] - fast[0], share)
    assert [slow[0].item(), fast[0].item()] == pytest.approx([-0.175, 1.75])


def test_clipping_makes_a_huge_gradient_like_any_other():
    module = scalar()
    adam = Adam({module: 1.0}, clip=1.0)
    for slope in (1e6, 2, 2):
        adam.step(slope * module[0])
    assert module[0].item() == pytest.approx(-3, rel=1e-4)


def test_kept_weights_do_not_follow_later_training():
    module = scalar()
    kept = weights_of(module)
    Adam({module: 1.0}).step(module[0])
    assert kept["0"] == 0 != module[0]
