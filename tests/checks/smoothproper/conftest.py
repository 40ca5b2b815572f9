from pathlib import Path

import numpy as np
import pytest
import torch

from claimtest import Trial


@pytest.fixture
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def trial(root):
    return Trial(seed=1000, root=root, draws=False)


@pytest.fixture
def normal():
    """Draw seeded float64 tensors of a given shape."""
    rng = np.random.default_rng(1000)
    return lambda *shape: torch.from_numpy(rng.normal(size=shape))
